import { chartOf, RELEASES, yearOf, type CsiVersions } from './catalog.ts';
import type { CloudId } from './clouds.ts';
import { minorInOpenShift, minorOf, type Program, type Versions } from './releases.ts';
import type { SwitchName } from './switches.ts';

export interface Profile {
  readonly title: string;
  readonly year: number;
  readonly versions: Versions;
  /** AWS, if none is named. `versions.driver` is a release of that cloud's driver. */
  readonly cloud?: CloudId;
  /** False only for what clusters run today. */
  readonly historical: boolean;
  /** Where a product build differs from the releases under it, as of the bug report that names it. */
  readonly departures?: Partial<Record<SwitchName, boolean>>;
  /** kubernetes#75213 was backported for the kubelet's operations only. */
  readonly kubeletBackoffPerOperation?: true;
  /** The OpenShift release whose operator sets the sidecars' flags. Without one, the driver's chart does. */
  readonly operator?: string;
  /** The programs whose release is our guess. */
  readonly assumed?: readonly Program[];
}

/** An in-tree profile that is switched over to CSI gets these too. */
const CSI_OF_2021 = chartOf('1.0');

/** These trees predate the change that made an unmount blank the kubelet's device path, so they keep it too. */
const BEFORE_BLANKING = { 'keep-device-path': true };

/** OpenShift 3.9 is the last such tree that was read. */
const LAST_MINOR_BEFORE_BLANKING = 9;

export const EARLY_CSI = { 'csi-migration-aws': true };
/** The preStop hook is set by the driver's chart, which OpenShift does not use. */
export const OF_OPERATOR = { ...EARLY_CSI, 'prestop-waits-for-va': false };

/** EKS's extended support and OpenShift's longest update support both reach back about this far. */
const OLDEST_MINOR_IN_USE = 29;

function profile(
  title: string,
  year: number,
  kubernetes: string,
  departures?: Profile['departures'],
  csi: CsiVersions = CSI_OF_2021,
): Profile {
  const historical = minorOf(kubernetes) < OLDEST_MINOR_IN_USE;
  return { title, year, versions: { kubernetes, ...csi }, historical, departures };
}

/** The builds on which the library's bugs were reported. */
const OF_REPORTS = {
  'openshift-3.3': profile('OpenShift 3.3', 2016, '1.3', BEFORE_BLANKING),
  'openshift-3.4': profile('OpenShift 3.4', 2016, '1.4', {
    ...BEFORE_BLANKING,
    'adc-event-recorder': false,
    'refresh-device-path': true,
  }),
  'openshift-3.5': profile('OpenShift 3.5', 2017, '1.5', {
    ...BEFORE_BLANKING,
    'pv-delete-backoff': true,
    'sequential-device-names': true,
    'keep-asow-while-mounting': true,
    'unmount-terminated-pods': true,
  }),
  // The installer turned the sync off on AWS: openshift/openshift-ansible#5387.
  'openshift-3.9': profile('OpenShift 3.9', 2018, '1.9', { ...BEFORE_BLANKING, 'attachment-sync': false }),
  'openshift-4.1': { ...profile('OpenShift 4.1', 2019, '1.13'), kubeletBackoffPerOperation: true },
  'k8s-1.22': profile('Kubernetes 1.22', 2021, '1.22'),
  'csi-2019': profile('CSI 2019', 2019, '1.14', EARLY_CSI, chartOf('0.4')),
  'csi-2021': profile('CSI 2021', 2021, '1.21', EARLY_CSI),
  'csi-2026': profile('CSI 2026', 2026, '1.37', {}, chartOf('1.64')),
} satisfies Record<string, Profile>;

function onOpenStack(own: Profile, title: string): Profile {
  return { ...own, title, cloud: 'openstack' };
}

/** The sidecars are those in the driver's manifests at v1.16.0 and v1.36.0. */
const OF_CINDER = {
  'cinder-openshift-3.3': onOpenStack(OF_REPORTS['openshift-3.3'], 'Cinder, OpenShift 3.3'),
  'cinder-openshift-3.5': onOpenStack(OF_REPORTS['openshift-3.5'], 'Cinder, OpenShift 3.5'),
  'cinder-csi-2019': onOpenStack(
    profile('', 2019, '1.16', EARLY_CSI, { driver: '1.16', attacher: '1.2.1', provisioner: '1.3' }),
    'Cinder CSI 2019',
  ),
  'cinder-csi-2026': onOpenStack(
    profile('', 2026, '1.36', {}, { driver: '1.36', attacher: '4.10', provisioner: '5.3' }),
    'Cinder CSI 2026',
  ),
} satisfies Record<string, Profile>;

