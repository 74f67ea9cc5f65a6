export const PROFILE_NAMES = [
  'openshift-3.3',
  'openshift-3.4',
  'openshift-3.5',
  'openshift-3.9',
  'openshift-4.1',
  'k8s-1.22',
  'csi-2019',
  'csi-2021',
  'csi-2026',
] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export type CsiVersions = Readonly<Record<'attacher' | 'driver' | 'provisioner', string>>;

export interface ProfileInfo {
  readonly title: string;
  /** The N of the Kubernetes 1.N that it is built on. */
  readonly minor: number;
  readonly year: number;
  /** False only for what clusters run today. */
  readonly historical: boolean;
  /** The versions of the CSI components. Without them it runs the in-tree EBS code, which left Kubernetes in 1.27. */
  readonly csi?: CsiVersions;
}

export const PROFILES: Readonly<Record<ProfileName, ProfileInfo>> = {
  'openshift-3.3': { title: 'OpenShift 3.3', minor: 3, year: 2016, historical: true },
  'openshift-3.4': { title: 'OpenShift 3.4', minor: 4, year: 2016, historical: true },
  'openshift-3.5': { title: 'OpenShift 3.5', minor: 5, year: 2017, historical: true },
  'openshift-3.9': { title: 'OpenShift 3.9', minor: 9, year: 2018, historical: true },
  'openshift-4.1': { title: 'OpenShift 4.1', minor: 13, year: 2019, historical: true },
  'k8s-1.22': { title: 'Kubernetes 1.22', minor: 22, year: 2021, historical: true },
  'csi-2019': {
    title: 'CSI 2019',
    minor: 14,
    year: 2019,
    historical: true,
    csi: { attacher: '1.2.0', driver: '0.4', provisioner: '1.3' },
  },
  'csi-2021': {
    title: 'CSI 2021',
    minor: 21,
    year: 2021,
    historical: true,
    csi: { attacher: '3.1', driver: '1.0', provisioner: '2.1' },
  },
  'csi-2026': {
    title: 'CSI 2026',
    minor: 37,
    year: 2026,
    historical: false,
    csi: { attacher: '4.12', driver: '1.64', provisioner: '6.3' },
  },
};

export const FINDING_KINDS = [
  'ghost-attachment',
  'forgotten-attachment',
  'stale-device-path',
  'wrong-volume-mounted',
  'detach-while-mounted',
  'attachment-stuck',
  'pv-failed',
  'volume-leaked',
  'pod-delayed',
  'pod-stuck',
  'retry-storm',
  'pod-not-replaced',
  'pod-down',
  'pod-not-removed',
  'cleanup-stuck',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export const VERDICTS = ['healthy', 'healed', 'stuck', 'undecided', 'unsafe'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const EC2_CALLS = [
  'DescribeVolumes',
  'DescribeInstances',
  'AttachVolume',
  'DetachVolume',
  'DeleteVolume',
] as const;
export type Ec2Call = (typeof EC2_CALLS)[number];
