import type { CloudId } from './clouds.ts';
import type { Program, Release } from './releases.ts';

export interface SwitchInfo {
  /** The first release that has it; some are inferred from the merge date. Null if no release has it by default. */
  readonly since: Release | null;
  /** A release of another program that it needs too. */
  readonly with?: Release;
  /** The pull request, as `owner/repo#N`. Behaviour that a feature gate turned on has none. */
  readonly pullRequest?: string;
  /** The cloud whose code it changes, if it is not Kubernetes' own or a sidecar's. */
  readonly cloud?: CloudId;
}

const REPOSITORIES = {
  kubernetes: 'kubernetes/kubernetes',
  attacher: 'kubernetes-csi/external-attacher',
  driver: 'kubernetes-sigs/aws-ebs-csi-driver',
  provisioner: 'kubernetes-csi/external-provisioner',
};

function kubernetes(minor: number): Release {
  return { program: 'kubernetes', version: `1.${minor}` };
}

function changed(program: Program, version: string, pullRequest: number): SwitchInfo {
  return { since: { program, version }, pullRequest: `${REPOSITORIES[program]}#${pullRequest}` };
}

function upstream(minor: number, pullRequest: number): SwitchInfo {
  return changed('kubernetes', `1.${minor}`, pullRequest);
}

function ofEbsDriver(version: string, pullRequest: number): SwitchInfo {
  return { ...changed('driver', version, pullRequest), cloud: 'aws' };
}

function ofAws(minor: number, pullRequest: number): SwitchInfo {
  return { ...upstream(minor, pullRequest), cloud: 'aws' };
}

function ofCinderDriver(version: string, pullRequest: number): SwitchInfo {
  return {
    since: { program: 'driver', version },
    pullRequest: `kubernetes/cloud-provider-openstack#${pullRequest}`,
    cloud: 'openstack',
  };
}

