import type { ScenarioDocument } from './schema.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

export type FieldName = KeysOf<
  NonNullable<ScenarioDocument['nodes' | 'volumes' | 'pods' | 'actions' | 'faults']>[number]
>;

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
