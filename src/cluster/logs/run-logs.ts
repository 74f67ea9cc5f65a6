import { group } from 'd3-array';
import { rememberPer } from '../../engine/remember.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import type { Note } from '../../model/components.ts';
import type { LogMessage } from '../../model/log/message.ts';
import { CONTROLLER_LOG } from '../../model/log/phrases.ts';
import { tablesOn } from '../../model/log/tables.ts';
import { changesOf, notesOf, type TraceEvent } from '../../model/trace.ts';
import { kubeletProcess } from '../../model/wiring.ts';
import { idsOf } from '../identities.ts';
import { cloudLinesOf } from './clouds.ts';
import { controllerWriters, writeSkippedPods } from './controller-lines.ts';
import { csiPlugin, writeReconciliation } from './csi/csi-lines.ts';
import { karpenterWriter } from './disruptions/karpenter-lines.ts';
import { kubectlWriter } from './disruptions/kubectl-lines.ts';
import { writeNodeChanges } from './disruptions/node-lines.ts';
import { killingWriter, writeShutdown } from './disruptions/stopping-lines.ts';
import { workloadWriter } from './disruptions/workload-lines.ts';
import { Journal } from './journal.ts';
import { KUBELET_WRITERS, writeUnreadyClaims } from './kubelet-lines.ts';
import { Logger, type Values, type Writer } from './logger.ts';
import { provisioningWriters, writeClaimChanges } from './provisioning-lines.ts';
import { writeScheduling } from './scheduler-lines.ts';
import type { RunLogs } from './types.ts';

function startedBy(event: TraceEvent): string[] {
  const hosts = changesOf(event, 'host').filter(
    ({ before, after }) => after.state === 'kubeletRunning' && before.state !== after.state,
  );
  const controllers = changesOf(event, 'controller').filter(({ after }) => after.running);
  return [...hosts.map(({ after }) => kubeletProcess(after.node)), ...controllers.map(() => CONTROLLER_LOG)];
}

/** All that a run would have logged and posted, in the words of its version. */
export const logsOf = rememberPer((run: RunRecord): RunLogs => {
  const ids = idsOf(run);
  const cloud = cloudLinesOf({ run });
  const plugin = run.config.csi ? csiPlugin(cloud) : cloud.inTreePlugin();
  const byNote = group(
    tablesOn(run.config.cloud.id).flatMap(({ messages }) => Object.values(messages)),
    ({ on }) => on,
  );
  const writers = [
    ...plugin.writers,
    controllerWriters(plugin),
    KUBELET_WRITERS,
    provisioningWriters(plugin),
  ];
  const eventWriters = [
    kubectlWriter(),
    karpenterWriter(),
    writeNodeChanges,
    workloadWriter(run),
    writeScheduling,
    writeClaimChanges,
    writeUnreadyClaims,
    writeSkippedPods,
    ...(run.config.csi ? [...cloud.driverSteps, writeReconciliation] : []),
    writeShutdown,
    killingWriter(),
  ];
  const journal = new Journal(run);
  for (const event of run.trace.events) {
    for (const source of startedBy(event)) journal.restarted(source);
    const log = new Logger(run, event, ids, journal);
    // Most events of a long run are calls to the cloud, and those have notes for all that they log.
    if (!event.route.about.call) for (const write of eventWriters) write(log);
    for (const note of notesOf(event)) {
      for (const each of writers) (each[note.kind] as Writer<Note> | undefined)?.(note, log);
      for (const message of byNote.get(note.kind) ?? [])
        log.write(message, { ...note } as Values<LogMessage>);
    }
  }
  const { lines, postings, dropped, savedErrors } = journal;
  return { lines, postings, dropped, savedErrors };
});
