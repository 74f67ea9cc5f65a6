import type { ActionDocument, FaultDocument, ScenarioDocument } from '../../../scenario/schema.ts';
import type { ListName } from '../changes/items.ts';

// These tables are typed by the schema, so a new verb, kind or field does not compile until it has words.

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type FieldName = KeysOf<NonNullable<ScenarioDocument[ListName]>[number]>;

interface FieldWords {
  readonly label: string;
  /** What leaving it out means. */
  readonly unset?: string;
  readonly help?: string;
}

export const FIELD_WORDS: Readonly<Record<FieldName, FieldWords>> = {
  name: { label: 'Name' },
  zone: { label: 'Zone', unset: 'the default' },
  attachLimit: { label: 'Attach limit', unset: 'the usual' },
  hypervisor: { label: 'Hypervisor', help: 'On nitro a disk is an NVMe device, found by its volume id.' },
  mountedDetach: {
    label: 'If detached while mounted',
    help: 'Which of the two happens on which hardware is not known.',
  },
  reclaimPolicy: { label: 'Reclaim policy', help: 'What happens to the disk once its claim is deleted.' },
  node: { label: 'Node', unset: 'any' },
  volume: { label: 'Volume', unset: 'any' },
  volumes: { label: 'Volumes' },
  pod: { label: 'Pod' },
  owner: { label: 'Owner', unset: 'none', help: 'An owner replaces the pod when it is deleted.' },
  do: { label: 'Action' },
  at: { label: 'At' },
  force: { label: 'Force' },
  kind: { label: 'Fault' },
  from: { label: 'From' },
  until: { label: 'Until', unset: 'for ever' },
  call: { label: 'Call', unset: 'every call' },
  lag: { label: 'Lag' },
  operation: { label: 'Operation' },
  takes: { label: 'Takes' },
  perSecond: { label: 'Calls a second' },
};

export const NOUNS: Readonly<Record<ListName, string>> = {
  nodes: 'node',
  volumes: 'volume',
  pods: 'pod',
  actions: 'action',
  faults: 'fault window',
};

export interface KindWords {
  readonly group: string;
  readonly title: string;
  readonly detail?: string;
}

const [PODS, VOLUMES, NODES, CONTROL] = ['Pods', 'Volumes', 'Nodes', 'Control plane'];
const CSI_ONLY = 'CSI only';

/** In the order of the menu. */
const VERBS: Readonly<Record<ActionDocument['do'], KindWords>> = {
  'create-pod': { group: PODS, title: 'Create pod' },
  'delete-pod': { group: PODS, title: 'Delete pod' },
  'delete-claim': { group: VOLUMES, title: 'Delete claim' },
  'delete-pv': { group: VOLUMES, title: 'Delete PV' },
  'aws-attach': { group: VOLUMES, title: 'Attach by hand', detail: 'in AWS' },
  'aws-detach': { group: VOLUMES, title: 'Detach by hand', detail: 'in AWS' },
  'delete-volume-attachment': { group: VOLUMES, title: 'Delete VolumeAttachment', detail: CSI_ONLY },
  'stop-controller': { group: CONTROL, title: 'Stop controller' },
  'start-controller': { group: CONTROL, title: 'Start controller' },
  'restart-attacher': { group: CONTROL, title: 'Restart attacher', detail: CSI_ONLY },
  'restart-driver': { group: CONTROL, title: 'Restart driver', detail: CSI_ONLY },
  'stop-kubelet': { group: NODES, title: 'Stop kubelet' },
  'start-kubelet': { group: NODES, title: 'Start kubelet' },
  'stop-instance': { group: NODES, title: 'Stop instance' },
  'start-instance': { group: NODES, title: 'Start instance' },
  'reboot-instance': { group: NODES, title: 'Reboot instance' },
  'terminate-instance': { group: NODES, title: 'Terminate instance' },
  'add-node': { group: NODES, title: 'Join a new node' },
  'delete-node': { group: NODES, title: 'Delete Node object' },
  'taint-out-of-service': { group: NODES, title: 'Taint as out of service' },
  'remove-taint': { group: NODES, title: 'Remove taints' },
};

const [CLOUD, GUEST] = ['In EC2', 'On a node'];

const FAULTS: Readonly<Record<FaultDocument['kind'], KindWords>> = {
  throttle: { group: CLOUD, title: 'Throttle', detail: 'EC2 refuses calls' },
  'stale-read': { group: CLOUD, title: 'Stale read', detail: 'EC2 answers from older state' },
  'lost-reply': { group: CLOUD, title: 'Lost reply', detail: 'EC2 acts, but is not heard' },
  'slow-cloud': { group: CLOUD, title: 'Slow cloud', detail: 'An attach or detach takes long' },
  'account-load': { group: CLOUD, title: 'Account load', detail: 'Others use up the request rate' },
  'unmount-fails': { group: GUEST, title: 'Unmount fails', detail: 'The mount stays' },
  'device-held': { group: GUEST, title: 'Device held', detail: 'Kept open after the unmount' },
  'udev-lag': { group: GUEST, title: 'udev lag', detail: 'Devices appear late' },
  'node-plugin-down': { group: GUEST, title: 'Node plugin down', detail: CSI_ONLY },
};

export const KIND_WORDS: Readonly<Record<string, KindWords | undefined>> = { ...VERBS, ...FAULTS };

export function kindTitle(kind: string): string {
  return KIND_WORDS[kind]?.title ?? kind;
}

export function isFaultKind(kind: string): kind is FaultDocument['kind'] {
  return kind in FAULTS;
}
