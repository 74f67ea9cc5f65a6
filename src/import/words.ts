import type { LoggedError, EventKind } from '../model/log/meanings.ts';
import { shortDevice } from '../scenario/text.ts';
import type { Comparable } from './comparable.ts';
import type { Fact, Origin } from './observations.ts';
import { shortPath } from './short-path.ts';

/** For each kind, its label on the timeline, and a clause that tells of it. */
const KINDS: Readonly<Record<EventKind, readonly [label: string, clause: string]>> = {
  'attach-started': ['attach', 'an attach starts'],
  'attach-accepted': ['attach accepted', 'an attach is accepted'],
  'detach-accepted': ['detach accepted', 'a detach is accepted'],
  'attach-succeeded': ['attached', 'an attach succeeds'],
  'attach-failed': ['attach fails', 'an attach fails'],
  'detach-started': ['detach', 'a detach starts'],
  'detach-succeeded': ['detached', 'a detach is reported done'],
  'detach-failed': ['detach fails', 'a detach fails'],
  'force-detach': ['forced detach', 'the controller stops waiting for the unmount'],
  'multi-attach-blocked': ['Multi-Attach', 'the Multi-Attach guard holds an attach back'],
  'verify-attached-started': ['checks node status', 'the kubelet checks node status'],
  'verify-attached-succeeded': ['finds it in node status', 'the kubelet finds the volume in node status'],
  'verify-attached-failed': ['not in node status yet', 'the kubelet does not find the volume in node status'],
  'device-assigned': ['picks a device', 'a device name is picked'],
  'device-released': ['frees the name', 'a device name is freed'],
  'device-already-assigned': ['already has a device', 'EC2 lists the volume on the instance already'],
  'waiting-for-device': ['waits for the device', 'the kubelet looks for the device'],
  'device-found': ['finds the device', 'the kubelet finds the device'],
  'device-mounted': ['mounts the device', 'the kubelet mounts the device'],
  'mount-succeeded': ['mounted', 'a pod gets its mount'],
  'mount-failed': ['mount fails', 'a mount fails'],
  'unmount-started': ['unmount', 'an unmount starts'],
  'unmount-succeeded': ['unmounted', 'a pod’s mount is removed'],
  'unmount-failed': ['unmount fails', 'an unmount fails'],
  'device-unmounted': ['device unmounted', 'the kubelet unmounts the device'],
  'kubelet-forgot': ['forgets it', 'the kubelet forgets the volume'],
  'attach-wanted': ['wants to attach', 'the controller wants to attach'],
  'believed-attached': ['takes it for attached', 'the controller takes the volume for attached'],
  'detach-blocked': ['waits for the unmount', 'the controller waits for an unmount'],
  'safe-to-detach': ['safe to detach', 'the controller finds a detach safe'],
  'already-detached': ['nothing to detach', 'a detach finds nothing to do'],
  'attachment-polled': ['polls', 'EC2 is polled'],
  'describe-failed': ['lookup fails', 'a lookup of the volume in EC2 fails'],
  'sync-found-missing': ['sync finds it missing', 'the periodic sync does not find the volume on its node'],
  'node-status-written': ['writes node status', 'the controller writes node status'],
  'delete-started': ['delete', 'a delete starts'],
  'delete-succeeded': ['deleted', 'the disk is deleted'],
  'delete-failed': ['delete fails', 'a delete fails'],
  'claim-released': ['claim released', 'the claim is released'],
  'pv-phase': ['PV', 'the PV changes phase'],
  'claim-kept': ['claim kept', 'a deleted claim is kept for its pod'],
  'claim-freed': ['claim freed', 'a deleted claim is let go'],
  'claim-bound': ['claim bound', 'the claim is bound'],
  'claim-unready': ['claim unusable', 'a claim leads to no PV'],
  'consumer-awaited': ['waits for a pod', 'the claim waits for its first pod'],
  'provision-awaited': ['waits for a disk', 'the claim waits for the provisioner'],
  'provision-started': ['provisions', 'provisioning starts'],
  'provision-succeeded': ['provisioned', 'the claim gets its disk'],
  'provision-failed': ['provisioning fails', 'provisioning fails'],
  'resize-succeeded': ['resized', 'a resize succeeds'],
  'resize-failed': ['resize fails', 'a resize fails'],
  'ownership-slow': ['changes file owners', 'the kubelet is changing the owner of the files'],
  'unmount-awaited': ['still mounted', 'the kubelet’s wait for an unmount runs out'],
  'call-failed': ['call fails', 'a call of the driver fails'],
  'client-throttled': ['queues a request', 'a client holds back its own request to the API server'],
  'plugin-registered': ['plugin registers', 'the node plugin registers'],
  'plugin-deregistered': ['plugin goes', 'the node plugin goes'],
  'sidecar-disconnected': ['loses the driver', 'a sidecar loses the driver'],
  'pod-skipped': ['passes over the pod', 'the controller passes over the pod of a migrated volume'],
  'node-draining': ['drains', 'a node is cordoned or drained'],
  'detach-awaited': ['waits for detaches', 'a node’s removal waits for its volumes'],
  'spot-notice': ['spot notice', 'a spot instance gets its notice'],
  'node-shutdown': ['shuts down', 'a node shuts down'],
  'evictions-stopped': ['stops evicting', 'evictions stop, since no node is Ready'],
  'eviction-refused': ['eviction refused', 'a disruption budget refuses an eviction'],
  'schedule-failed': ['no node fits', 'the scheduler finds no node'],
  'pod-rejected': ['pod rejected', 'the kubelet fails a pod that has no slot'],
  throttled: ['throttled', 'EC2 throttles a call'],
  'node-not-ready': ['node NotReady', 'a node turns NotReady'],
  'node-ready': ['node Ready', 'a node turns Ready'],
  'node-deleted': ['node deleted', 'a Node object is deleted'],
  'instance-stopped': ['instance stopped', 'an instance is stopped'],
  'instance-terminated': ['instance terminated', 'an instance is terminated'],
  'pod-scheduled': ['pod scheduled', 'a pod is scheduled'],
  'pod-seen': ['sees a pod', 'the kubelet hears of a pod'],
  'pod-prepared': ['past its volumes', 'the kubelet gets past the pod’s volumes'],
  'pod-started': ['pod starts', 'a pod starts'],
  'pod-evicted': ['pod evicted', 'a pod is evicted'],
  'pod-deleted': ['pod deleted', 'a pod is deleted'],
  'controller-started': ['controller starts', 'the controller restarts'],
  'kubelet-started': ['kubelet starts', 'a kubelet restarts'],
  'kubelet-stopped': ['kubelet stops', 'a kubelet stops'],
  panic: ['panic, recovered', 'the controller recovers from a panic'],
};

