import { areDifferentNodes, meansHeld } from '../comparable.ts';
import type { Fact, ObservedEvent } from '../observations.ts';
import { clueOf, eventClue, factClue, streakClue } from './clues.ts';
import type { Blockage, Clue, Evidence } from './evidence.ts';
import { tellingFailure } from './failures.ts';
import { LONG_MS, precedes, type Streak } from './streaks.ts';

// Why a volume has not left its old node, where no error says.

type Line = ObservedEvent | Fact;
type Placed = Line & { readonly node: string | null };

/** What shows that Kubernetes has the volume on a node. */
function holdingsIn(evidence: Evidence): Placed[] {
  return [
    ...evidence.facts('volume-attachment').filter(({ attached }) => attached),
    ...evidence.facts('volumes-attached'),
    ...evidence.facts('mount'),
    ...evidence
      .open('held')
      .map(({ last }) => last)
      .toReversed(),
  ];
}

/** The wait of a pod for a volume that is somewhere else. */
interface Wait {
  readonly pod: string | null;
  readonly node: string | null;
  readonly clue: Clue;
  readonly streak?: Streak;
  readonly line?: ObservedEvent;
}

function podWaitIn(evidence: Evidence): Wait | undefined {
  const guards = evidence.open('guard');
  const refusal = tellingFailure(evidence.open('attach'));
  const isRefused = refusal !== undefined && meansHeld(refusal.event.error);
  const streak = guards.at(-1) ?? (isRefused ? refusal.streak : undefined);
  const waiting = evidence.waitingPod;
  if (!streak) return waiting && { pod: waiting.pod, node: waiting.node, clue: factClue(waiting) };
  const line = guards.length > 0 ? streak.last : (refusal?.event ?? streak.last);
  const pod = guards.findLast(({ last }) => last.pod)?.last.pod ?? line.pod ?? waiting?.pod ?? null;
  return { pod, node: line.node ?? waiting?.node ?? null, clue: streakClue(streak, line), streak, line };
}

function silenceOf(evidence: Evidence, node: string | null, pod: string | null): Line | undefined {
  return (
    evidence.facts('node').find((fact) => !fact.ready && fact.node === node) ??
    evidence
      .open('silence')
      .findLast(({ events }) =>
        events.some((event) => (event.node ? event.node === node : pod !== null && event.pod === pod)),
      )?.last
  );
}

interface OldPod {
  readonly pod: string | null;
  readonly line: Line;
  readonly stopping?: Line;
  /** Its object is gone, or its containers or its mount are. */
  readonly gone?: Line;
}

/** The pod that has the volume on `node`. Only one that a line ties to the volume counts. */
function oldPodOn(node: string | null, evidence: Evidence, wait: Wait | undefined): OldPod | undefined {
  const fact = evidence
    .facts('pod')
    .find(
      (each) =>
        /^(?:Running|Terminating|Unknown)$/.test(each.phase) &&
        (each.node === null
          ? each.pod !== wait?.pod
          : each.node === node || (node === null && each.node !== wait?.node)),
    );
  if (fact)
    return {
      pod: fact.pod,
      line: fact,
      stopping: fact.phase === 'Terminating' ? fact : undefined,
      gone: fact.hasStopped ? fact : undefined,
    };
  const guard = wait?.line?.kind === 'multi-attach-blocked' ? wait.line : undefined;
  const held = evidence.open('held').findLast(({ last }) => last.node === node);
  const line = guard
    ? guard.otherPod === null
      ? undefined
      : guard
    : (evidence.events.findLast(
        (event) =>
          event.node === node &&
          (event.kind === 'believed-attached' ||
            (event.pod !== null && /^(?:attach-|mount-s|pod-s)/.test(event.kind))),
      ) ?? held?.last);
  if (!line) return undefined;
  const pod = (guard ? guard.otherPod : line.pod) || null;
  const its = evidence.events.filter(
    (event) => !precedes(event, held?.first ?? line) || (guard && event.kind === 'pod-deleted'),
  );
  const isOf = (event: ObservedEvent) =>
    (pod !== null && event.pod === pod) || (event.node !== null && event.node === node);
  return {
    pod,
    line,
    stopping: its.find((event) => isOf(event) && /^pod-(?:deleted|evicted)$/.test(event.kind)),
    gone: its.find(
      (event) =>
        isOf(event) &&
        (event.state === 'removed' ||
          /^(?:unmount-succeeded|detach-blocked|node-deleted)$/.test(event.kind) ||
          (event.kind === 'pod-scheduled' && event.pod === pod && areDifferentNodes(event.node, node))),
    ),
  };
}

function oldNodeOf(evidence: Evidence, wait: Wait): { node: string | null; holding?: Placed } {
  const { line } = wait;
  const isOther = ({ node }: { readonly node: string | null }) =>
    wait.node === null ? node !== null && line !== undefined : areDifferentNodes(node, wait.node);
  const holding = holdingsIn(evidence).find(isOther);
  const ofPod = line?.otherPod
    ? [...evidence.facts('pod'), ...evidence.events].findLast(
        ({ pod, node }) => pod === line.otherPod && node !== null,
      )
    : undefined;
  return { node: holding?.node ?? line?.otherNode ?? ofPod?.node ?? null, holding };
}

function isOfLostPod({ kind, state }: ObservedEvent): boolean {
  return kind === 'node-not-ready' || state === 'tainted';
}

