import type { ActorKind } from '../../engine/actor-kind.ts';
import type { Address } from '../../engine/outputs.ts';
import { to } from '../../model/addresses.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { Cluster } from '../../model/wiring.ts';
import { spelledOut } from './words.ts';

export interface MachineTitle {
  readonly component: string;
  readonly title: string;
  /** True if it mostly passes things on, so that another actor of the same event usually tells more. */
  readonly plumbing: boolean;
}

type Row = readonly [address: { readonly kind: string }, title: string, plumbing?: 'plumbing'];

const COMPONENTS: Readonly<Record<string, readonly Row[]>> = {
  AWS: [
    [to.volume, 'EBS volume'],
    [to.instance, 'EC2 instance'],
    [to.ec2, 'EC2 API'],
  ],
  'Attach/detach controller': [
    [to.reconciler, 'Reconciler'],
    [to.desiredState, 'Desired state'],
    [to.asowEntry, 'Actual state (ASOW) entry'],
    [to.controllerSlot, 'Controller operation slot', 'plumbing'],
    [to.csiOperation, 'CSI attach or detach operation'],
    [to.vaInformer, 'VolumeAttachment informer', 'plumbing'],
    [to.statusUpdater, 'Node status updater'],
    [to.nodeInformer, 'Node informer', 'plumbing'],
    [to.sync, 'Attachment sync timer'],
    [to.nodeSync, 'Attachment sync of a node'],
  ],
  'AWS provider': [
    [to.attachDisk, 'Attach operation'],
    [to.detachDisk, 'Detach operation'],
    [to.deleteDisk, 'Delete operation'],
    [to.attachmentPoll, 'Attachment poll'],
    [to.deviceNames, 'Device name allocator', 'plumbing'],
    [to.sdk, 'AWS SDK call', 'plumbing'],
  ],
  'CSI sidecars': [
    [to.attacher, 'External attacher'],
    [to.provisioner, 'External provisioner'],
    [to.sidecars, 'CSI controller pod'],
  ],
  'EBS CSI driver': [
    [to.driverPublish, 'ControllerPublishVolume'],
    [to.driverUnpublish, 'ControllerUnpublishVolume'],
    [to.driverDelete, 'DeleteVolume'],
    [to.driverWaiter, 'Attachment waiter'],
    [to.driverDeviceNames, 'Device name reservations', 'plumbing'],
    [to.driverSdk, 'Driver’s AWS SDK call', 'plumbing'],
    [to.nodePlugin, 'Node plugin'],
  ],
  'Other controllers': [
    [to.manager, 'Controller manager process'],
    [to.reclaim, 'PV reclaim'],
    [to.claimInformer, 'Claim informer and protection'],
    [to.nodeLifecycle, 'Node lifecycle'],
    [to.zoneStates, 'Zone states', 'plumbing'],
    [to.evictionQueue, 'Eviction queue of a zone'],
    [to.podLifecycle, 'Pod eviction and clean-up', 'plumbing'],
    [to.scheduler, 'Scheduler', 'plumbing'],
  ],
  'API server': [
    [to.pod, 'Pod object'],
    [to.nodeObject, 'Node object'],
    [to.volumeAttachment, 'VolumeAttachment object'],
    [to.claim, 'Claim and PV objects'],
  ],
  Node: [
    [to.mountOperation, 'Mount operation'],
    [to.volumeManager, 'Volume manager'],
    [to.kubeletSlot, 'Kubelet operation slot', 'plumbing'],
    [to.podWorker, 'Pod worker'],
    [to.nodeStatus, 'Kubelet status update'],
    [to.kubelet, 'Kubelet start-up'],
    [to.host, 'Host'],
    [to.device, 'Block device'],
  ],
  Scenario: [[to.fault, 'Fault window']],
};

const TITLES = new Map<string, MachineTitle>(
  Object.entries(COMPONENTS).flatMap(([component, rows]) =>
    rows.map(([{ kind }, title, plumbing]) => [kind, { component, title, plumbing: plumbing !== undefined }]),
  ),
);

/** A machine that is not listed above goes by its own name. */
export function titleOf(kind: string): MachineTitle {
  const title = spelledOut(kind).replace(/^./, (first) => first.toUpperCase());
  return TITLES.get(kind) ?? { component: 'Other', title, plumbing: false };
}

export function byComponent(kinds: readonly ActorKind<Cluster>[]): { component: string; kinds: string[] }[] {
  const names = kinds.map(({ name }) => name);
  const ordered = [...new Set([...TITLES.keys(), ...names])].filter((name) => names.includes(name));
  return [...new Set(ordered.map((name) => titleOf(name).component))].map((component) => ({
    component,
    kinds: ordered.filter((name) => titleOf(name).component === component),
  }));
}

/** A UID is a pod's name, with a number for each later life of that name. */
export function readableName(name: string): string {
  const pod = podName(name);
  return pod === name ? name : `${pod} (life ${name.slice(pod.length + 1)})`;
}

/** Tells an actor from the others of its kind. */
export function subjectOf({ kind, names }: Address): string {
  const [first = '', ...rest] = names;
  if (kind === to.fault.kind) return `fault ${Number(first) + 1}`;
  const isCall = kind === to.sdk.kind || kind === to.driverSdk.kind;
  return (isCall ? [titleOf(first).title, ...rest] : names).map(readableName).join(' · ');
}
