import { greatest, least, rollups, sum } from 'd3-array';
import { rememberPer } from '../../engine/remember.ts';
import { isBeingDeleted } from '../../model/api-server/pod-update.ts';
import type { ViewOf } from '../../model/components.ts';
import { asOf, between, indexOf, type Change, type History, type Since } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import { coversOf, endOf, lineagesOf, type Cover, type Life } from '../history/services.ts';
import { lengthMs, stretches } from '../history/stretches.ts';
import { conditionOf } from '../history/view-changes.ts';
import type { Interval } from '../types.ts';
import { phaseAt } from './phase-at.ts';
import type { PhaseName } from './phases.ts';

export interface Phase extends Interval {
  readonly name: PhaseName;
}

/** From when a pod stops serving until it or its successor runs. */
export interface Outage extends Interval {
  /** The one that stopped. */
  readonly pod: string;
  /** The first pod of its line, which is the same through every replacement. */
  readonly line: string;
  /** The one that ends it; null if none does. */
  readonly successor: string | null;
  /** In order, each beginning where the last one ends. */
  readonly phases: readonly Phase[];
}

/** A pod and those that its owner made to replace it, with the stretches in which they serve. */
interface Line {
  readonly lives: readonly Life[];
  readonly services: readonly Cover[];
}

function podOf(life: Life | undefined) {
  return life?.at(-1)?.view;
}

/** What another pod may have in common with this one, and so stand in for it: its name, or one of its volumes. */
function tiesOf({ pod, volumes }: ViewOf<'pod'>): string[] {
  return [`pod ${pod}`, ...volumes.map((volume) => `volume ${volume}`)];
}

/** Nothing replaces a pod that has no owner. One that is made by hand takes its place, unless such a pod serves already. */
function heirsOf(stop: Cover, own: Line, byTie: ReadonlyMap<string, readonly Line[]>): Line[] {
  const pod = podOf(stop.life);
  if (!pod || pod.owner !== null) return [];
  const index = endOf(stop);
  const sharers = [...new Set(tiesOf(pod).flatMap((tie) => byTie.get(tie) ?? []))].filter(
    (line) => line !== own,
  );
  if (
    sharers.some(({ services }) => services.some((each) => indexOf(each.from) < index && index < endOf(each)))
  )
    return [];
  return sharers.filter(
    ({ lives, services: [first] }) =>
      (!first || indexOf(first.from) > index) &&
      lives.some((life) => (asOf(life, index)?.view.phase ?? 'active') === 'active'),
  );
}

/** The changes of a node's own condition. The rest are of its volumes, which have their frames. */
const turnsOf = rememberPer((changes: readonly Change<'host' | 'node-object'>[]) =>
  changes.filter(({ view }, at) => {
    const before = changes[at - 1];
    return !before || conditionOf(before.view) !== conditionOf(view);
  }),
);

/** Every moment from `from` until the event `untilIndex` at which something changes for these pods. */
function momentsOf(lives: readonly Life[], from: Since, untilIndex: number, history: History): Since[] {
  const pods = lives.flatMap((life) => podOf(life) ?? []);
  const lists: (readonly Since[] | undefined)[] = [
    ...lives,
    ...[...new Set(pods.flatMap(({ volumes }) => volumes))].map((volume) => history.frames.get(volume)),
    ...[...new Set(pods.map(({ node }) => node ?? ''))].flatMap((node) => [
      turnsOf(history.hosts.get(node) ?? []),
      turnsOf(history.nodes.get(node) ?? []),
      history.networks.get(node),
      history.shutdowns.get(node),
    ]),
  ];
  const later = lists
    .flatMap((list = []) => between(list, indexOf(from), untilIndex))
    .sort((a, b) => indexOf(a) - indexOf(b));
  // Of the moments of one instant, only the last holds for any time.
  return [from, ...later].filter((each, place, all) => each.atMs !== all[place + 1]?.atMs);
}

