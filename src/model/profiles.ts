import { PROFILES, type ProfileName } from '../scenario/names.ts';
import { SWITCH_NAMES, SWITCHES, type Release, type SwitchName } from '../scenario/switches.ts';
import { TIMING_NAMES, TIMINGS, type TimingName } from '../scenario/timings.ts';
import type { Scenario } from '../scenario/types.ts';
import { rememberLast } from './remember-last.ts';

/** These trees predate the change that made an unmount blank the kubelet's device path, so they keep it too. */
const BEFORE_BLANKING = { 'keep-device-path': true };

/** Where a product build differs from the Kubernetes release under it, as of the bug report that names it. */
const DEPARTURES: Readonly<Record<ProfileName, Partial<Record<SwitchName, boolean>>>> = {
  'openshift-3.3': BEFORE_BLANKING,
  'openshift-3.4': { ...BEFORE_BLANKING, 'adc-event-recorder': false, 'refresh-device-path': true },
  'openshift-3.5': {
    ...BEFORE_BLANKING,
    'pv-delete-backoff': true,
    'sequential-device-names': true,
    'keep-asow-while-mounting': true,
    'unmount-terminated-pods': true,
  },
  // The installer turned the sync off on AWS: openshift/openshift-ansible#5387.
  'openshift-3.9': { ...BEFORE_BLANKING, 'attachment-sync': false },
  'openshift-4.1': {},
  'k8s-1.22': {},
  'csi-2019': { 'csi-migration-aws': true },
  'csi-2021': { 'csi-migration-aws': true },
  'csi-2026': {},
};

