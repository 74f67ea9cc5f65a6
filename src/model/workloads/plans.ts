import { group, max } from 'd3-array';
import type { PodOwner } from '../../scenario/types.ts';
import { podName, replacementName } from '../api-server/pod-identity.ts';
import type { PodPhase } from '../api-server/pod-update.ts';

/** A pod of a workload, or one that is gone and has yet to be replaced. */
export interface Member {
  readonly pod: string;
  readonly uid: string;
  /** The UID of the first pod of this replica. Every pod that replaces that one has the same. */
  readonly line: string;
  readonly owner: PodOwner;
  readonly number: number;
  readonly phase: PodPhase;
  readonly running: boolean;
  readonly finished: boolean;
  readonly isOutdated: boolean;
  readonly needsReplacement: boolean;
}

/** What the controller of one workload has in its caches. */
export interface Caches {
  /** The names of a StatefulSet's pods, by ordinal. */
  readonly order: readonly string[];
  readonly members: readonly Member[];
  /** The UIDs whose deletion its watch has delivered. */
  readonly short: readonly string[];
  /** The UIDs that the node controller has marked as not ready. */
  readonly unreachable: readonly string[];
  /** For each replica, the highest number that it has seen at the end of a pod's name. */
  readonly numbers: readonly { readonly line: string; readonly number: number }[];
}

export type Write =
  | {
      readonly type: 'REPLACE' | 'SURGE';
      readonly uid: string;
      readonly number: number;
      readonly isOutdated: boolean;
    }
  /** `retires`: its ReplicaSet is scaled down. */
  | {
      readonly type: 'DELETE';
      readonly uid: string;
      readonly why: 'rollout' | 'failed';
      readonly retires: boolean;
    };

/** Why a controller holds back, and for which pod. */
export interface Hold {
  readonly reason: 'ordinal' | 'new-pod-unready' | 'old-pod-remains';
  readonly uid: string;
}

export interface Plan {
  readonly writes: readonly Write[];
  readonly hold: Hold | null;
}

export const NO_PLAN: Plan = { writes: [], hold: null };

const isActive = ({ phase }: Member) => phase === 'active';

export function isReady(member: Member, { unreachable }: Caches): boolean {
  return isActive(member) && member.running && !unreachable.includes(member.uid);
}

/** The number of replicas. A ReplicaSet's failed pods are left over, and stand for none by themselves. */
export function replicasOf({ members }: Caches): number {
  return new Set(members.map(({ line }) => line)).size;
}

export function isRolledOut(caches: Caches): boolean {
  const lines = [...group(caches.members, ({ line }) => line).values()];
  return lines.every(
    (pods) =>
      pods.some((pod) => isReady(pod, caches)) && !pods.some((pod) => pod.isOutdated && isActive(pod)),
  );
}

/** The writes that make a successor for each of `pods`, under names that no pod has. */
function successors(
  type: 'REPLACE' | 'SURGE',
  pods: readonly Member[],
  keepsTemplate: boolean,
  caches: Caches,
): Write[] {
  const taken = new Set(caches.members.map(({ pod }) => pod));
  return pods.map(({ uid, line, owner, isOutdated }) => {
    let number = (max(caches.numbers, (each) => (each.line === line ? each.number : 0)) ?? 0) + 1;
    while (taken.has(replacementName(line, number))) number++;
    taken.add(replacementName(line, number));
    return {
      type,
      uid,
      number: owner === 'statefulset' ? 0 : number,
      isOutdated: keepsTemplate && isOutdated,
    };
  });
}

function shortOf({ members, short }: Caches): Member[] {
  return members.filter(({ uid, needsReplacement }) => needsReplacement && short.includes(uid));
}

function deletion({ uid }: Member, why: 'rollout' | 'failed', retires = false): Write {
  return { type: 'DELETE', uid, why, retires };
}