export const SWITCHES = {
  'unreport-after-unmount': upstream(4, 32242),
  'detach-from-deleted-node': upstream(4, 30737),
  'shared-attaching-map': ofAws(4, 31090),
  'tolerant-attach-poll': ofAws(4, 32636),
  'attach-failure-event': upstream(4, 31837),
  'adc-event-recorder': { since: kubernetes(4), pullRequest: 'openshift/origin#12263' },
  'kubelet-reconstruct': upstream(4, 27970),
  'reconstruct-full-volume-id': upstream(5, 36840),
  'hold-in-use-until-synced': upstream(5, 33616),
  'refresh-device-path': upstream(5, 33796),
  'delete-in-use-stays-released': upstream(5, 31978),
  'no-force-delete-on-lost-node': upstream(5, 35235),
  'attachment-sync': upstream(5, 34859),
  'bulk-attachment-sync': ofAws(6, 41306),
  'pv-delete-backoff': upstream(6, 38339),
  'sequential-device-names': ofAws(6, 41455),
  'exponential-attach-poll': ofAws(6, 38766),
  'keep-asow-while-mounting': upstream(6, 40417),
  'unmount-terminated-pods': upstream(6, 37228),
  'pod-delete-waits-for-unmount': upstream(6, 41456),
  'lru-device-names': ofAws(7, 44452),
  'rebuild-asow-on-restart': upstream(7, 39732),
  'detach-terminated-pods': upstream(7, 45286),
  'multi-attach-guard': upstream(7, 45346),
  'trust-first-not-in-use': upstream(9, 52221),
  'precheck-volume-state': ofAws(9, 55008),
  'dangling-volume-repair': ofAws(9, 55491),
  'detach-by-volume-lookup': ofAws(9, 55893),
  'taint-on-stuck-attach': ofAws(9, 55558),
  'detach-propagates-errors': ofAws(10, 59569),
  'detach-missing-volume-ok': ofAws(10, 59756),
  'fast-attach-poll': ofAws(10, 56974),
  'reconstruct-once': upstream(10, 58177),
  'pvc-protection': { since: kubernetes(10) },
  'keep-stopped-nodes': upstream(12, 66835),
  'in-use-covers-pending-mount': upstream(13, 71145),
  'keep-device-path': upstream(13, 71074),
  'taint-based-eviction': { since: kubernetes(13) },
  'uncertain-attach': upstream(14, 71276),
  'backoff-per-operation': upstream(15, 75213),
  'dangling-as-uncertain': ofAws(15, 78595),
  'fail-attach-if-listed': ofAws(17, 83567),
  'delayed-first-poll': ofAws(17, 84181),
  'repoll-on-stale-attachment': ofAws(18, 85675),
  'delete-dangling-stays-released': ofAws(18, 86250),
  'idempotent-attach': ofAws(20, 93567),
  'keep-report-in-detach-backoff': upstream(23, 104526),
  'out-of-service-taint': { since: kubernetes(26) },
  'force-detach-unhealthy-only': upstream(25, 110721),
  'uncertain-after-failed-detach': upstream(29, 120595),
  'csi-migration-aws': { since: kubernetes(23), cloud: 'aws' },
  'rebuild-asow-from-va': upstream(21, 96617),
  'uncertain-after-detach-error': upstream(29, 120595),
  'honor-pv-reclaim-policy': { since: kubernetes(31) },
  'scheduler-counts-attachments': upstream(32, 127757),
  'migration-ignores-driver': ofAws(27, 115464),
  // Karpenter has releases of its own. 1.0 and Kubernetes 1.31 came out in the same week.
  'karpenter-waits-for-va': {
    since: kubernetes(31),
    pullRequest: 'kubernetes-sigs/karpenter#1294',
    cloud: 'aws',
  },
  // The driver's chart turns the attacher's gate on from 1.55.
  'attach-limit-fails-pod': {
    since: kubernetes(35),
    with: { program: 'driver', version: '1.55' },
    cloud: 'aws',
  },
  'waiting-for-detach-wording': upstream(37, 138837),
  'disable-force-detach-on-timeout': { since: null, pullRequest: 'kubernetes/kubernetes#120344' },
  'uncertain-blocks-attach': { since: null, pullRequest: 'kubernetes/kubernetes#124334' },
  'unpublish-error-retries': changed('attacher', '1.2.1', 165),
  'delete-waits-for-va': changed('provisioner', '2.0', 438),
  'unpublish-notfound-ok': ofEbsDriver('0.5', 375),
  'stale-instance-bailout': ofEbsDriver('1.0', 801),
  'publish-inflight-lock': ofEbsDriver('1.20', 1621),
  'prestop-waits-for-va': ofEbsDriver('1.23', 1736),
  'verify-device-serial': ofEbsDriver('1.27', 1878),
  'remember-bad-device-names': ofEbsDriver('1.27', 1889),
  'waiter-reattaches': ofEbsDriver('1.30', 2005),
  'rotate-client-token': ofEbsDriver('1.33', 2075),
  'bailout-only-if-detached': ofEbsDriver('1.36', 2183),
  'abort-stuck-attach': ofEbsDriver('1.55', 2833),

  'cinder-device-by-serial': { ...upstream(5, 33270), cloud: 'openstack' },
  'cinder-attach-waits': { ...upstream(7, 47018), cloud: 'openstack' },
  'cinder-missing-is-detached': ofCinderDriver('1.18', 925),
  'cinder-lists-published-nodes': ofCinderDriver('1.19', 976),
  'cinder-unpublish-idempotent': ofCinderDriver('1.21', 1500),
  'cinder-detaching-is-underway': ofCinderDriver('1.34', 2965),
} as const satisfies Record<string, SwitchInfo>;

export type SwitchName = keyof typeof SWITCHES;

export const SWITCH_NAMES = Object.keys(SWITCHES).filter((name): name is SwitchName => name in SWITCHES);

/** True for a change to a sidecar or the driver, which an in-tree profile does not have. */
export function isCsiSwitch(name: SwitchName): boolean {
  return (SWITCHES[name].since?.program ?? 'kubernetes') !== 'kubernetes';
}

/** The switches that mean something on a cloud. */
export function switchesOn(cloud: CloudId): SwitchName[] {
  return SWITCH_NAMES.filter((name) => ((SWITCHES[name] as SwitchInfo).cloud ?? cloud) === cloud);
}
