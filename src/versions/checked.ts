import recorded from './checked.json';
import { profileOf, usesCsi, type VersionChoice } from './profiles.ts';

/** The lab's recordings of one release of Kubernetes. */
export interface Tally {
  readonly release: string;
  readonly recorded: number;
  readonly agreeing: number;
  /** Otherwise the model's kubelet stood in. */
  readonly withKubelet: boolean;
}

const TALLIES: readonly Tally[] = recorded;
const NEVER_CHECKED = 'EC2, the driver and the sidecars were not checked.';

/** Says how far the model was held to real Kubernetes on these versions. */
export function checkedOn(choice: VersionChoice): string {
  const { kubernetes } = profileOf(choice).versions;
  const tally = TALLIES.find(({ release }) => release === kubernetes);
  if (!usesCsi(choice))
    return 'The in-tree code follows its source, and was not checked against real Kubernetes or EC2.';
  if (!tally) {
    const releases = TALLIES.map(({ release }) => release);
    return `Checked against real Kubernetes ${releases.slice(0, -1).join(', ')} and ${releases.at(-1)}, but not ${kubernetes}. ${NEVER_CHECKED}`;
  }
  const real = tally.withKubelet
    ? `real upstream Kubernetes ${kubernetes}`
    : `the real upstream control plane of ${kubernetes}, with no real kubelet`;
  return `Checked against ${real}: the model agrees with ${tally.agreeing} of ${tally.recorded} recordings. ${NEVER_CHECKED}`;
}
