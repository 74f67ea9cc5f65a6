import { formatTime } from './text.ts';
import type { Scenario } from './types.ts';

// Times are told in the offset that `startsAt` was written with, so every viewer reads the same ones.

/** `Z`, or `+05:30`. */
export function offsetOf(startsAt: string): string {
  return startsAt.endsWith('Z') ? 'Z' : startsAt.slice(-6);
}

/** `UTC`, or `UTC+05:30`. */
export function zoneOf(startsAt: string): string {
  return `UTC${offsetOf(startsAt).replace('Z', '')}`;
}

/** What the scenario's clocks read at 0 s, in milliseconds since they read 1970. */
export function clockStartMs(startsAt: string): number {
  return Date.parse(`${startsAt.slice(0, -offsetOf(startsAt).length)}Z`);
}

/** What they read at a time of the run: `2026-03-14`, `09:26:10` and `.4`, which is empty on a whole second. */
export function clockAt(startsAt: string, atMs: number) {
  const [date = '', time = '', millis] = new Date(clockStartMs(startsAt) + atMs).toISOString().split(/[T.Z]/);
  return { date, time, fraction: `.${millis}`.replace(/\.?0+$/, '') };
}

/** `09:26:10.4`, and after the day on which the run starts, `15 Mar 00:02:00`. */
export function clockTime(startsAt: string, atMs: number): string {
  const { date, time, fraction } = clockAt(startsAt, atMs);
  const day = startsAt.startsWith(date) ? '' : new Date(date).toUTCString().slice(5, 12).replace(/^0/, '');
  return day + time + fraction;
}

/** A time of the run as the Kubernetes API writes it: in UTC, to the second. */
export function apiTime(startsAt: string, atMs: number): string {
  return new Date(Date.parse(startsAt) + atMs).toISOString().replace(/\.\d+/, '');
}

/** The time of the run that an RFC 3339 text names. NaN if it is none. */
export function runTimeOf(startsAt: string, text: string): number {
  return Date.parse(text) - Date.parse(startsAt);
}

/** Go's `RFC1123Z`, in UTC. */
export function longTime(text: string): string {
  return new Date(text).toUTCString().replace('GMT', '+0000');
}

/** An instant as `09:26:10.4 UTC`, or as `10.4 s` in a scenario that does not say when it starts. */
export function formatInstant({ startsAt }: Pick<Scenario, 'startsAt'>, atMs: number): string {
  return startsAt ? `${clockTime(startsAt, atMs)} ${zoneOf(startsAt)}` : formatTime(atMs);
}
