import recorded from './checked.json';

/** The lab's recordings of one release of Kubernetes. */
export interface Tally {
  readonly release: string;
  readonly recorded: number;
  readonly agreeing: number;
  /** Otherwise the model's kubelet stood in. */
  readonly withKubelet: boolean;
}

export const TALLIES: readonly Tally[] = recorded;
