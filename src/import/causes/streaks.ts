import { group, max } from 'd3-array';
import type { EventKind } from '../../model/log/meanings.ts';
import { isShared } from '../cases.ts';
import { areDifferentNodes, firstMs, lengthOf } from '../comparable.ts';
import type { ObservedEvent } from '../observations.ts';

/** The judge of a run takes the same two minutes for a late pod. */
export const LONG_MS = 120_000;

/** True if `a` is known to come before `b`. */
export function precedes(a: ObservedEvent, b: ObservedEvent): boolean {
  return a.track === b.track && a.index < b.index;
}

const MOUNTED = ['mount-succeeded', 'pod-prepared', 'pod-started'] as const;
const ATTACHED = ['attach-succeeded', 'device-found', 'device-mounted', ...MOUNTED] as const;
const DETACHED = ['detach-succeeded', 'already-detached', 'delete-succeeded'] as const;
const PLACED = ['attach-started', 'attach-failed', 'multi-attach-blocked', ...ATTACHED] as const;

/** For each topic, the events that begin or prolong a streak of it, and those that end one. */
const TOPICS = {
  schedule: [['schedule-failed'], ['pod-scheduled', ...PLACED]],
  provision: [
    ['provision-failed', 'provision-awaited', 'provision-started'],
    ['provision-succeeded', 'claim-bound', ...PLACED],
  ],
  claim: [
    ['claim-unready'],
    ['consumer-awaited', 'provision-awaited', 'provision-succeeded', 'claim-bound', ...PLACED],
  ],
  guard: [['multi-attach-blocked'], ['attach-started', 'attach-failed', ...ATTACHED]],
  attach: [
    ['attach-started', 'attach-failed', 'pod-rejected'],
    ['detach-started', ...ATTACHED],
  ],
  mount: [['mount-failed', 'ownership-slow'], MOUNTED],
  resize: [['resize-failed'], ['resize-succeeded']],
  unmount: [
    ['unmount-failed', 'unmount-awaited'],
    ['unmount-succeeded', 'device-unmounted', 'kubelet-forgot', ...DETACHED],
  ],
  detach: [
    ['detach-started', 'force-detach', 'detach-failed'],
    ['attach-succeeded', 'verify-attached-succeeded', ...DETACHED],
  ],
  delete: [['delete-failed'], ['delete-succeeded']],
  kept: [['claim-kept'], ['claim-freed', 'claim-released', 'pv-phase', 'unmount-succeeded', ...DETACHED]],
  call: [
    ['throttled', 'call-failed', 'describe-failed', 'client-throttled'],
    ['attach-succeeded', 'provision-succeeded', 'resize-succeeded', ...DETACHED],
  ],
  plugin: [
    ['plugin-deregistered', 'pod-skipped'],
    ['plugin-registered', ...MOUNTED],
  ],
  /** The volume is on a node. */
  held: [
    ['believed-attached', 'detach-blocked', ...ATTACHED],
    ['device-unmounted', ...DETACHED],
  ],
  silence: [
    [
      'node-not-ready',
      'node-deleted',
      'node-shutdown',
      'kubelet-stopped',
      'instance-stopped',
      'instance-terminated',
    ],
    ['node-ready', 'kubelet-started', 'pod-started'],
  ],
} as const satisfies Record<string, readonly [opens: readonly EventKind[], ends: readonly EventKind[]]>;

export type Topic = keyof typeof TOPICS;

/** These are waits of one pod, and so also end when that pod goes. */
const OF_A_POD: ReadonlySet<Topic> = new Set(['schedule', 'claim', 'guard', 'attach', 'mount']);
/** These have a streak for each node. */
const OF_A_NODE: ReadonlySet<Topic> = new Set(['held', 'silence', 'plugin']);

/** Lines of one track that tell of one state, until another line ends it. */
export interface Streak {
  readonly topic: Topic;
  readonly first: ObservedEvent;
  readonly last: ObservedEvent;
  readonly events: readonly ObservedEvent[];
  readonly end: ObservedEvent | null;
  /** How long it is seen to last. It may have begun earlier, and may go on. */
  readonly lastedMs: number;
}

/** CloudTrail shows only that a call was accepted, which is as good as its success. */
function kindOf({ kind, component }: ObservedEvent): EventKind {
  if (component !== 'ec2') return kind;
  return kind === 'attach-started'
    ? 'attach-succeeded'
    : kind === 'detach-started'
      ? 'detach-succeeded'
      : kind;
}

export function endsTopic(topic: Topic, event: ObservedEvent): boolean {
  return (TOPICS[topic][1] as readonly EventKind[]).includes(kindOf(event));
}

