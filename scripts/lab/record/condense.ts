import { existsSync, readFileSync } from 'node:fs';
import { allNodes, allVolumes } from '../../../src/scenario/inventory.ts';
import { drainName } from '../cluster/actions.ts';
import type { ApiObject } from '../cluster/api.ts';
import { CONTROLLER_MANAGER } from '../cluster/control-plane.ts';
import { Names } from '../cluster/names.ts';
import { logFile } from '../cluster/programs.ts';
import { kubeletName } from '../cluster/real-node.ts';
import type { Job } from '../perform.ts';
import type { Recording } from '../recording.ts';
import { BUILDS } from '../releases.ts';
import { shapeOf } from '../shapes.ts';
import { readKlog, type KlogLine } from './klog.ts';
import type { Observations } from './recorder.ts';
import { roundsOf } from './rounds.ts';

export const VOLUME_FILES =
  /^(reconciler|operation_generator|nestedpendingoperations|node_status_updater|pod_workers|gc_controller)/;
const ABOUT_A_SCENARIO = /<(pv|disk|pod|attachment|dump)>|succeeded.*<node>|<node>.*succeeded/;
export const VOLUME_REASONS = /Volume|Mount|Attach/;
const LONGEST_LINE = 700;

function eventText({ type, reason, source, reportingComponent, message }: ApiObject): string {
  return `${type} ${reason} ${source?.component ?? reportingComponent}: ${message}`;
}

/** Makes a performance into a recording that is small, and that names no path or id of the machine. */
export function condense({ scenario, durationMs, release, output }: Job, observed: Observations): Recording {
  const { zeroMs } = observed;
  const names = new Names(scenario);
  const logOf = (name: string) =>
    existsSync(logFile(output, name)) ? readKlog(readFileSync(logFile(output, name), 'utf8'), zeroMs) : [];
  const controller = logOf(CONTROLLER_MANAGER);
  const timesOf = (byNode: Observations['leaseRenewals'], node: string) =>
    (byNode[names.nodes.real(node)] ?? []).map((atMs) => atMs - zeroMs);
  const nodes = allNodes(scenario).map(({ name: node }) => ({
    node,
    log: logOf(kubeletName(names.nodes.real(node))),
    renewals: timesOf(observed.leaseRenewals, node),
    statusWrites: timesOf(observed.statusWrites, node),
  }));
  const drains = nodes.flatMap(({ node }) => logOf(drainName(names.nodes.real(node))));
  const shape = shapeOf({
    pod: observed.pods.map(({ real }) => real.name),
    node: nodes.map(({ node }) => names.nodes.real(node)),
    claim: allVolumes(scenario).map(({ name }) => names.volumes.real(name)),
  });
  const linesOf = (program: string, log: readonly KlogLine[]) =>
    log
      .filter(({ atMs, file }) => atMs >= 0 && VOLUME_FILES.test(file))
      .map(({ severity, file, message }) => `${program} ${severity} ${file}: ${shape(message)}`)
      .filter((line) => ABOUT_A_SCENARIO.test(line))
      .map((line) => line.slice(0, LONGEST_LINE));
  const events = observed.events.filter(
    ({ involvedObject, reason }) => involvedObject?.kind !== 'Node' && VOLUME_REASONS.test(reason ?? ''),
  );
  return {
    kubernetes: BUILDS[release] ?? release,
    durationMs,
    scenario,
    rounds: roundsOf(controller, drains, nodes, durationMs),
    changes: observed.changes,
    events: [...new Set(events.map((event) => shape(eventText(event))))],
    logs: [
      ...new Set([
        ...linesOf('controller', controller),
        ...nodes.flatMap(({ log }) => linesOf('kubelet', log)),
      ]),
    ],
  };
}
