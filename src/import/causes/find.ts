import { group } from 'd3-array';
import type { Step } from '../../judge/causes/of-error.ts';
import { firstMs, isUnsettled } from '../comparable.ts';
import type { Disagreement } from '../diagnose/disagreements.ts';
import type { ObservedEvent } from '../observations.ts';
import { eventClue } from './clues.ts';
import { mismatchesIn } from './devices.ts';
import { CONFIDENCES, Evidence, type Blockage } from './evidence.ts';
import { failuresIn } from './failures.ts';
import { forcedDetach, holderIn } from './holder.ts';
import { endsTopic, LONG_MS, precedes, type Streak } from './streaks.ts';
import { waitsIn } from './waits.ts';

/** A volume must get through these in turn, so the first that is blocked is the root, and the rest its echoes. */
const IN_TURN: readonly (Step | null)[] = [
  'provision',
  'schedule',
  'unmount',
  'detach',
  'attach',
  'mount',
  'resize',
  'delete',
  null,
];
/** The phases of a pod that has got its volumes. */
const HAS_VOLUMES = /^(?:Running|Initializing|ErrImage|CreateContainer)|BackOff$/;
/** Only the last few waits that are over are looked into. */
const MOST_PAST = 3;
/** The last lines of a wait tell how it ends, and not what caused it. */
const UNWINDING_MS = 60_000;

/** A waiting pod whose age is under two minutes may only be starting. */
function isYoung({ streak, confidence }: Blockage, evidence: Evidence): boolean {
  return !streak && confidence !== 'high' && (evidence.waitingPod?.ageMs ?? Infinity) < LONG_MS;
}

/** A success that cannot be placed among the failures: it is on another track, or in a snapshot. */
function doubtAbout({ streak, pod, circumstance }: Blockage, evidence: Evidence): Blockage['doubt'] {
  if (circumstance === 'left-in-error')
    return evidence.facts('ec2-attachment').find((fact) => !isUnsettled(fact));
  if (!streak) return undefined;
  const failing = new Set(evidence.open(streak.topic).map(({ last }) => last.track));
  const success = evidence.streaks.findLast(
    ({ topic, end }) => topic === streak.topic && end && !failing.has(end.track),
  )?.end;
  const isOfPod = ['schedule', 'guard', 'attach', 'mount', 'claim', 'provision'].includes(streak.topic);
  return (
    success ??
    (isOfPod
      ? evidence.facts('pod').find((fact) => fact.pod === pod && HAS_VOLUMES.test(fact.phase))
      : undefined)
  );
}

/** Lines of another track tell of the same trouble, and of its end. */
function hasPassed({ streak }: Blockage, evidence: Evidence): boolean {
  const alike = evidence.streaks.filter(
    ({ topic, last }) => topic === streak?.topic && last.track !== streak.last.track,
  );
  const isSameFailure = ({ kind, error }: ObservedEvent) =>
    kind === streak?.last.kind && error === streak.last.error;
  return alike.every(({ end }) => end) && alike.some(({ events }) => events.some(isSameFailure));
}

/** A claim gets its disk once, so a disk that is being attached has been made, whatever the order of the lines. */
function isOutgrown({ id, step, error }: Blockage, evidence: Evidence): boolean {
  return (
    (step === 'provision' || (id === 'provisioning-failed' && error === 'claim-unbound')) &&
    (evidence.events.some((event) => endsTopic('provision', event)) || evidence.facts('pv').length > 0)
  );
}

/** After the Multi-Attach guard, EC2's refusal means that a detach was begun and has not ended. */
function afterGuard(blockage: Blockage, evidence: Evidence): Blockage {
  const { id, streak, clues } = blockage;
  const guard = evidence.streaks.findLast(({ topic, end }) => topic === 'guard' && end === streak?.first);
  const isDone =
    guard &&
    evidence.events.some((event) => event.kind === 'detach-succeeded' && !precedes(event, guard.first));
  if (id !== 'attached-elsewhere' || !guard || isDone) return blockage;
  const node = blockage.oldNode ?? guard.last.otherNode;
  return {
    ...blockage,
    id: 'detach-failing',
    step: 'detach',
    node,
    error: null,
    reason: null,
    clues: [eventClue(guard.last), ...clues],
  };
}

