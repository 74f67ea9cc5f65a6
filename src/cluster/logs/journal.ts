import { leftOutMs } from '../../engine/trace.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { CONTROLLER_LOG } from '../../model/log/phrases.ts';
import type { Trace, TraceEvent } from '../../model/trace.ts';
import { kubeletProcess } from '../../model/wiring.ts';
import { madeUpNumber } from '../identities.ts';
import { klogTime, logStartOf } from './go-format.ts';
import { SpamFilter } from './spam-filter.ts';
import type { LogLine, Posting, SavedError } from './types.ts';

/** Keeps the lines of one millisecond in order when they are sorted by time. */
const MICROS_BETWEEN_LINES = 17;

/** Puts klog's header on each entry that has a source file. */
export class Journal {
  readonly lines: LogLine[] = [];
  readonly postings: Posting[] = [];
  readonly dropped: Posting[] = [];
  readonly savedErrors: SavedError[] = [];
  readonly #trace: Trace;
  readonly #containerised: boolean;
  readonly #startsAt: string;
  readonly #starts = new Map<string, number>();
  readonly #spamFilter: SpamFilter;
  #micros = 0;

  constructor({ config, scenario, trace }: RunRecord) {
    this.#trace = trace;
    this.#startsAt = logStartOf(scenario);
    this.#containerised = config.controllerRunsInContainer;
    this.#spamFilter = new SpamFilter(config);
  }

  restarted(source: string): void {
    this.#starts.set(source, (this.#starts.get(source) ?? 0) + 1);
    this.#spamFilter.restarted(source);
  }

  post(
    { id, index, atMs }: TraceEvent,
    program: string,
    sent: Omit<Posting, 'eventId' | 'eventIndex' | 'atMs'>,
  ): void {
    const posting = { ...sent, eventId: id, eventIndex: index, atMs };
    // The rounds that are left out would have used up whatever allowance their time brings.
    const filterMs = atMs - leftOutMs(this.#trace, 0, atMs);
    const isAdmitted = this.#spamFilter.admits(program, { ...posting, atMs: filterMs });
    (isAdmitted ? this.postings : this.dropped).push(posting);
  }

  write(
    { id, index, atMs }: TraceEvent,
    file: string,
    entry: Pick<LogLine, 'source' | 'severity' | 'message' | 'gist' | 'caution'>,
  ): void {
    const { source, severity, message } = entry;
    const sameInstant = this.lines.at(-1)?.atMs === atMs;
    this.#micros = sameInstant ? Math.min(999, this.#micros + MICROS_BETWEEN_LINES) : 100;
    const statement =
      file === 'nestedpendingoperations'
        ? ''
        : message
            .replace(/^"/, '')
            .replace(/ [0-9a-f]{8}-[0-9a-f]{4}-.*/s, '')
            .slice(0, 40)
            .replace(/("| for volume|vol-).*/s, '');
    const line = madeUpNumber(`${file} ${statement}`, 60, 400);
    const pid = String(this.#pid(source)).padStart(7);
    this.lines.push({
      index: this.lines.length,
      eventId: id,
      eventIndex: index,
      atMs,
      header: file && `${severity}${klogTime(this.#startsAt, atMs, this.#micros)} ${pid} ${file}.go:${line}]`,
      ...entry,
    });
  }

  #pid(source: string): number {
    const runsInContainer =
      source === CONTROLLER_LOG ? this.#containerised : !source.startsWith(kubeletProcess(''));
    return runsInContainer ? 1 : madeUpNumber(`${source} ${this.#starts.get(source) ?? 0}`, 1000, 32_000);
  }
}
