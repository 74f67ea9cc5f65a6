import type { EventKind } from '../model/log/meanings.ts';
import type { Fact, ObservedEvent, Origin } from './observations.ts';
import { isUuid } from './read/messages/openstack.ts';

/** An event without its place in a log, so that the model's runs can be put in the same terms. */
export type Comparable = Pick<
  ObservedEvent,
  | 'kind'
  | 'atMs'
  | 'timing'
  | 'component'
  | 'volume'
  | 'node'
  | 'pod'
  | 'device'
  | 'error'
  | 'otherNode'
  | 'state'
  | 'call'
  | 'count'
  | 'spanMs'
>;

/** A line of the user's logs, with the id of its mark on the timeline. */
export interface Citation extends Origin {
  readonly id: string;
}

export function cite(item: ObservedEvent | Fact): Citation {
  const { source, file, line, text } = item;
  const id =
    'index' in item
      ? `event ${item.index}`
      : `${item.kind} ${source}:${line} ${'pod' in item ? item.pod : ''}`;
  return { id, source, file, line, text };
}

/** When an event first occurred. The `atMs` of a repeated Kubernetes Event is that of its last occurrence. */
export function firstMs({ atMs, spanMs }: Comparable): number {
  return atMs - spanMs;
}

/** From the first occurrence of one event to the last of another, or the other's own span if the two have no common clock. */
export function lengthOf(first: Comparable, last: Comparable): number {
  const comparable = first.timing === last.timing && first.timing !== 'ordered';
  return comparable ? last.atMs - firstMs(first) : last.spanMs;
}

const SETBACKS: ReadonlySet<EventKind> = new Set([
  'attach-failed',
  'detach-failed',
  'mount-failed',
  'unmount-failed',
  'delete-failed',
  'describe-failed',
  'provision-failed',
  'resize-failed',
  'schedule-failed',
  'call-failed',
  'claim-unready',
  'pod-rejected',
  'pod-skipped',
  'ownership-slow',
  'unmount-awaited',
  'client-throttled',
  'sidecar-disconnected',
  'plugin-deregistered',
  'force-detach',
  'multi-attach-blocked',
  'sync-found-missing',
  'throttled',
  'panic',
  'node-not-ready',
  'node-deleted',
  'kubelet-stopped',
  'instance-stopped',
  'instance-terminated',
]);

/** A failure or other trouble. The kubelet's check of node status is left out: it fails a few times for every pod. */
export function isSetback({ kind, state }: Comparable): boolean {
  return SETBACKS.has(kind) || (kind === 'pv-phase' && state === 'Failed') || state === 'busy';
}

/** An operation that has succeeded. CloudTrail shows no more of an attach than that it was accepted. */
export function isSuccess({ kind, component }: Comparable): boolean {
  return (
    /^(?:(?:attach|detach|mount|delete|provision|resize)-succeeded|pod-(?:prepared|started))$/.test(kind) ||
    (kind === 'attach-started' && component === 'ec2')
  );
}

export function isFailedSnapshot(fact: Fact): boolean {
  if (fact.kind === 'volume-attachment') return fact.error !== null;
  if (fact.kind === 'ec2-attachment') return fact.state === 'busy';
  if (fact.kind === 'pod') return fact.refusal !== undefined;
  if (fact.kind === 'claim') return fact.resizeError !== undefined || fact.phase === 'Lost';
  if (fact.kind === 'node') return !fact.ready;
  return fact.kind === 'pv' && fact.phase === 'Failed';
}

/** A name and an instance id that nothing has joined may still be one machine. */
export function areDifferentNodes(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a !== b && isInstanceId(a) === isInstanceId(b);
}

export function isInstanceId(node: string): boolean {
  return /^i-[^.]+$/.test(node) || isUuid(node);
}

/** The cloud, or a check before the call, finds the volume attached already. */
export function meansHeld(error: Comparable['error'] | undefined): boolean {
  return (
    error === 'VolumeInUse' ||
    error === 'dangling' ||
    error === 'held-elsewhere' ||
    error === 'mapped-elsewhere'
  );
}

/** Nova refuses for the state of the server, whatever that of the volume is. */
export function isAboutServer({ error }: { readonly error?: Comparable['error'] }): boolean {
  return error === 'server-busy' || error === 'no-such-server';
}

/** `/dev/sdba`, `/dev/xvdba` and `ba` are one device to EC2. Null for a path that EC2 does not choose. */
function deviceLetters(path: string | null): string | null {
  return /^(?:\/dev\/)?(?:xvd|sd)([a-z]{1,2})$/.exec(path ?? '')?.[1] ?? null;
}

/** True only if EC2 chose both paths, and they name two devices. */
export function areDifferentDevices(a: string | null, b: string | null): boolean {
  const [first, second] = [deviceLetters(a), deviceLetters(b)];
  return first !== null && second !== null && first !== second;
}

/** Any other state, such as Cinder's `error` or `extending`, is a failure or a change that may be stuck. */
const SETTLED = /^(?:attached|detached|in-use)$/;

/** A snapshot of a volume that cannot pass for well, even if it shows no cause. */
export function isUnsettled(fact: Fact): boolean {
  return (
    (fact.kind === 'ec2-attachment' && !SETTLED.test(fact.state)) ||
    (fact.kind !== 'pod' && isFailedSnapshot(fact))
  );
}
