import { min, rollup } from 'd3-array';
import { foreignClaim, type Mention, type Snapshot, type SourceReading, type Stamp } from '../mention.ts';

/** Prose can follow a quotation on its line, so only this much of it is compared. */
const QUOTED_CHARS = 80;

interface Sourced {
  readonly source: number;
  readonly file: string;
}
export type Entry = Mention & Sourced;
export type SnapshotEntry = Snapshot & Sourced;

/** An entry with its clock. Its time is filled in as the clocks are lined up. */
export interface Timed {
  readonly entry: Entry;
  readonly clock: string;
  readonly volume: string | null;
  atMs: number;
  at: string | null;
}

/** It has a timestamp or an age. */
export function hasTime({ entry }: Timed): boolean {
  return entry.when.timing !== 'ordered';
}

export function stampIn({ entry: { when } }: Timed): Stamp | null {
  return when.timing === 'exact' ? when.stamp : null;
}

/** Whole seconds do not tell two like lines apart, so those are never taken for one. */
function identityOf({ when, medium, kind, opening, names, host, pid }: Entry): string | null {
  if (when.timing !== 'exact' || (medium === 'log' && when.stamp.msOfDay % 1000 === 0)) return null;
  const { month, day, msOfDay } = when.stamp;
  return [month, day, msOfDay, host, pid, kind, opening, ...Object.values(names)].join(' ');
}

/** Leaves out a record that was pasted twice, and a message that the prose or a reply quotes from another record. */
function withoutDuplicates(entries: readonly Entry[]): Entry[] {
  const wording = ({ opening }: Entry) => opening.slice(0, QUOTED_CHARS);
  const saying = (entry: Entry) => wording(entry) + (entry.names.disk ?? entry.names.pv ?? '');
  const hasUntimed = entries.some(({ when }) => when.timing === 'ordered');
  const timed = new Set(
    entries
      .filter(({ when }) => hasUntimed && when.timing !== 'ordered')
      .flatMap((entry) => [wording(entry), saying(entry)]),
  );
  const unquoted = new Set(
    entries.filter(({ quoted }) => hasUntimed && !quoted).map(({ opening }) => opening),
  );
  const seen = new Set<string>();
  return entries.filter((entry) => {
    const { when, opening, quoted } = entry;
    if (when.timing === 'ordered' && entry.stream !== undefined) return true;
    if (when.timing === 'ordered') return !timed.has(saying(entry)) && !(quoted && unquoted.has(opening));
    const identity = identityOf(entry);
    if (identity === null) return true;
    const isNew = !seen.has(identity);
    seen.add(identity);
    return isNew;
  });
}

/** The kubelet sets up config maps and secrets too, and an Event gives only the volume's name in the pod. */
function isOnlySetUp({ names: { disk, pv }, opening }: Entry): boolean {
  return !disk && pv !== undefined && !pv.startsWith('pvc-') && opening.startsWith('MountVolume.SetUp');
}

/** All that the sources say about EBS and Cinder volumes, once each. */
export function entriesOf(readings: readonly SourceReading[]) {
  const sourced = <Item>(items: (reading: SourceReading) => readonly Item[]) =>
    readings.flatMap((reading, source) =>
      items(reading).map((item) => ({ source, file: reading.report.name, ...item })),
    );
  const entries: Entry[] = sourced((reading) => reading.mentions);
  const snapshots: SnapshotEntry[] = sourced((reading) => reading.snapshots);
  const all = [...entries, ...snapshots];
  const onEbs = new Set(all.filter(({ names }) => names.disk).map(({ names }) => names.pv));
  const foreign = new Set(readings.flatMap((reading) => reading.foreign).filter((name) => !onEbs.has(name)));
  const persistent = new Set(
    [...entries.filter((entry) => !isOnlySetUp(entry)), ...snapshots].map(({ names }) => names.pv),
  );
  const isKept = ({ names }: Entry | SnapshotEntry) =>
    names.pv === undefined
      ? !(names.claim && foreign.has(foreignClaim(names.claim)))
      : !foreign.has(names.pv) && persistent.has(names.pv);
  const awaitsOnlyForeign = ({ text }: Entry) =>
    foreign.size > 0 &&
    /unmounted volumes=\[([^\]]+)\]/
      .exec(text)?.[1]
      ?.split(' ')
      .every((name) => foreign.has(name));
  const own = entries.filter((entry) => isKept(entry) && !awaitsOnlyForeign(entry));
  const failures = [
    ...readings.map(({ foreignFailure: line }, source) => ({ source, line })),
    ...entries.filter((entry) => entry.error !== null && !isKept(entry)),
  ];
  return {
    /** By source, the first line on which a volume of another kind fails. */
    foreignFailures: rollup(
      failures,
      (alike) => min(alike, ({ line }) => line),
      ({ source }) => source,
    ),
    entries: withoutDuplicates(own),
    snapshots: snapshots.filter(isKept),
  };
}
