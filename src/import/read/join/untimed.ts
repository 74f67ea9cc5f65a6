import { group, max, min } from 'd3-array';
import type { Ambiguity, ClockOffsets } from '../../observations.ts';
import { hasTime, type Timed } from './entries.ts';
import { placeWatched } from './watched.ts';

const STEP_MS = 1000;

function ageOf({ entry: { when } }: Timed): number {
  return when.timing === 'relative' ? when.ageMs : 0;
}

function likeness({ volume, entry: { kind, error, component } }: Timed): string {
  return [volume, kind, error, component].join(' ');
}

/** When the tables were printed: by a row that a log has too, or else so that they end just after the logs. */
function placeAges(rows: readonly Timed[], exact: readonly Timed[], offsets: ClockOffsets): void {
  const logged = new Map(
    exact.toSorted((a, b) => a.atMs - b.atMs).map((timed) => [likeness(timed), timed.atMs]),
  );
  const printedMsOf = (table: readonly Timed[]) =>
    table
      .toSorted((a, b) => ageOf(a) - ageOf(b))
      .flatMap((row) => {
        const loggedMs = row.volume === null ? undefined : logged.get(likeness(row));
        return loggedMs === undefined ? [] : [loggedMs + ageOf(row)];
      })[0];
  const endMs = max(exact, ({ atMs }) => atMs);
  const afterLogsMs =
    endMs === undefined
      ? (max(rows, (row) => ageOf(row) + (row.entry.spanMs ?? 0)) ?? 0)
      : endMs + STEP_MS + (min(rows, ageOf) ?? 0);
  const commonMs = printedMsOf(rows) ?? afterLogsMs;
  for (const [clock, table] of group(rows, (row) => row.clock)) {
    const nowMs = printedMsOf(table) ?? commonMs;
    for (const row of table) row.atMs = nowMs - ageOf(row) + (offsets[clock] ?? 0);
  }
}

/** A line without a time goes beside its timed neighbour in the text. */
function placeByText(all: readonly Timed[], offsets: ClockOffsets): void {
  const endMs = max(all.filter(hasTime), ({ atMs }) => atMs) ?? 0;
  for (const inSource of group(all, ({ entry }) => entry.source).values()) {
    const first = inSource.findIndex(hasTime);
    const stepMs = first < 0 ? STEP_MS : 1;
    let lastMs = first < 0 ? endMs : (inSource[first]?.atMs ?? 0) - first - 1;
    for (const timed of inSource) {
      lastMs = hasTime(timed) ? timed.atMs : lastMs + stepMs;
      if (!hasTime(timed)) timed.atMs = lastMs + (offsets[timed.clock] ?? 0);
    }
  }
}

/** Places what has only an age, or no time at all, among what has a time. */
export function placeUntimed(all: readonly Timed[], offsets: ClockOffsets): Ambiguity[] {
  const byTiming = group(all, ({ entry }) => entry.when.timing);
  const [exact = [], relative = [], ordered = []] = (['exact', 'relative', 'ordered'] as const).map(
    (timing) => byTiming.get(timing),
  );
  if (relative.length > 0) placeAges(relative, exact, offsets);
  if (ordered.length > 0) placeByText(all, offsets);
  placeWatched(all, offsets);

  const clocksOf = (events: readonly Timed[]) => [...new Set(events.map(({ clock }) => clock))];
  const ambiguities: Ambiguity[] = [];
  if (relative.length > 0 && clocksOf([...exact, ...relative]).length > 1) {
    const message =
      'Events with an age, such as 4m, do not say when they were listed. Their order among the other lines is a guess.';
    ambiguities.push({ kind: 'order', clocks: clocksOf(relative), message });
  }
  if (ordered.length > 0 && all.length > 1) {
    const message =
      'Some lines have no time. They are shown in the order of the text, which may not be the order in which they happened.';
    ambiguities.push({ kind: 'order', clocks: clocksOf(ordered), message });
  }
  return ambiguities;
}
