import { ascending, group, least, pairs, rollup, sum } from 'd3-array';
import type { Speaker } from '../../../model/log/meanings.ts';
import type { Ambiguity, Clock, ClockOffsets } from '../../observations.ts';
import { DAY_MS, nearestYear, utcMs, wallMs } from '../wrappers/time.ts';
import type { Stamp } from '../mention.ts';
import type { Directory } from './directory.ts';
import { stampIn, type Entry, type Timed } from './entries.ts';
import { placeUntimed } from './untimed.ts';
import { findOffsets, zoneText } from './zones.ts';

const WRITERS: Readonly<Record<Speaker, string>> = {
  controller: 'controller',
  'pv-controller': 'controller',
  'node-controller': 'controller',
  scheduler: 'scheduler',
  kubelet: 'kubelet',
  attacher: 'CSI controller',
  provisioner: 'CSI controller',
  resizer: 'CSI controller',
  driver: 'CSI controller',
  'unknown-caller': 'OpenStack',
  drainer: 'drain',
  ec2: 'CloudTrail',
};

const MONTH_MS = 30 * DAY_MS;

function clockOf({ source, when, medium, host, pid, section, component }: Entry): string {
  if (when.timing === 'ordered') return `${source}/untimed`;
  if (when.timing === 'relative') return `${source}/ages/${section}`;
  if (medium !== 'log') return `${source}/${medium}`;
  if (host) return `${source}/host/${host}`;
  // The kubelets of two nodes differ in nothing but their process ids.
  return component === 'kubelet' ? `${source}/kubelet/${pid ?? section}` : `${source}/${WRITERS[component]}`;
}

function labelOf(members: readonly Timed[], { when, medium, host, line }: Entry): string {
  if (when.timing === 'ordered') return 'lines without a time';
  if (when.timing === 'relative') return `Events from line ${line}`;
  if (medium === 'events') return 'Events';
  if (medium === 'watch') return 'watched objects';
  const writers = [...new Set(members.map(({ entry }) => WRITERS[entry.component]))].join(' and ');
  return host ? `${writers} on ${host}` : writers;
}

function isoText(ms: number, hasYear: boolean, zoneMs: number | null): string {
  const text = new Date(Math.floor(ms + 0.0005)).toISOString().slice(0, -1);
  return (hasYear ? text : text.replace(/^\d+/, '-')) + (zoneMs === null ? '' : zoneText(zoneMs));
}

/** One dated line of each month. Where no line gives a year, any will do that has all of the days. */
function startingPoints(stamps: readonly Stamp[]): number[] {
  const dated = stamps.filter(({ year }) => year !== null).map(utcMs);
  if (dated.length > 0)
    return [
      ...rollup(
        dated,
        ([first = 0]) => first,
        (ms) => Math.floor(ms / MONTH_MS),
      ).values(),
    ];
  const hasLeapDay = stamps.some(({ month, day }) => month === 1 && day === 29);
  return stamps
    .slice(0, 1)
    .map((first) => wallMs(first, hasLeapDay ? (first.month > 6 ? 2003 : 2004) : 2001));
}

/** Lines without a year take it from the dated lines that are nearest in the calendar, and not from unrelated ones. */
function nearestStart(stamp: Stamp | undefined, starts: readonly number[]): number {
  return least(starts, (ms) => (stamp ? Math.abs(wallMs(stamp, nearestYear(stamp, ms)) - ms) : 0)) ?? 0;
}

/** Sets each time as it was written, in the year nearest to the line before. Says whether that took a guess. */
function setWallTimes(members: readonly Timed[], starts: readonly number[]): boolean {
  const stamps = members.flatMap((timed) => stampIn(timed) ?? []);
  const dated = stamps.find(({ year }) => year !== null);
  let zoneMs = stamps.find((stamp) => stamp.zoneMs !== null)?.zoneMs ?? null;
  const startMs = nearestStart(stamps[0], starts);
  let nearMs = dated ? utcMs(dated) : startMs;
  const years = new Set<number>();
  for (const timed of members) {
    const stamp = stampIn(timed);
    if (!stamp) continue;
    const year = stamp.year ?? nearestYear(stamp, nearMs);
    years.add(year);
    zoneMs = stamp.zoneMs ?? zoneMs;
    nearMs = timed.atMs = wallMs(stamp, year);
    timed.at = isoText(timed.atMs, dated !== undefined, zoneMs);
  }
  return (
    !dated &&
    (years.size > 1 ||
      !years.has(new Date(startMs).getUTCFullYear()) ||
      Math.abs(nearMs - startMs) > 90 * DAY_MS)
  );
}

function isNewestFirst(members: readonly Timed[]): boolean {
  if (members[0]?.entry.stream !== undefined) return false;
  return sum(pairs(members, (a, b) => Math.sign(b.atMs - a.atMs))) < 0;
}

function yearAmbiguity(clocks: string[]): Ambiguity[] {
  const message =
    'These lines give no year. Each was put in the year that brings it nearest to the others, so January follows December.';
  return clocks.length > 0 ? [{ kind: 'year', clocks, message }] : [];
}

/** Gives every entry a time, and puts them in order. */
export function lineUp(entries: readonly Entry[], directory: Directory, offsets: ClockOffsets) {
  const timed = entries.map((entry): Timed => ({
    entry,
    clock: clockOf(entry),
    volume: directory.volume(entry.names),
    atMs: 0,
    at: null,
  }));
  const groups = group(timed, ({ clock }) => clock);
  const exact = new Map([...groups].filter(([, [first]]) => first && stampIn(first)));
  const starts = startingPoints(timed.flatMap((each) => stampIn(each) ?? []));
  const yearless = [...exact].filter(([, members]) => setWallTimes(members, starts)).map(([id]) => id);
  const labels = new Map(
    [...groups].map(([id, members]) => [id, members[0] ? labelOf(members, members[0].entry) : id]),
  );
  const zones = findOffsets(exact, offsets, labels);
  const orderAmbiguities = placeUntimed(timed, offsets);

  const reversed = new Set([...groups].filter(([, members]) => isNewestFirst(members)).map(([id]) => id));
  const rank = ({ clock, entry }: Timed) =>
    reversed.has(clock) && entry.when.timing === 'exact' ? -entry.order : entry.order;
  const clocks = [...groups].flatMap(([id, members]): Clock[] => {
    const first = members[0]?.entry;
    if (!first) return [];
    const { source, when } = first;
    const zone = zones.found.get(id) ?? {
      offsetMs: offsets[id] ?? 0,
      zone: id in offsets ? 'set-by-user' : 'unknown',
    };
    const label = labels.get(id) ?? id;
    return [{ id, source, label, timing: when.timing, ...zone, eventCount: members.length }];
  });
  return {
    // Lines of one instant go by their file's name, so that the order in which files are given changes nothing.
    timed: timed.toSorted(
      (a, b) =>
        a.atMs - b.atMs ||
        ascending(a.entry.file, b.entry.file) ||
        a.entry.source - b.entry.source ||
        rank(a) - rank(b),
    ),
    clocks,
    ambiguities: [...zones.ambiguities, ...yearAmbiguity(yearless), ...orderAmbiguities],
  };
}