function ends(topic: Topic, last: ObservedEvent, event: ObservedEvent): boolean {
  const isElsewhere = areDifferentNodes(last.node, event.node);
  if (topic === 'held' && kindOf(event) === 'attach-succeeded')
    return isElsewhere || (last.node === null && last.kind !== event.kind);
  // A pod's node is silent no longer once the pod has a successor.
  if (topic === 'silence' && last.node === null && event.pod !== null && event.pod === last.pod)
    return /^pod-s|^multi-/.test(event.kind);
  if (OF_A_NODE.has(topic))
    return endsTopic(topic, event) && !isElsewhere && (event.pod === null || event.node === last.node);
  if (!OF_A_POD.has(topic)) return endsTopic(topic, event);
  if (event.kind === 'pod-deleted' || event.kind === 'pod-evicted')
    return last.kind !== 'pod-rejected' && event.pod !== null && event.pod === last.pod && !isElsewhere;
  // What goes well for the holder does nothing for the pod that waits.
  const isOfHolder =
    (event.pod !== null && event.pod === last.otherPod) ||
    (event.node !== null && event.node === last.otherNode && event.node !== last.node);
  return endsTopic(topic, event) && !isOfHolder && !(event.kind === 'detach-started' && isElsewhere);
}

const OPENED_BY = group(
  Object.entries(TOPICS).flatMap(([topic, [opens]]) =>
    opens.map((kind: EventKind) => ({ topic: topic as Topic, kind })),
  ),
  ({ kind }) => kind,
);

/** A repeated Event ends a streak when it first occurs. `kubectl get events` does not say when that was, and failures repeat. */
function endingOf(last: ObservedEvent, end: ObservedEvent): ObservedEvent {
  const isUndated = end.timing === 'relative' && end.spanMs === 0 && end.error !== null;
  return isUndated ? last : { ...end, atMs: Math.max(firstMs(end), last.atMs) };
}

/** The kubelet waits two minutes before it gives up on a pod's volumes, or on a call to the node plugin. */
function leadOf({ kind, error }: ObservedEvent): number {
  const isTimeout = kind === 'mount-failed' && (error === 'timeout' || error === 'deadline-exceeded');
  return isTimeout || kind === 'pod-rejected' ? LONG_MS : 0;
}

function streaksOnTrack(track: readonly ObservedEvent[], horizon?: ObservedEvent): Streak[] {
  type Growing = {
    topic: Topic;
    first: ObservedEvent;
    last: ObservedEvent;
    events: ObservedEvent[];
    end: ObservedEvent | null;
  };
  const all: Growing[] = [];
  const open = new Map<string, Growing>();
  for (const event of track) {
    for (const [key, streak] of open) {
      if (!ends(streak.topic, streak.last, event)) continue;
      streak.end = event;
      open.delete(key);
    }
    for (const { topic } of OPENED_BY.get(kindOf(event)) ?? []) {
      const key = OF_A_NODE.has(topic) ? `${topic} ${event.node}` : topic;
      const streak = open.get(key) ?? { topic, first: event, last: event, events: [], end: null };
      if (!open.has(key)) all.push(streak);
      open.set(key, streak);
      streak.last = event;
      streak.events.push(event);
    }
  }
  // Lines that are about other things too would make the length depend on how much else was pasted.
  const latest = horizon ?? track.findLast((event) => event.volume !== null || event.pod !== null);
  return all.map((streak) => {
    const until =
      streak.end ??
      (latest && !isShared(streak.last) && latest.index > streak.last.index ? latest : streak.last);
    const seenMs =
      max(
        streak.events,
        (event) => leadOf(event) + lengthOf(event, streak.end ? endingOf(streak.last, streak.end) : until),
      ) ?? 0;
    return { ...streak, lastedMs: seenMs + (streak.end ? 0 : (until.ageMs ?? 0)) };
  });
}

/**
 * Timestamped streaks come last, and otherwise the order does not depend on that of the sources. Those that no line ends
 * last until `horizon`, if that is given.
 */
export function streaksOf(events: readonly ObservedEvent[], horizon?: ObservedEvent): Streak[] {
  const rank = ({ first }: Streak) => ['ordered', 'relative', 'exact'].indexOf(first.timing);
  return [...group(events, ({ track }) => track).values()]
    .map((track) => streaksOnTrack(track, horizon))
    .flatMap((streaks) => (streaks[0] ? [{ first: streaks[0], streaks }] : []))
    .sort((a, b) => rank(a.first) - rank(b.first) || (a.first.first.text < b.first.first.text ? -1 : 1))
    .flatMap(({ streaks }) => streaks);
}
