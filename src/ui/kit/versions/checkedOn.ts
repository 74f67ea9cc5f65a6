import { inWords } from '../../../scenario/text.ts';
import { TALLIES } from '../../../versions/checked.ts';
import { cloudOf, profileOf, usesCsi, type VersionChoice } from '../../../versions/profiles.ts';

const NEVER_CHECKED = 'EC2, the driver and the sidecars were not checked.';

/** Says how far the model was held to real Kubernetes on these versions. */
export function checkedOn(choice: VersionChoice): string {
  const { assumes } = cloudOf(choice);
  if (assumes) return assumes;
  const { kubernetes } = profileOf(choice).versions;
  const tally = TALLIES.find(({ release }) => release === kubernetes);
  if (!usesCsi(choice))
    return 'The in-tree code follows its source, and was not checked against real Kubernetes or EC2.';
  if (!tally) {
    const releases = TALLIES.map(({ release }) => release);
    return `Checked against real Kubernetes ${inWords(releases, Infinity)}, but not ${kubernetes}. ${NEVER_CHECKED}`;
  }
  const real = tally.withKubelet
    ? `real upstream Kubernetes ${kubernetes}`
    : `the real upstream control plane of ${kubernetes}, with no real kubelet`;
  return `Checked against ${real}: the model agrees with ${tally.agreeing} of ${tally.recorded} recordings. ${NEVER_CHECKED}`;
}
