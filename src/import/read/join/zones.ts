import { bisectCenter, range, rollup } from 'd3-array';
import { formatSpan } from '../../../scenario/text.ts';
import type { Ambiguity, Clock, ClockOffsets } from '../../observations.ts';
import { HOUR_MS, MINUTE_MS } from '../wrappers/time.ts';
import { stampIn, type Timed } from './entries.ts';

type Offset = Pick<Clock, 'offsetMs' | 'zone'>;

/** Two components that work on one volume write within moments of each other. */
const CLOSE_MS = 2 * MINUTE_MS;
/** Nearer than this, times as written need no zone to explain them. */
const PLAUSIBLE_MS = 20 * MINUTE_MS;
const SAMPLED_EVENTS = 200;
const MOST_GUESSES = 50;

const FRACTIONAL_ZONES = [-3.5, 3.5, 4.5, 5.5, 5.75, 6.5, 9.5, 10.5];
const ZONES_MS = [...range(-12, 15), ...FRACTIONAL_ZONES].map((hours) => hours * HOUR_MS);

export function zoneText(aheadMs: number): string {
  if (aheadMs === 0) return 'Z';
  return (aheadMs < 0 ? '-' : '+') + new Date(Math.abs(aheadMs)).toISOString().slice(11, 16);
}

/** The offset that brings a clock's events nearest to the placed events of the same volumes, if any is near. */
function guess(members: readonly Timed[], placed: readonly Timed[], likely: readonly number[]): number {
  const sorted = (events: readonly Timed[]) => events.map(({ atMs }) => atMs).sort((a, b) => a - b);
  const byVolume = rollup(placed, sorted, ({ volume }) => volume);
  const shared = members.filter(({ volume }) => volume !== null && byVolume.has(volume));
  const everything = shared.length > 0 ? [] : sorted(placed);
  const sample = (shared.length > 0 ? shared : members).slice(0, SAMPLED_EVENTS);
  const gapWith = (offsetMs: number) =>
    Math.min(
      ...sample.map(({ atMs, volume }) => {
        const times = (shared.length > 0 && byVolume.get(volume)) || everything;
        return Math.abs((times[bisectCenter(times, atMs + offsetMs)] ?? Infinity) - atMs - offsetMs);
      }),
    );
  const best = (offsets: readonly number[], withinMs: number) =>
    offsets
      .map((offsetMs) => ({ offsetMs, gapMs: gapWith(offsetMs) }))
      .filter(({ gapMs }) => gapMs <= withinMs)
      .sort((a, b) => a.gapMs - b.gapMs)[0]?.offsetMs;
  // With no volume in common, nearness after a shift would be mere chance.
  const shifts =
    shared.length > 0
      ? likely.flatMap((offsetMs) => ZONES_MS.flatMap((zoneMs) => [offsetMs + zoneMs, offsetMs - zoneMs]))
      : [];
  return best(likely, PLAUSIBLE_MS) ?? best(shifts, CLOSE_MS) ?? 0;
}

function ambiguitiesOf(found: ReadonlyMap<string, Offset>, labels: ReadonlyMap<string, string>): Ambiguity[] {
  const moved = [...found]
    .filter(([, { zone, offsetMs }]) => zone === 'stated' && offsetMs !== 0)
    .map(([id, { offsetMs }]): Ambiguity => {
      const by = `${formatSpan(offsetMs)} ${offsetMs < 0 ? 'earlier' : 'later'}`;
      const message = `The times of the ${labels.get(id)} are in ${zoneText(-offsetMs)}, going by the lines that give a zone. They are shown in UTC, ${by} than written.`;
      return { kind: 'zone', clocks: [id], message };
    });
  if (found.size < 2) return moved;
  const guessed = [...found].filter(([, { zone }]) => zone === 'guessed');
  const unknown = [...found].filter(([, { zone }]) => zone === 'unknown').map(([id]) => id);
  const ambiguities = guessed.map(([id, { offsetMs }]): Ambiguity => {
    const message = `The times of the ${labels.get(id)} give no zone. They were moved by ${zoneText(offsetMs)}, which lines them up with the other logs. Set the offset if that is wrong.`;
    return { kind: 'zone', clocks: [id], message };
  });
  if (unknown.length === 0) return [...ambiguities, ...moved];
  const named = [...new Set(unknown.map((id) => `the ${labels.get(id)}`))];
  const list = new Intl.ListFormat('en').format(named.length > 4 ? [...named.slice(0, 3), 'others'] : named);
  const message = `The times of ${list} give no zone, and were taken as written. Set an offset if a host’s clock differs.`;
  return [...ambiguities, ...moved, { kind: 'zone', clocks: unknown, message }];
}

/** Moves the events of each clock from the time as written to the common one. */
export function findOffsets(
  groups: ReadonlyMap<string, readonly Timed[]>,
  offsets: ClockOffsets,
  labels: ReadonlyMap<string, string>,
) {
  const found = new Map<string, Offset>();
  const placed: Timed[] = [];
  const unplaced: (readonly [string, readonly Timed[]])[] = [];
  for (const [id, members] of groups) {
    let zoneMs = members.map((timed) => stampIn(timed)?.zoneMs).find((each) => typeof each === 'number');
    if (zoneMs === undefined) {
      unplaced.push([id, members]);
      continue;
    }
    found.set(id, { offsetMs: 0 - zoneMs, zone: 'stated' });
    for (const timed of members) {
      // Summer time can begin within a log.
      zoneMs = stampIn(timed)?.zoneMs ?? zoneMs;
      placed.push({ ...timed, atMs: timed.atMs - zoneMs });
      timed.atMs += offsets[id] ?? -zoneMs;
    }
  }
  // Guesses ignore the user's offsets, or else moving one clock would drag the others along.
  for (const [index, [id, members]] of unplaced.entries()) {
    const likely = [...new Set([0, ...[...found.values()].map(({ offsetMs }) => offsetMs)])];
    const offsetMs = placed.length > 0 && index < MOST_GUESSES ? guess(members, placed, likely) : 0;
    found.set(id, { offsetMs, zone: offsetMs === 0 ? 'unknown' : 'guessed' });
    for (const timed of members) {
      placed.push({ ...timed, atMs: timed.atMs + offsetMs });
      timed.atMs += offsets[id] ?? offsetMs;
    }
  }
  for (const id of found.keys()) {
    const offsetMs = offsets[id];
    if (offsetMs !== undefined) found.set(id, { offsetMs, zone: 'set-by-user' });
  }
  return { found, ambiguities: ambiguitiesOf(found, labels) };
}