const ERRORS: Readonly<Partial<Record<LoggedError, string>>> = {
  'device-in-use': 'device name in use',
  dangling: 'found attached',
  'still-attached': 'still attached',
  'still-in-use': 'still in use',
  'still-attaching': 'still attaching',
  'still-detached': 'not even attaching',
  'device-not-found': 'no such device',
  'empty-device-path': 'empty device path',
  'device-mismatch': 'wrong device',
  'node-not-found': 'no such node',
  'call-in-flight': 'another call is under way',
  'deadline-exceeded': 'deadline passed',
  'no-such-volume': 'no such volume',
  'no-such-server': 'no such server',
  'no-such-mapping': 'not on that server',
  'over-quota': 'over quota',
  'server-busy': 'server in no state for it',
  'mapped-here': 'on that server already',
  // Nova words this alike whether or not the holder is the server that was asked for.
  'mapped-elsewhere': 'attached already',
  'held-elsewhere': 'on another server',
  'wrong-status': 'wrong status',
  'too-many-disks': 'no slot',
  'no-reply': 'no reply',
  'not-listed': 'no attachment listed',
  'not-in-use': 'status not in-use',
  'wait-timeout': 'not done in time',
  'no-credentials': 'no credentials',
  RequestError: 'no reply',
  RequestCanceled: 'no reply in time',
  'not-found': 'not found',
  'no-device-name': 'no device name left',
  'no-csi-node': 'no node plugin',
  'plugin-down': 'no node plugin',
  'va-timeout': 'attacher too late',
  'va-missing': 'no VolumeAttachment',
  'va-being-deleted': 'detach under way',
  'pv-terminating': 'PV being deleted',
  'pv-deleted': 'no PV',
  'wrong-serial': 'another volume’s device',
  'device-open': 'device still open',
  'still-referenced': 'mounted elsewhere too',
  'no-slot': 'no slot',
  'other-zone': 'wrong zone',
  'claim-unbound': 'claim not bound',
  'claim-absent': 'no such claim',
  'claim-deleted': 'claim being deleted',
  'out-of-service': 'out-of-service taint',
};

