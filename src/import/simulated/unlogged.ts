import type { Frame } from '../../judge/history/history.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import type { EventKind, Speaker } from '../../model/log/meanings.ts';
import { notesOf, type TraceEvent } from '../../model/trace.ts';
import type { Comparable } from '../comparable.ts';

// A real cluster logs more than the simulator writes: other controllers, CloudTrail, higher verbosities.

const BY_EVENT: ReadonlyMap<string, readonly [EventKind, Speaker]> = new Map([
  ['user/create-pod', ['pod-scheduled', 'scheduler']],
  ['api/schedule', ['pod-scheduled', 'scheduler']],
  ['user/delete-pod', ['pod-deleted', 'node-controller']],
  ['controller/force-delete', ['pod-deleted', 'node-controller']],
  ['controller/evict', ['pod-evicted', 'node-controller']],
  ['api/node-not-ready', ['node-not-ready', 'node-controller']],
  ['api/delete-node', ['node-deleted', 'node-controller']],
  ['api/release-claim', ['claim-released', 'pv-controller']],
  ['user/start-controller', ['controller-started', 'controller']],
  ['user/stop-kubelet', ['kubelet-stopped', 'kubelet']],
  ['user/start-kubelet', ['kubelet-started', 'kubelet']],
  ['kubelet/containers-started', ['pod-started', 'kubelet']],
  ['ec2/instance-stopped', ['instance-stopped', 'ec2']],
  ['ec2/instance-terminated', ['instance-terminated', 'ec2']],
  ['nova/instance-stopped', ['instance-stopped', 'ec2']],
  ['nova/instance-terminated', ['instance-terminated', 'ec2']],
]);

const UNNAMED = { volume: null, node: null, pod: null, otherNode: null };
const NO_DETAILS = { device: null, error: null, state: null, call: null };

function eventOf(kind: EventKind, component: Speaker, atMs: number, rest: Partial<Comparable>): Comparable {
  return { ...UNNAMED, ...NO_DETAILS, kind, component, atMs, timing: 'exact', count: 1, spanMs: 0, ...rest };
}

function fromEvent(event: TraceEvent): Comparable[] {
  const { atMs, route } = event;
  const { actor, kind, volume = null, node = null, pod = null, call = null } = route.about;
  const named = BY_EVENT.get(`${actor}/${kind}`);
  const noted = notesOf(event).flatMap((note) => {
    if (note.kind === 'cloud-served' && note.throttled) return eventOf('throttled', 'ec2', atMs, { call });
    if (note.kind === 'touched')
      return eventOf('believed-attached', 'controller', atMs, { volume: note.volume, node: note.node });
    if (note.kind === 'awaiting-unmount')
      return eventOf('detach-blocked', 'controller', atMs, { volume: note.volume, node: note.node });
    if (note.kind !== 'kubelet-finished' || note.error === null || !note.operation.startsWith('unmount'))
      return [];
    return eventOf('unmount-failed', 'kubelet', atMs, { volume: note.volume, node: note.node });
  });
  return named ? [eventOf(...named, atMs, { volume, node, pod }), ...noted] : noted;
}

/** A state that lasts less than this may well pass between two looks. */
const NOTICEABLE_MS = 30_000;

function fromFrames(frames: readonly Frame[]): Comparable[] {
  return frames.flatMap((frame, index) => {
    const { volume, atMs, phase, cloud, nodes, desired } = frame;
    const before = frames[index - 1];
    const found: Comparable[] = [];
    if (before && phase !== before.phase && phase !== 'gone')
      found.push(eventOf('pv-phase', 'pv-controller', atMs, { volume, state: phase }));
    if (cloud.attachment?.state === 'busy' && before?.cloud.attachment?.state !== 'busy')
      found.push(eventOf('attachment-polled', 'controller', atMs, { volume, state: 'busy' }));
    if ((frames[index + 1]?.atMs ?? Infinity) - atMs >= NOTICEABLE_MS) {
      for (const { node, asow } of nodes) {
        if (asow?.confirmed && desired.some((pod) => pod.node !== node))
          found.push(eventOf('believed-attached', 'controller', atMs, { volume, node }));
      }
    }
    return found;
  });
}

/** What happens in a run that real logs could show, whether or not the simulator writes a line for it. */
export function unloggedEvents({ trace, history }: RunRecord): Comparable[] {
  return [...trace.events.flatMap(fromEvent), ...[...history.frames.values()].flatMap(fromFrames)];
}