/** `manageReplicas`. A ReplicaSet replaces a pod from its own template, though a rollout has outdated that. */
export function replaceLostPods(caches: Caches, keepsTemplate: boolean): Plan {
  return { writes: successors('REPLACE', shortOf(caches), keepsTemplate, caches), hold: null };
}

/** `updateStatefulSet`, with the policy OrderedReady. */
export function orderedReady(caches: Caches): Plan {
  const rank = ({ line }: Member) => caches.order.indexOf(podName(line));
  const replicas = caches.members.toSorted((a, b) => rank(a) - rank(b));
  const first = replicas.find((pod) => !isReady(pod, caches));
  if (first?.phase === 'failed') return { writes: [deletion(first, 'failed')], hold: null };
  if (first && shortOf(caches).includes(first))
    return { writes: successors('REPLACE', [first], false, caches), hold: null };
  if (first) return { writes: [], hold: { reason: 'ordinal', uid: first.uid } };
  const outdated = replicas.findLast(({ isOutdated }) => isOutdated);
  return outdated ? { writes: [deletion(outdated, 'rollout')], hold: null } : NO_PLAN;
}

/** `oldPodsRunning`. */
export function oldPodsOf({ members }: Caches): Member[] {
  return members.filter(({ isOutdated, phase, finished }) => isOutdated && phase !== 'gone' && !finished);
}

/** `rolloutRecreate`, up to the point where the old pods have gone. It does not wait for their volumes. */
export function scaleDownToZero(caches: Caches): Plan {
  const old = oldPodsOf(caches);
  return {
    writes: old.filter(isActive).map((pod) => deletion(pod, 'rollout')),
    hold: old[0] ? { reason: 'old-pod-remains', uid: old[0].uid } : null,
  };
}

/** `rolloutRolling`, with `maxSurge` and `maxUnavailable` at their defaults of 25%. */
export function rollingUpdate(caches: Caches): Plan {
  const replicas = replicasOf(caches);
  const [maxSurge, minAvailable] = [Math.ceil(replicas / 4), replicas - Math.floor(replicas / 4)];
  // A ReplicaSet counts a pod that it has yet to replace.
  const counted = caches.members.filter((pod) => isActive(pod) || pod.needsReplacement);
  const fresh = counted.filter(({ isOutdated }) => !isOutdated);
  const old = counted.filter((pod) => pod.isOutdated && isActive(pod));
  const freshFor = (pod: Member) => fresh.find(({ line }) => line === pod.line);
  const lacking = (pods: readonly Member[]) =>
    [
      ...group(
        pods.filter((pod) => !freshFor(pod)),
        ({ line }) => line,
      ).values(),
    ].flatMap((own) => own.slice(-1));

  const surges = lacking(old).slice(0, Math.max(0, replicas + maxSurge - counted.length));
  if (surges.length > 0) return { writes: successors('SURGE', surges, false, caches), hold: null };

  const unready = fresh.filter((pod) => !isReady(pod, caches));
  const spare = counted.length - minAvailable - unready.length;
  const available = counted.filter((pod) => isReady(pod, caches)).length;
  const readiness = (pod: Member | undefined) => (pod ? Number(isReady(pod, caches)) : -1);
  const healthy = old
    .filter((pod) => isReady(pod, caches))
    .toSorted((a, b) => readiness(freshFor(b)) - readiness(freshFor(a)));
  const leaving =
    spare <= 0
      ? []
      : [
          ...old.filter((pod) => !healthy.includes(pod)).slice(0, spare),
          ...healthy.slice(0, Math.max(0, available - minAvailable)),
        ];
  const staying = old.filter((pod) => !leaving.includes(pod));
  const bereft = lacking(leaving).filter((pod) => staying.every(({ line }) => line !== pod.line));
  return {
    writes: [
      ...leaving.map((pod) => deletion(pod, 'rollout', true)),
      ...successors('SURGE', bereft, false, caches),
    ],
    hold: leaving.length === 0 && unready[0] ? { reason: 'new-pod-unready', uid: unready[0].uid } : null,
  };
}