/** By their `state`, the refusals that tell neither the call nor the caller. */
const REFUSALS: Readonly<Record<string, readonly [label: string, clause: string]>> = {
  locked: ['refused: server locked', 'Nova refuses a call, since the server is locked'],
  'over-quota': ['refused: over quota', 'OpenStack refuses a call, since it would exceed a quota'],
};

function refusalOf({ kind, state }: Comparable) {
  return kind === 'call-failed' && state ? REFUSALS[state] : undefined;
}

/** The error, unless it says no more than the kind does. */
export function notableError({ kind, error }: Comparable): LoggedError | null {
  const implied = kind === 'throttled' || kind === 'verify-attached-failed';
  return implied || error === 'other' || error === 'unmount-wait-expired' ? null : error;
}

function errorText(event: Comparable): string | null {
  const error = notableError(event);
  return error && (ERRORS[error] ?? error);
}

export function labelOf(event: Comparable): string {
  const { kind, state, device, call } = event;
  const [label] = KINDS[kind];
  if (kind === 'pv-phase' && state) return `PV ${state}`;
  if (kind === 'attachment-polled' && state) return `sees ${state}`;
  if (kind === 'throttled' && call) return `${call} throttled`;
  if (kind === 'device-assigned' && device) return `picks ${shortDevice(device)}`;
  if (kind === 'verify-attached-succeeded' && device) return `takes ${shortDevice(device)} from node status`;
  const error = errorText(event);
  return refusalOf(event)?.[0] ?? (error ? `${label}: ${error}` : label);
}

export function clauseOf(kind: EventKind): string {
  return KINDS[kind][1];
}

export function clauseWithError(event: Comparable): string {
  const error = errorText(event);
  return refusalOf(event)?.[1] ?? (error ? `${clauseOf(event.kind)} (${error})` : clauseOf(event.kind));
}

export function factLabel(fact: Fact): string {
  switch (fact.kind) {
    case 'pv':
      return `PV ${fact.deleting ? 'Terminating' : fact.phase}`;
    case 'pod':
      return `pod ${fact.phase}`;
    case 'node':
      return fact.ready ? 'node Ready' : 'node NotReady';
    case 'no-plugin':
      return 'CSINode without the driver';
    case 'claim':
      return fact.resizeError ? 'claim not resized' : `claim ${fact.phase}`;
    case 'volumes-attached':
      return 'in volumesAttached';
    case 'volumes-in-use':
      return 'in volumesInUse';
    case 'volume-attachment':
      return `VolumeAttachment ${fact.deleting ? 'being deleted' : fact.attached ? 'attached' : 'not attached'}`;
    case 'mount':
      return `${shortDevice(fact.device)} mounted`;
    case 'ec2-attachment':
      return `EC2 says ${fact.state}`;
  }
}

/** What Kubernetes and AWS allow in a name, with room for a suffix. Anything else is stray text, and stays out of a link. */
export function isValidName(name: string): boolean {
  return /^[a-z\d][a-z\d.-]{0,199}$/i.test(name);
}

/** `ip-10-0-1-5.ec2.internal` as `ip-10-0-1-5`. */
export function shortNode(node: string): string {
  return /^ip-[\d-]+(?=\.)/.exec(node)?.[0] ?? node;
}

/** Such as " on ip-10-0-1-5", or nothing if the node is not known. */
export function onNode(node: string | null | undefined, preposition = 'on'): string {
  return node ? ` ${preposition} ${shortNode(node)}` : '';
}

export function placeOf({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${shortPath(file)}:${line}`;
}

/** Records that were run together share a line, which is worth naming only once. */
export function distinctPlaces<Line extends Origin>(lines: readonly Line[]): Line[] {
  return lines.filter(
    (line, place) => lines.findIndex((other) => placeOf(other) === placeOf(line)) === place,
  );
}

export function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

export function volumeTitle(id: string | null): string {
  return id ?? 'Lines that name no volume';
}
