import type { RunRecord } from '../../judge/history/run-record.ts';
import { changesOf, type TraceEvent } from '../../model/trace.ts';
import { PROFILES } from '../../versions/profiles.ts';
import { minorOf } from '../../versions/releases.ts';
import { Identities, madeUpNumber } from '../identities.ts';
import { attachWriter } from './attach-lines.ts';
import { csiProvider } from './csi/provider.ts';
import { detachWriter } from './detach-lines.ts';
import { klogTime } from './go-format.ts';
import { mountWriter } from './mount-lines.ts';
import { mountTimeoutWriter, podGcWriter } from './pod-events.ts';
import { inTreeProvider, type Provider } from './provider.ts';
import { CONTROLLER_SOURCE, kubeletSource, type Entry, type Scene, type Writer } from './scene.ts';
import { statusWriter, syncWriter } from './status-lines.ts';
import type { LogLine, Posting, RunLogs } from './types.ts';

/** Each run gets writers of its own, since some remember what came before. */
function writersFor(provider: Provider): Writer[] {
  return [
    ...provider.writers,
    attachWriter(provider),
    detachWriter(provider),
    statusWriter(),
    syncWriter(),
    mountWriter(),
    mountTimeoutWriter(),
    podGcWriter(),
  ];
}

/** Keeps the lines of one millisecond in order when they are sorted by time. */
const MICROS_BETWEEN_LINES = 17;

function startedBy(event: TraceEvent): string[] {
  const hosts = changesOf(event, 'host').filter(
    ({ before, after }) => after.state === 'kubeletRunning' && before.state !== after.state,
  );
  const controllers = changesOf(event, 'controller').filter(({ after }) => after.running);
  return [
    ...hosts.map(({ after }) => kubeletSource(after.node)),
    ...controllers.map(() => CONTROLLER_SOURCE),
  ];
}

/** Puts klog's header on each entry. */
class Journal {
  readonly lines: LogLine[] = [];
  readonly #minor: number;
  readonly #starts = new Map<string, number>();
  #micros = 0;

  constructor(minor: number) {
    this.#minor = minor;
  }

  restarted(source: string): void {
    this.#starts.set(source, (this.#starts.get(source) ?? 0) + 1);
  }

  write({ id, index, atMs }: TraceEvent, source: string, entry: Entry): void {
    const { file, message, severity = 'I', gist = message, caution = null } = entry;
    const sameInstant = this.lines.at(-1)?.atMs === atMs;
    this.#micros = sameInstant ? Math.min(999, this.#micros + MICROS_BETWEEN_LINES) : 100;
    const statement =
      file === 'nestedpendingoperations'
        ? ''
        : message
            .replace(/^"/, '')
            .slice(0, 40)
            .replace(/("| for volume|vol-).*/s, '');
    const line = madeUpNumber(`${file} ${statement}`, 60, 400);
    const pid = String(this.#pid(source)).padStart(7);
    this.lines.push({
      index: this.lines.length,
      eventId: id,
      eventIndex: index,
      atMs,
      source,
      severity,
      header: `${severity}${klogTime(atMs, this.#micros)} ${pid} ${file}.go:${line}]`,
      message,
      gist,
      caution,
    });
  }

  #pid(source: string): number {
    const runsInContainer =
      source === CONTROLLER_SOURCE ? this.#minor >= 13 : !source.startsWith(kubeletSource(''));
    return runsInContainer ? 1 : madeUpNumber(`${source} ${this.#starts.get(source) ?? 0}`, 1000, 32_000);
  }
}

function writeLogs(run: RunRecord): RunLogs {
  const { versions } = PROFILES[run.scenario.profile];
  const minor = minorOf(versions.kubernetes);
  const csiYear =
    run.config.csi === null
      ? null
      : versions.driver === '0.4'
        ? 2019
        : versions.driver === '1.0'
          ? 2021
          : 2026;
  const ids = new Identities(run.scenario);
  const writers = writersFor(csiYear === null ? inTreeProvider() : csiProvider());
  const journal = new Journal(minor);
  const postings: Posting[] = [];
  for (const event of run.trace.events) {
    for (const source of startedBy(event)) journal.restarted(source);
    const scene: Scene = {
      run,
      event,
      minor,
      csiYear,
      ids,
      log: (source, entry) => journal.write(event, source, entry),
      post: (posting) =>
        postings.push({ ...posting, eventId: event.id, eventIndex: event.index, atMs: event.atMs }),
    };
    for (const { actor, edge } of event.steps) {
      if (edge) for (const write of writers) write(scene, actor, edge);
    }
  }
  return { lines: journal.lines, postings };
}

const written = new WeakMap<RunRecord, RunLogs>();

/** All that a run would have logged and posted, in the words of its version. */
export function logsOf(run: RunRecord): RunLogs {
  let logs = written.get(run);
  if (!logs) written.set(run, (logs = writeLogs(run)));
  return logs;
}