/** An in-tree profile that is switched over to CSI gets the sidecars and the driver of 2021. */
function hasRelease(profile: ProfileName, { component, version }: Release): boolean {
  const { minor, csi = PROFILES['csi-2021'].csi } = PROFILES[profile];
  const own = (component === 'kubernetes' ? `1.${minor}` : (csi?.[component] ?? '0')).split('.');
  const differences = version.split('.').map((part, index) => Number(own[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

export function profileHas(profile: ProfileName, name: SwitchName): boolean {
  const { since } = SWITCHES[name];
  return DEPARTURES[profile][name] ?? (since !== null && hasRelease(profile, since));
}

/** One change that goes by two names. Setting either sets both. */
const SYNONYMS: Partial<Record<SwitchName, SwitchName>> = {
  'uncertain-after-failed-detach': 'uncertain-after-detach-error',
  'uncertain-after-detach-error': 'uncertain-after-failed-detach',
};

export interface CsiConstants {
  /** `csiTimeout`: how long the controller waits on a VolumeAttachment. */
  readonly controllerWaitMs: number;
  /** The attacher's `--timeout`, as the EBS driver ships it. */
  readonly callDeadlineMs: number;
  readonly provisionerBackoffCapMs: number;
  /** The provisioner's resync retries a delete that is backing off. Before 2.2, `enqueueVolume` skipped it. */
  readonly provisionerResyncs: boolean;
  /** `ExitOnConnectionLoss`: the sidecar exits when the driver goes away. */
  readonly attacherExitsWithDriver: boolean;
  /** Tries of one EC2 call inside the driver's SDK. */
  readonly sdkTries: number;
  /** `batchDescribeTimeout`: a Describe call has a limit of its own, whatever the caller's deadline. */
  readonly limitsDescribes: boolean;
  /** `ControllerPublishVolume` begins with `IsExistInstance` and `GetDiskByID`. */
  readonly publishPrechecks: boolean;
  /** What the driver's poll makes of an attachment to another instance. One that accepts it also fails on any error. */
  readonly otherAttachment: 'accepted' | 'polled-past' | 'ignored';
  /** The driver has the 52 names from `xvdba`, and not yet the 127 from `xvdaa`. */
  readonly fewDeviceNames: boolean;
}

/** All that the machines know of a scenario's version and timings. */
export interface Config {
  readonly on: Readonly<Record<SwitchName, boolean>>;
  readonly ms: Readonly<Record<TimingName, number>>;
  readonly backoffCapMs: number;
  /** `podAttachAndMountTimeout`. */
  readonly mountTimeoutMs: number;
  /** From 1.9, WaitForAttach also accepts the NVMe link that is named after the volume. */
  readonly findsNvmeLinks: boolean;
  /** OpenShift 4.1 took kubernetes#75213 for the kubelet's operations only. */
  readonly kubeletBackoffPerOperation: boolean;
  /** How pods bound to a missing node are found: by the node controller up to 1.4, then by pod GC. */
  readonly orphanCheckPeriodMs: number;
  readonly orphanQuarantineMs: number;
  /** How long a node may be silent: 40 s, and 50 s since kubernetes#126287. */
  readonly monitorGraceMs: number;
  /** Since kubernetes#106853 the kubelet waits on its cached Node, where it used to fail and back off. */
  readonly kubeletWaitsOnCache: boolean;
  /** The taint manager deletes the pods that do not tolerate a NoExecute taint, whatever the node's condition. */
  readonly evictsOnNoExecute: boolean;
  /** How often the kubelet's populator looks for stopped pods: every 2 s, until that limit lapsed (kubernetes#111982). */
  readonly podRemovalPeriodMs: number;
  /** A mount wait that times out posts FailedMount. Later kubelets only log it. */
  readonly postsMountTimeout: boolean;
  /** Null for the in-tree code. */
  readonly csi: CsiConstants | null;
}

const SHORTEST_GRACE_PERIOD_MS = 2000;

function tabulate<Key extends string, Value>(keys: readonly Key[], valueOf: (key: Key) => Value) {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

function buildConfig(
  profile: ProfileName,
  switches: Scenario['switches'],
  timings: Scenario['timings'],
): Config {
  const { minor } = PROFILES[profile];
  const on = tabulate(
    SWITCH_NAMES,
    (name) => switches[name] ?? switches[SYNONYMS[name] ?? name] ?? profileHas(profile, name),
  );
  const has = (component: Release['component'], version: string) =>
    hasRelease(profile, { component, version });
  const driverHas = (version: string) => has('driver', version);
  const ms = tabulate(TIMING_NAMES, (name) => timings[name] ?? TIMINGS[name].defaultMs);
  // `killContainer` waits for the grace period at most.
  ms.containerStop = Math.min(ms.containerStop, Math.max(ms.podGracePeriod, SHORTEST_GRACE_PERIOD_MS));
  return {
    on,
    ms,
    backoffCapMs: minor >= 7 ? 122_000 : 120_000,
    mountTimeoutMs: minor >= 7 ? 123_000 : 120_000,
    findsNvmeLinks: minor >= 9,
    kubeletBackoffPerOperation: on['backoff-per-operation'] || profile === 'openshift-4.1',
    orphanCheckPeriodMs: minor >= 5 ? 20_000 : 5000,
    orphanQuarantineMs: minor >= 19 ? 40_000 : 0,
    monitorGraceMs: minor >= 32 ? 50_000 : 40_000,
    kubeletWaitsOnCache: minor >= 24,
    evictsOnNoExecute: minor >= 6,
    podRemovalPeriodMs: minor >= 25 ? 100 : 2000,
    postsMountTimeout: minor < 28,
    csi: on['csi-migration-aws']
      ? {
          controllerWaitMs: minor >= 15 ? 120_000 : 15_000,
          callDeadlineMs: driverHas('1.46') ? 360_000 : driverHas('1.25') ? 60_000 : 15_000,
          provisionerBackoffCapMs: driverHas('1.32') ? 1_800_000 : 300_000,
          provisionerResyncs: has('provisioner', '2.2'),
          attacherExitsWithDriver: has('attacher', '2.0'),
          sdkTries: driverHas('1.30') ? 50 : driverHas('0.10') ? 9 : 4,
          limitsDescribes: driverHas('1.29'),
          publishPrechecks: !driverHas('1.20'),
          otherAttachment: driverHas('1.25') ? 'ignored' : driverHas('1.0') ? 'polled-past' : 'accepted',
          fewDeviceNames: !driverHas('1.17'),
        }
      : null,
  };
}

const lastConfig = rememberLast(buildConfig);

export function configOf({
  profile,
  switches,
  timings,
}: Pick<Scenario, 'profile' | 'switches' | 'timings'>): Config {
  return lastConfig(profile, switches, timings);
}