function heldOn(
  oldNode: string | null,
  holding: Placed | undefined,
  evidence: Evidence,
  wait?: Wait,
): Blockage | undefined {
  const old = oldPodOn(oldNode, evidence, wait);
  const silence = silenceOf(evidence, oldNode, old?.pod ?? null);
  const inUse = evidence.facts('volumes-in-use').find(({ node }) => node === oldNode);
  const isTainted = evidence.facts('node').some(({ node, outOfService }) => node === oldNode && outOfService);
  const isLong = (wait?.streak?.lastedMs ?? 0) >= LONG_MS;
  const blockage = (
    id: Blockage['id'],
    confidence: Blockage['confidence'],
    circumstance: Blockage['circumstance'],
    ...lines: (Line | undefined)[]
  ): Blockage => ({
    id,
    confidence,
    step: 'detach',
    streak: wait?.streak,
    pod: wait?.pod,
    node: wait?.node,
    oldNode,
    oldPod: old?.pod,
    circumstance: isTainted ? 'out-of-service' : circumstance,
    clues: [
      ...(wait ? [wait.clue] : []),
      ...[...new Set(lines)].flatMap((line) => (line && line !== wait?.line ? clueOf(line) : [])),
    ],
  });
  // Only a snapshot shows that the pod is still there: its deletion by hand is neither logged nor posted.
  const isPresent = old?.line.kind === 'pod';

  if (old && !old.gone) {
    const stopped = old.stopping && 'index' in old.stopping ? old.stopping : undefined;
    // No Event tells of an unmount or a detach, so a pod that was stopped while its node was well is taken to have left.
    const hasLeftBefore =
      stopped?.isPosted &&
      stopped.state === null &&
      !evidence.events.some(
        (event) => event.pod === stopped.pod && precedes(stopped, event) && isOfLostPod(event),
      );
    if (silence && hasLeftBefore && !wait) return undefined;
    if (silence)
      return blockage('node-lost', isPresent ? 'high' : 'medium', undefined, silence, old.line, old.stopping);
    // A kubelet that is well removes an evicted pod within its grace period.
    const tainted = evidence.events.findLast((event) => event.pod === old.pod && event.state === 'tainted');
    if (tainted && old.stopping && (wait ?? tainted !== old.stopping))
      return blockage('node-lost', isPresent ? 'medium' : 'low', undefined, tainted, old.stopping);
    if (!wait) return undefined;
    const isKnownReady = evidence.facts('node').some(({ node }) => node === oldNode);
    const confidence =
      old.stopping && !isPresent ? 'low' : isPresent && isKnownReady && !old.stopping ? 'high' : 'medium';
    return blockage(
      'old-pod-holds-volume',
      confidence,
      old.stopping && 'pod-stopping',
      old.line,
      old.stopping,
    );
  }
  // The kubelet removes a pod's object only after its volumes are unmounted.
  if (old?.gone?.kind === 'pod' && !silence && inUse)
    return {
      ...blockage('unmount-failing', 'low', undefined, old.gone, inUse),
      step: 'unmount',
      node: oldNode,
    };
  if (!wait && !(silence && (inUse ?? (old?.gone?.kind === 'unmount-succeeded' ? undefined : old?.gone))))
    return undefined;
  // A Node that lists the volume as attached and not as in use has reported the unmount.
  if (!inUse && evidence.facts('volumes-attached').some(({ node }) => node === oldNode)) return undefined;
  const confidence = silence && inUse && wait ? 'high' : (silence ?? inUse) || isLong ? 'medium' : 'low';
  return blockage(
    'unmount-unconfirmed',
    confidence,
    silence && 'node-silent',
    old?.gone,
    silence,
    inUse ?? holding,
  );
}

/** The controller says itself that it waited six minutes, unless it had begun the detach before: it words a late retry alike. */
export function forcedDetach(evidence: Evidence, detach: Streak): Blockage | undefined {
  const { first } = detach;
  if (first.kind !== 'force-detach') return undefined;
  const before = evidence.streaks.filter(
    (streak) => precedes(streak.first, first) && !(streak.end && precedes(streak.end, first)),
  );
  const guard = before.findLast(({ topic }) => topic === 'guard');
  const silence = before.findLast(({ topic, last }) => topic === 'silence' && last.node === first.node);
  const isTaint = first.error === 'out-of-service';
  const wasFailing = evidence.streaks.some(
    (streak) =>
      streak.topic === 'unmount' &&
      precedes(streak.first, first) &&
      !areDifferentNodes(streak.first.node, first.node),
  );
  if (isTaint ? !silence : wasFailing && !silence) return undefined;
  return {
    id: isTaint ? 'node-lost' : 'unmount-unconfirmed',
    // The taint forces a detach at once. Until that is seen to end, the detach may be what takes the time.
    confidence: isTaint && !detach.end ? 'medium' : 'high',
    step: 'detach',
    circumstance: 'forced',
    oldNode: first.node,
    pod: guard?.last.pod,
    node: guard?.last.node,
    streak: { ...detach, end: first },
    clues: [first, ...[silence, guard].flatMap((streak) => streak?.first ?? [])].map(eventClue),
  };
}

/** The cause that keeps the volume on another node than the one that wants it, or on a silent one. */
export function holderIn(evidence: Evidence): Blockage[] {
  const isLeaving =
    evidence.open('detach').length > 0 ||
    evidence.facts('volume-attachment').some(({ deleting }) => deleting);
  const wait = podWaitIn(evidence);
  const { node, holding } = wait ? oldNodeOf(evidence, wait) : { node: null, holding: undefined };
  if (isLeaving || (!wait?.line && evidence.volume === null)) return [];
  if (wait && (holding ?? wait.line?.kind === 'multi-attach-blocked')) {
    const found = heldOn(node, holding, evidence, wait);
    return found ? [found] : [];
  }
  return [...holdingsIn(evidence), ...evidence.facts('pod')]
    .flatMap((each) => heldOn(each.node, each, evidence) ?? [])
    .slice(0, 1);
}