/** From 1.23, where CSI took over: the newest driver when that Kubernetes came out. */
// prettier-ignore
const DRIVER_OF_THE_DAY: Readonly<Record<string, string>> = {
  '1.23': '1.5', '1.24': '1.6', '1.25': '1.11', '1.26': '1.13', '1.27': '1.17', '1.28': '1.22', '1.29': '1.25',
  '1.30': '1.29', '1.31': '1.33', '1.32': '1.38', '1.33': '1.42', '1.34': '1.48', '1.35': '1.54', '1.36': '1.59',
  '1.37': '1.64',
};

/** The newest driver in the month in which EKS offered that Kubernetes, where the user guide gives the month. */
// prettier-ignore
const DRIVER_ON_EKS: Readonly<Record<string, string>> = {
  ...DRIVER_OF_THE_DAY,
  '1.24': '1.13', '1.25': '1.16', '1.26': '1.18', '1.27': '1.19', '1.28': '1.23', '1.29': '1.27', '1.30': '1.31',
  '1.31': '1.35',
};

/** The heads of the `release-4.x` branches of OpenShift's forks: driver, attacher, provisioner. 4.22's attacher is not known. */
const OPENSHIFT: Readonly<Record<string, readonly [string, string | null, string]>> = {
  '4.6': ['0.6', '3.0', '2.0'],
  '4.7': ['0.8', '3.1', '2.1'],
  '4.8': ['1.4', '3.2', '2.2'],
  '4.9': ['1.4', '3.3', '3.0'],
  '4.10': ['1.5', '3.4', '3.1'],
  '4.11': ['1.5', '3.5', '3.2'],
  '4.12': ['1.11', '4.0', '3.3'],
  '4.13': ['1.15', '4.1', '3.4'],
  '4.14': ['1.18', '4.3', '3.5'],
  '4.15': ['1.25', '4.4', '3.6'],
  '4.16': ['1.26', '4.5', '4.0'],
  '4.17': ['1.32', '4.6', '5.0'],
  '4.18': ['1.34', '4.7', '5.1'],
  '4.19': ['1.39', '4.8', '5.2'],
  '4.20': ['1.45', '4.9', '5.3'],
  '4.21': ['1.48', '4.10', '6.0'],
  '4.22': ['1.48', null, '6.2'],
};

function withDriver(product: string, kubernetes: string, driver: string | undefined): Profile {
  const named = [`${product} ${kubernetes}`, yearOf(minorOf(kubernetes)), kubernetes] as const;
  if (driver) return { ...profile(...named, {}, chartOf(driver)), assumed: ['driver'] };
  return profile(...named, minorOf(kubernetes) <= LAST_MINOR_BEFORE_BLANKING ? BEFORE_BLANKING : undefined);
}

export function upstreamProfile(kubernetes: string): Profile {
  return withDriver('Kubernetes', kubernetes, DRIVER_OF_THE_DAY[kubernetes]);
}

const OPENSHIFT_PROFILES = Object.entries(OPENSHIFT).map(([release, [driver, attacher, provisioner]]) => {
  const minor = minorInOpenShift(release);
  const csi = { driver, attacher: attacher ?? '4.10', provisioner };
  // An OpenShift release follows its Kubernetes by about as long as the next Kubernetes does.
  const own = profile(`OpenShift ${release}`, yearOf(minor + 1), `1.${minor}`, OF_OPERATOR, csi);
  const assumed = attacher === null ? (['attacher'] as const) : undefined;
  return [`openshift-${release}`, { ...own, operator: release, assumed }] as const;
});

type LibraryProfile = keyof typeof OF_REPORTS;
export type ProfileName =
  LibraryProfile | keyof typeof OF_CINDER | `${'eks-1' | 'openshift-4' | 'k8s-1'}.${number}`;

/** The presets. Their names are public, and a name never changes meaning. */
export const PRESETS: ReadonlyMap<ProfileName, Profile> = new Map(
  Object.entries({
    ...Object.fromEntries([
      ...Object.entries(DRIVER_ON_EKS).map(([each, driver]) => [
        `eks-${each}`,
        withDriver('EKS', each, driver),
      ]),
      ...OPENSHIFT_PROFILES,
      ...RELEASES.kubernetes.map((each) => [`k8s-${each}`, upstreamProfile(each)]),
    ]),
    ...OF_REPORTS,
    ...OF_CINDER,
  }) as [ProfileName, Profile][],
);

export const PROFILE_NAMES = [...PRESETS.keys()];

/** The AWS profiles that the library's entries are written for, and pinned on. */
export const LIBRARY_PROFILES = Object.keys(OF_REPORTS) as LibraryProfile[];

export const CINDER_PROFILES = Object.keys(OF_CINDER) as ProfileName[];
