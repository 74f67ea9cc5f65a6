import type { BugNotes } from '../../library/types.ts';
import { RELEASES } from '../../versions/catalog.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import { CINDER_PROFILES, LIBRARY_PROFILES, PROFILE_NAMES } from '../../versions/presets.ts';
import {
  cloudOf,
  nearestProfiles,
  objectionTo,
  profileHas,
  profileOf,
  usesCsi,
  type VersionChoice,
} from '../../versions/profiles.ts';
import { distanceTo, minorOf } from '../../versions/releases.ts';
import { SWITCH_NAMES, SWITCHES } from '../../versions/switches.ts';
import type { StatedVersion, VersionHints } from '../observations.ts';
import { CLOUD_ADVICE } from './clouds.ts';

/** The stated versions that the wording allows. A report often names others that were tried, too. */
export function statedVersions({ stated, minMinor, maxMinor }: VersionHints) {
  return stated.filter(({ minor }) => minor !== null && distanceTo([minMinor, maxMinor], minor) === 0);
}

function releaseOf({ version }: StatedVersion): string {
  return version.split('.', 2).join('.');
}

function statedDriver({ stated }: VersionHints): string | undefined {
  return stated
    .filter(({ product }) => product === 'ebs-csi-driver')
    .map(releaseOf)
    .find((release) => RELEASES.driver.includes(release));
}

/** The presets of the versions that the text states, with its driver. */
function statedChoices(version: VersionHints): VersionChoice[] {
  const driver = statedDriver(version);
  const profiles = statedVersions(version).flatMap((stated) => {
    const own =
      stated.product === 'openshift' ? 'openshift' : /-eks-|\bEKS\b/.test(stated.text) ? 'eks' : 'k8s';
    const names = [`${own}-${releaseOf(stated)}`, `k8s-1.${stated.minor}`];
    return names.flatMap((name) => PROFILE_NAMES.filter((each) => each === name)).slice(0, 1);
  });
  return [...new Set(profiles)].map((profile) => {
    const choice = { profile, versions: { driver } };
    return driver && objectionTo(choice) === null ? choice : { profile };
  });
}

/** The versions to run a model of the logs on, the likeliest first. */
export function choicesFor(version: VersionHints, cloud: CloudTraits): VersionChoice[] {
  const fits = (choice: VersionChoice) =>
    cloudOf(choice) === cloud && (version.stack === null || (version.stack === 'csi') === usesCsi(choice));
  const stated = statedChoices(version).filter(fits);
  if (stated.length > 0) return stated;
  const minor = statedVersions(version)[0]?.minor ?? null;
  const profiles = [...LIBRARY_PROFILES, ...CINDER_PROFILES].filter((profile) => fits({ profile }));
  return nearestProfiles(profiles, [minor ?? version.minMinor, minor ?? version.maxMinor])
    .toReversed()
    .map((profile) => ({ profile }));
}

/** True if every version that may have written the logs has all of a bug's fix. A driver that is not stated may be any. */
export function isFixedIn({ fix }: BugNotes, version: VersionHints, cloud: CloudTraits): boolean {
  const switches = SWITCH_NAMES.filter((name) => fix?.kind === 'fix' && fix.switches[name]);
  if (!CLOUD_ADVICE[cloud.id].hasEveryRelease) {
    const stated = statedVersions(version).map(({ minor }) => minor ?? 0);
    const oldest = stated.length > 0 ? Math.min(...stated) : (version.minMinor ?? 0);
    const firsts = switches.map((name) => SWITCHES[name].since);
    return (
      firsts.length > 0 &&
      firsts.every((first) => first?.program === 'kubernetes' && minorOf(first.version) <= oldest)
    );
  }
  const presetsOf = (minor: number | null) =>
    PROFILE_NAMES.map((profile) => ({ profile })).filter(
      (choice) => cloudOf(choice) === cloud && profileOf(choice).versions.kubernetes === `1.${minor}`,
    );
  const stated = statedChoices(version);
  // A kubelet of OpenShift gives the version of its Kubernetes alone, and OpenShift 3 lacked some of that version's fixes.
  const forks = statedVersions(version)
    .flatMap(({ product, minor }) => (product === 'openshift' ? [] : presetsOf(minor)))
    .filter(({ profile }) => profile.startsWith('openshift-3'));
  const choices: readonly VersionChoice[] =
    stated.length > 0 ? [...stated, ...forks] : presetsOf(version.minMinor);
  const hasAll = (choice: VersionChoice) =>
    switches.every(
      (name) =>
        (SWITCHES[name].since?.program === 'kubernetes' || choice.versions) && profileHas(choice, name),
    );
  return switches.length > 0 && choices.length > 0 && choices.every(hasAll);
}
