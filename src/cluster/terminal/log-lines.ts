import { omissionsBefore } from '../../judge/omissions.ts';
import { parseDuration } from '../../scenario/duration.ts';
import { runTimeOf } from '../../scenario/wall-clock.ts';
import { logStartOf } from '../logs/go-format.ts';
import { logsOf } from '../logs/run-logs.ts';
import type { LogLine } from '../logs/types.ts';
import type { Moment } from '../objects/object.ts';
import { notModelled, type Shell } from './shell.ts';

/** The time that `5m`, `-5m`, `5 min ago` or a date stands for. */
function startOf(since: string, { run, atMs }: Moment): number {
  const agoMs = parseDuration(since.replace(/^-| ago$/g, ''));
  const utc = since.replace(' ', 'T').replace(/(T[\d:]+)$/, '$1Z');
  const startMs =
    agoMs === undefined ? /^\d{4}-/.test(utc) && runTimeOf(logStartOf(run.scenario), utc) : atMs - agoMs;
  if (startMs === false || Number.isNaN(startMs)) throw notModelled(`the time ${since}`, 'Write it like 5m.');
  return startMs;
}

/** What one program has logged so far. */
export function loggedBy(source: string, moment: Moment, since?: string, last = Infinity): LogLine[] {
  const fromMs = since === undefined ? 0 : startOf(since, moment);
  const lines = logsOf(moment.run).lines.filter(
    (line) => line.source === source && line.eventIndex <= moment.index && line.atMs >= fromMs,
  );
  return lines.slice(Math.max(0, lines.length - last));
}

/** For a log with no line to show. After an omission, the lines may be among those that are left out. */
export function sayNothingLogged(shell: Shell): void {
  if (omissionsBefore(shell.run.trace, shell.atMs).length === 0)
    shell.remark('It has logged nothing about volumes, and Volrace writes no other lines.');
}
