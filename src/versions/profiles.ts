import {
  distanceTo,
  isAmong,
  isOlder,
  minorOf,
  releaseName,
  since,
  type MinorRange,
  type Versions,
} from './releases.ts';
import { SWITCHES, type SwitchName } from './switches.ts';

export interface Profile {
  readonly title: string;
  readonly year: number;
  readonly versions: Versions;
  /** False only for what clusters run today. */
  readonly historical: boolean;
  /** Where a product build differs from the releases under it, as of the bug report that names it. */
  readonly departures?: Partial<Record<SwitchName, boolean>>;
  /** kubernetes#75213 was backported for the kubelet's operations only. */
  readonly kubeletBackoffPerOperation?: true;
}

/** An in-tree profile that is switched over to CSI gets these too. */
const CSI_OF_2021 = { attacher: '3.1', driver: '1.0', provisioner: '2.1' };

/** These trees predate the change that made an unmount blank the kubelet's device path, so they keep it too. */
const BEFORE_BLANKING = { 'keep-device-path': true };

const EARLY_CSI = { 'csi-migration-aws': true };

function past(
  title: string,
  year: number,
  kubernetes: string,
  departures?: Profile['departures'],
  csi = CSI_OF_2021,
): Profile {
  return { title, year, versions: { kubernetes, ...csi }, historical: true, departures };
}

/** The presets. Their names are public, and a name never changes meaning. */
const PRESETS = {
  'openshift-3.3': past('OpenShift 3.3', 2016, '1.3', BEFORE_BLANKING),
  'openshift-3.4': past('OpenShift 3.4', 2016, '1.4', {
    ...BEFORE_BLANKING,
    'adc-event-recorder': false,
    'refresh-device-path': true,
  }),
  'openshift-3.5': past('OpenShift 3.5', 2017, '1.5', {
    ...BEFORE_BLANKING,
    'pv-delete-backoff': true,
    'sequential-device-names': true,
    'keep-asow-while-mounting': true,
    'unmount-terminated-pods': true,
  }),
  // The installer turned the sync off on AWS: openshift/openshift-ansible#5387.
  'openshift-3.9': past('OpenShift 3.9', 2018, '1.9', { ...BEFORE_BLANKING, 'attachment-sync': false }),
  'openshift-4.1': { ...past('OpenShift 4.1', 2019, '1.13'), kubeletBackoffPerOperation: true },
  'k8s-1.22': past('Kubernetes 1.22', 2021, '1.22'),
  'csi-2019': past('CSI 2019', 2019, '1.14', EARLY_CSI, {
    attacher: '1.2.0',
    driver: '0.4',
    provisioner: '1.3',
  }),
  'csi-2021': past('CSI 2021', 2021, '1.21', EARLY_CSI),
  'csi-2026': {
    ...past('CSI 2026', 2026, '1.37', {}, { attacher: '4.12', driver: '1.64', provisioner: '6.3' }),
    historical: false,
  },
} satisfies Record<string, Profile>;

export type ProfileName = keyof typeof PRESETS;
export const PROFILES: Readonly<Record<ProfileName, Profile>> = PRESETS;
export const PROFILE_NAMES = Object.keys(PROFILES).filter((name): name is ProfileName => name in PROFILES);

export function profileHas(profile: ProfileName, name: SwitchName): boolean {
  const { versions, departures } = PROFILES[profile];
  const release = SWITCHES[name].since;
  return (
    departures?.[name] ?? (release !== null && isAmong(versions, since(release.version, release.program)))
  );
}

/** Otherwise it runs the in-tree EBS code, which left Kubernetes in 1.27. */
export function usesCsi(profile: ProfileName): boolean {
  return profileHas(profile, 'csi-migration-aws');
}

/** Such as "Kubernetes 1.13". */
export function kubernetesOf(profile: ProfileName): string {
  return releaseName({ program: 'kubernetes', version: PROFILES[profile].versions.kubernetes });
}

export function isOlderProfile(profile: ProfileName, other: ProfileName): boolean {
  return isOlder(PROFILES[profile].versions.kubernetes, PROFILES[other].versions.kubernetes);
}

/** Those of `profiles` whose Kubernetes is nearest to a range. */
export function nearestProfiles(profiles: readonly ProfileName[], range: MinorRange): ProfileName[] {
  const distance = (name: ProfileName) => distanceTo(range, minorOf(PROFILES[name].versions.kubernetes));
  return profiles.filter((name) => distance(name) === Math.min(...profiles.map(distance)));
}