/** One for each cause, with all its clues, the root first. */
function merged(found: readonly Blockage[]): Blockage[] {
  const sureness = ({ confidence }: Blockage) => CONFIDENCES.indexOf(confidence);
  const stated = ({ error }: Blockage) => Number(!error);
  // A guess gives way to anything firmer, wherever it is in turn.
  const rank = (blockage: Blockage) =>
    IN_TURN.indexOf(blockage.step) + (blockage.confidence === 'low' && !blockage.streak ? IN_TURN.length : 0);
  return [...group(found, ({ id }) => id).values()]
    .flatMap((alike) => {
      const [best, ...others] = alike.toSorted((a, b) => sureness(a) - sureness(b) || stated(a) - stated(b));
      const clues = new Map(
        [best, ...others]
          .flatMap((each) => each?.clues ?? [])
          .toReversed()
          .map((clue) => [clue.lines.at(-1), clue]),
      );
      return best ? { ...best, clues: [...clues.values()].toReversed() } : [];
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** What only follows from the root says nothing of its own. */
function withoutEchoes([root, ...rest]: readonly Blockage[]): Blockage[] {
  if (!root) return [];
  const isEcho = ({ id, step, error, confidence }: Blockage) =>
    confidence === 'low' ||
    /^(?:attached-elsewhere|attach-slow|attacher-silent|old-pod-holds-volume|unmount-unconfirmed)$/.test(
      id,
    ) ||
    (step === root.step && (error ?? null) !== root.error) ||
    (step === 'delete' && root.step === 'detach' && error !== 'pv-terminating');
  return [root, ...rest.filter((each) => !isEcho(each))];
}

function blockedNow(evidence: Evidence, disagreements: readonly Disagreement[]): Blockage[] {
  const held = holderIn(evidence);
  // The last error of a kubelet that has since gone silent no longer tells what blocks the volume.
  const isStale = ({ step, node }: Blockage) =>
    (step === 'unmount' || step === 'mount' || step === 'attach') &&
    held.some(
      ({ oldNode, id, circumstance }) =>
        oldNode === node && (id === 'node-lost' || circumstance === 'node-silent'),
    );
  const found = [
    ...failuresIn(evidence).map((each) => afterGuard(each, evidence)),
    ...held,
    ...mismatchesIn(evidence, disagreements),
    ...waitsIn(evidence),
  ]
    .filter(
      (each) =>
        !isStale(each) &&
        !isOutgrown(each, evidence) &&
        !hasPassed(each, evidence) &&
        !isYoung(each, evidence),
    )
    .map((each): Blockage => {
      const doubt = doubtAbout(each, evidence);
      return doubt ? { ...each, doubt, confidence: 'low' } : each;
    });
  return withoutEchoes(merged(found));
}

function isLongWait({ topic, end, lastedMs }: Streak): boolean {
  return end !== null && lastedMs >= LONG_MS && topic !== 'held' && topic !== 'plugin';
}

/** For each long wait that has ended, what blocked the volume shortly before that. */
function blockedEarlier(evidence: Evidence): Blockage[] {
  const { volume, events, streaks } = evidence;
  const forced = streaks.flatMap((streak) =>
    streak.topic === 'detach' ? (forcedDetach(evidence, streak) ?? []) : [],
  );
  const waited = streaks
    .filter(isLongWait)
    .slice(-MOST_PAST)
    .flatMap((streak) => {
      const { end, first, lastedMs } = streak;
      const untilMs = firstMs(first) + lastedMs - UNWINDING_MS;
      const before = events.filter((event) => end && precedes(event, end) && firstMs(event) <= untilMs);
      const [root] = blockedNow(new Evidence({ volume, events: before, facts: [] }, end ?? undefined), []);
      const own = streaks.find(
        (each) => each.end && each.topic === root?.streak?.topic && each.first === root.streak.first,
      );
      return root ? [{ ...root, streak: own && own.lastedMs >= LONG_MS ? own : streak }] : [];
    });
  // The first step in turn is the root of the others, and of two waits in one step the longer tells more.
  const turn = ({ step }: Blockage) => IN_TURN.indexOf(step);
  const length = ({ streak, circumstance }: Blockage) =>
    circumstance === 'forced' ? Number.MAX_VALUE : (streak?.lastedMs ?? 0);
  return [...forced.slice(-MOST_PAST), ...waited].sort((a, b) => turn(a) - turn(b) || length(b) - length(a));
}

/** What blocks a volume as the lines end, the root first, and then what did before. */
export function blockagesOf(evidence: Evidence, disagreements: readonly Disagreement[]): Blockage[] {
  const all = [...blockedNow(evidence, disagreements), ...blockedEarlier(evidence)];
  return all.filter(({ id }, place) => all.findIndex((other) => other.id === id) === place);
}