function phasesOf(candidates: readonly Life[], from: Since, end: Cover | undefined, history: History) {
  const untilMs = end?.from.atMs ?? null;
  const moments = momentsOf(candidates, from, end ? indexOf(end.from) : Infinity, history);
  const named = stretches(
    moments.filter(({ atMs }) => atMs !== untilMs),
    (moment) => {
      const index = indexOf(moment);
      const pods = candidates.flatMap((life) => asOf(life, index)?.view ?? []);
      const wanted = pods.filter(({ phase }) => phase === 'active');
      const next = wanted.find(({ uid }) => uid === podOf(end?.starter)?.uid) ?? wanted.at(-1);
      const old = pods.findLast(isBeingDeleted);
      return [phaseAt(old, next, { history, index })];
    },
  );
  return named.map(({ key, fromMs, next }): Phase => ({
    name: key as PhaseName,
    fromMs,
    untilMs: next?.atMs ?? untilMs,
  }));
}

/** Every outage of a run, in order of their start. */
export const downtimeOf = rememberPer(({ history }: RunRecord): readonly Outage[] => {
  const lines = lineagesOf(history).map((lives): Line => ({
    lives,
    services: coversOf(lives, history),
  }));
  const byTie = new Map<string, Line[]>();
  for (const line of lines) {
    const pod = podOf(line.lives[0]);
    for (const tie of pod ? tiesOf(pod) : []) byTie.set(tie, [...(byTie.get(tie) ?? []), line]);
  }

  const stops = lines
    .flatMap((line) => line.services.map((service) => ({ line, service })))
    .sort((a, b) => endOf(a.service) - endOf(b.service) || 0);
  const firstPods = new Map<Line, string>();
  return stops.flatMap(({ line, service }): Outage[] => {
    const [pod, stop] = [podOf(service.life), service.until];
    if (!pod || !stop) return [];
    const heirs = heirsOf(service, line, byTie);
    const isGivenUp =
      pod.owner === null && stop.event?.route.about.actor === 'user' && stop.cause === 'deleted';
    if (isGivenUp && heirs.length === 0) return [];
    const later = [line, ...heirs].flatMap(({ services }) =>
      services.filter(({ from }) => indexOf(from) > indexOf(stop)),
    );
    const end = least(later, ({ from }) => indexOf(from));
    if (end?.from.atMs === stop.atMs) return [];
    const first = firstPods.get(line) ?? podOf(line.lives[0])?.pod ?? pod.pod;
    for (const heir of heirs) if (!firstPods.has(heir)) firstPods.set(heir, first);
    const candidates = [
      ...line.lives.slice(line.lives.indexOf(service.life)),
      ...heirs.flatMap(({ lives }) => lives),
    ];
    let phases: Phase[] | undefined;
    return [
      {
        pod: pod.pod,
        line: first,
        successor: podOf(end?.starter)?.pod ?? null,
        fromMs: stop.atMs,
        untilMs: end?.from.atMs ?? null,
        // They cost more than all the rest, and a count of many runs needs only the length.
        get phases() {
          return (phases ??= phasesOf(candidates, stop, end, history));
        },
      },
    ];
  });
});

/** The first of the longest. One that never ends is longer than any other. */
export function longestOutage(run: RunRecord): Outage | undefined {
  return greatest(downtimeOf(run), lengthMs);
}

export function longestFirst(outages: readonly Outage[]): Outage[] {
  // Two that never end differ by NaN.
  return outages.toSorted((a, b) => lengthMs(b) - lengthMs(a) || 0);
}

export interface PhaseTotal {
  readonly name: PhaseName;
  /** Infinity for the phase that an outage stays in for good. */
  readonly ms: number;
}

/** The time in each phase, in the order in which they first come. A phase can come more than once. */
export function phaseTotals({ phases }: Outage): PhaseTotal[] {
  return rollups(
    phases,
    (alike) => sum(alike, lengthMs),
    ({ name }) => name,
  ).map(([name, ms]) => ({ name, ms }));
}

export function largestPhase(outage: Outage): PhaseTotal | undefined {
  return greatest(phaseTotals(outage), ({ ms }) => ms);
}
