import type { Verb } from './actions.ts';
import type { ScenarioDocument } from './schema.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

export type FieldName = KeysOf<
  NonNullable<ScenarioDocument['nodes' | 'volumes' | 'workloads' | 'pods' | 'actions' | 'faults']>[number]
>;

interface FieldWords {
  readonly label: string;
  /** What leaving it out means. */
  readonly unset?: string;
  readonly help?: string;
  /** What each of its keywords means. */
  readonly meanings?: Readonly<Record<string, string>>;
  /** A form keeps it folded away until it is set. */
  readonly isRare?: true;
}

export const FIELD_WORDS: Readonly<Record<FieldName, FieldWords>> = {
  name: { label: 'Name' },
  zone: { label: 'Zone', unset: 'the default' },
  attachLimit: { label: 'Attach limit', unset: 'the usual' },
  advertisedLimit: {
    label: 'Advertised limit',
    unset: 'the true one',
    help: 'What the scheduler is told, if that is another number. CSI only.',
    isRare: true,
  },
  overLimit: {
    label: 'Over the limit',
    unset: 'refused',
    help: 'What becomes of an attach for which there is no slot.',
    meanings: { refused: 'EC2 answers with an error', hangs: 'The attach never finishes' },
    isRare: true,
  },
  startupTaint: {
    label: 'Start-up taint',
    help: 'A new node takes no pods until its CSI node plugin has started.',
    isRare: true,
  },
  gracefulShutdown: {
    label: 'Graceful shutdown',
    help: 'The kubelet stops its pods before any stop, reboot or termination.',
    isRare: true,
  },
  migrated: { label: 'Migrated', help: 'An in-tree PV that goes through CSI.', isRare: true },
  bindingMode: {
    label: 'Binding mode',
    help: 'Immediate picks a zone without regard to the pod.',
    meanings: { WaitForFirstConsumer: 'Once a pod has a node', Immediate: 'At once' },
  },
  strategy: {
    label: 'Strategy',
    help: 'Of a Deployment. A StatefulSet replaces one pod at a time.',
    meanings: { RollingUpdate: 'A new pod starts first', Recreate: 'The old pods go first' },
  },
  disruptionBudget: {
    label: 'Disruption budget',
    unset: 'none',
    help: 'How many pods a drain may have down at once.',
  },
  workload: {
    label: 'Workload',
    unset: 'its own',
    help: 'The pods of one workload share an owner, a budget and a rollout.',
  },
  gracePeriod: {
    label: 'Grace period',
    unset: 'the usual',
    help: 'How long it is given to stop.',
    isRare: true,
  },
  stopTakes: {
    label: 'Time to stop',
    unset: 'the usual',
    help: 'How long it needs. It is killed if its grace period ends first.',
    isRare: true,
  },
  object: {
    label: 'Object',
    meanings: {
      'volume-attachment': 'Of a volume on a node',
      pv: 'The PersistentVolume',
      claim: 'The PersistentVolumeClaim',
      node: 'Karpenter’s finalizer',
    },
  },
  step: {
    label: 'Slow step',
    unset: 'ownership',
    meanings: { ownership: 'The fsGroup walk', stage: 'A format or a check of the file system' },
  },
  in: {
    label: 'Mounted in',
    meanings: { host: 'The kubelet can see it', container: 'The kubelet cannot see it' },
  },
  hypervisor: { label: 'Hypervisor', help: 'On nitro a disk is an NVMe device, found by its volume id.' },
  mountedDetach: {
    label: 'If detached while mounted',
    help: 'Which of these happens on which hardware is not known.',
    meanings: {
      'stays-busy': 'The guest does not let go',
      'pulled-from-guest': 'The disk is taken away',
      'leaves-stale-line': 'The mount table keeps its line',
    },
    isRare: true,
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

/** Where a field means something else in one action. */
export const FIELD_WORDS_IN: Readonly<Record<string, Partial<Record<FieldName, FieldWords>>>> = {
  rollout: { workload: { label: 'Workload' } },
  'create-claim': {
    volume: { label: 'Name', help: 'Of the claim, its PV and its disk.' },
    zone: { label: 'Zone', unset: 'any', help: 'The only zone that its StorageClass allows.' },
  },
} satisfies Partial<Record<Verb, unknown>>;
