import type { Step } from '../../judge/causes/of-error.ts';
import type { Speaker } from '../../model/log/meanings.ts';
import type { CauseId } from '../../scenario/names.ts';
import { reworded } from '../../versions/clouds.ts';
import type { Case } from '../cases.ts';
import type { Blockage } from '../causes/evidence.ts';
import { isInstanceId } from '../comparable.ts';
import type { Fact } from '../observations.ts';

import { CLOUD_ADVICE, type Check } from './clouds.ts';
import { commandFor, type CommandName, type CommandNames, type SuggestedCommand } from './commands.ts';
import type { Setting } from './setting.ts';

/** What the output of each command shows, in the order in which they are suggested. */
const VIEWS = {
  pod: 'The pod’s node, its claims and what it waits for.',
  claims: 'The PV behind each claim.',
  pv: 'The EBS volume id, which the logs and EC2 go by.',
  ec2: 'Where the volume really is, in what state, and under which device name.',
  node: 'What the controller has published, and what the kubelet reports in use.',
  attachments: 'With CSI: the nodes that it is requested on.',
  controller: 'Each attach and detach that the controller tried, and why it failed.',
  driver: 'With CSI: what EC2 answered.',
  kubelet: 'From the node: which device the kubelet waits for, and whether it unmounted.',
} as const satisfies Partial<Record<CommandName, string>>;

const ON_EKS = 'It is there only if the cluster’s controllerManager logging is on.';
const IF_EKS =
  'EKS has no such pod: it sends this log to CloudWatch, if its controllerManager logging is on.';

/** For each cause, the one command that would settle it. */
const CHECKS: Readonly<Record<CauseId, Check>> = {
  'old-pod-holds-volume': [
    'pods',
    'The old pod is on another node than the new one. If it stays Terminating, look at its node.',
  ],
  'node-lost': [
    'old-node',
    'Its Ready condition is not True, and volumesInUse lists the volume. Make sure that the machine is off before you force anything.',
  ],
  'unmount-unconfirmed': ['old-node', 'volumesInUse still lists the volume, or the Node is gone.'],
  'unmount-failing': ['kubelet', 'From the old node: the whole error of the unmount.'],
  'detach-failing': [
    'ec2',
    'The attachment is busy or detaching if EC2 waits for the instance, and attached if no call got through.',
  ],
  'attached-elsewhere': ['ec2', 'The instance that has it, and whether a detach is under way.'],
  'attach-slow': [
    'ec2',
    'The attachment is in attaching. If it has been for minutes, the instance may have no slot left.',
  ],
  'attach-failing': ['driver', 'The whole error of each try.'],
  'mount-slow': ['kubelet', 'From the node: how far the mount has come.'],
  'mount-failing': ['kubelet', 'From the node: the whole error of the mount.'],
  'attach-limit': [
    'csi-node',
    'Its allocatable count, to set beside the volumes and network interfaces of the instance.',
  ],
  'zone-conflict': [
    'nodes',
    'Whether any node is in the zone of the PV’s node affinity. If one is, the scheduler’s other reasons are about it.',
  ],
  'permission-denied': [
    'driver',
    'The call that is refused, and the role or the credentials that it was made with.',
  ],
  'cloud-throttled': ['ec2-calls', 'Which calls use up the account’s limit, and who makes them.'],
  'cloud-unreachable': [
    'driver',
    'Whether every call fails alike, and whether at the name lookup, the connection or the credentials.',
  ],
  'disk-missing': ['ec2', 'InvalidVolume.NotFound if it is gone, or is in another region or account.'],
  'device-missing': ['ec2', 'Whether it is attached to that node at all, and under which device name.'],
  'attacher-silent': [
    'driver-pods',
    'No pod, or none that is ready. If they are ready, the attach is merely slow.',
  ],
  'node-plugin-missing': ['plugin-pods', 'The node has no pod of the node plugin, or it is not ready.'],
  'sidecar-rate-limited': ['driver', 'Which container writes the lines about client-side throttling.'],
  'attachment-orphaned': [
    'attachments',
    'A deleted VolumeAttachment that keeps its finalizer, with the detach error.',
  ],
  'delete-blocked': ['pv', 'Its finalizers, its claim and the error of the last delete.'],
  'claim-missing': ['claims', 'The claim is not there, or is Terminating or Lost.'],
  'provisioning-failed': [
    'claim',
    'Its Events have the provisioner’s error. If there is none, no provisioner has taken it up.',
  ],
  'resize-failed': ['claim', 'Its conditions and Events have the whole error.'],
};

const LOG_OF: Readonly<Record<Step, CommandName>> = {
  provision: 'driver',
  schedule: 'pod',
  unmount: 'kubelet',
  detach: 'controller',
  attach: 'driver',
  mount: 'kubelet',
  resize: 'driver',
  delete: 'driver',
};
const NO_CLASS = /storageclass\S* "[^"]+" not found|no storage class is set/;
/** EKS Auto Mode runs the driver itself, out of sight. */
const OF_DRIVER_PODS = /^(?:driver|driver-pods|plugin-pods)$/;

/** Fills in a command, or the template of that name. */
export function suggested(
  command: string,
  shows: string,
  { flavour, version, names, isAutoMode, cloud }: Setting,
  more: CommandNames = {},
): SuggestedCommand {
  if (isAutoMode && OF_DRIVER_PODS.test(command))
    return {
      command: commandFor('ec2-calls', flavour, names),
      shows: 'The driver’s calls and EC2’s answers. In EKS Auto Mode the driver has no pod to look at.',
    };
  const { templates, mayBeEks } = CLOUD_ADVICE[cloud.id];
  // The in-tree code makes its calls to the cloud from the controller manager.
  const fitting = command === 'driver' && version.stack === 'in-tree' ? 'controller' : command;
  const note =
    mayBeEks &&
    fitting.startsWith('controller') &&
    (flavour === 'eks' ? ON_EKS : flavour === 'other' && IF_EKS);
  const given = Object.entries(more).filter(([, name]) => name && !isInstanceId(name));
  return {
    command: commandFor(fitting, flavour, { ...names, ...Object.fromEntries(given) }, templates),
    shows: reworded(note ? `${shows} ${note}` : shows, cloud),
  };
}

export function checkOf(blockage: Blockage, setting: Setting): SuggestedCommand {
  const { id, step, node, oldNode, circumstance, error, reason, streak, caller } = blockage;
  if (streak?.end)
    return suggested(
      LOG_OF[step ?? 'provision'],
      'It is over, so only a log of that time can tell more.',
      setting,
      { NODE: node },
    );
  if (NO_CLASS.test(reason ?? ''))
    return suggested(
      'classes',
      'The class that the claim names is missing, or none is the default.',
      setting,
    );
  if (circumstance === 'left-in-error')
    return suggested(
      'ec2',
      'Whether it is still in that status. The reason is in the log of cinder-volume, which the cloud’s operator has.',
      setting,
    );
  const { checks, errorChecks } = CLOUD_ADVICE[setting.cloud.id];
  const [command, shows] = circumstance?.startsWith('claim-')
    ? ['claim', 'Its finalizers, and the pods that still use it.']
    : ((error && errorChecks[error]) ?? checks[id] ?? CHECKS[id]);
  // A call that Kubernetes may not have made leaves nothing in its objects or logs.
  if (caller && (command === 'pv' || command === 'driver'))
    return suggested('ec2', 'Its status and attachments.', setting);
  // The claim's Events have no more to tell than the error that is already known.
  if (command === 'claim' && id !== 'delete-blocked' && error && error !== 'claim-unbound')
    return suggested(
      'driver',
      'Each call to EC2 for this disk, with its parameters and its answer.',
      setting,
    );
  if (command === 'old-node' && !oldNode)
    return suggested(
      'attachments',
      'The node that still has the volume. Look next at whether that node is Ready.',
      setting,
    );
  if (command === 'ec2' && !caller && !setting.names.VOLUME_ID && setting.version.stack !== 'in-tree')
    return suggested('attachments', 'The nodes that it is requested on, and the attacher’s error.', setting);
  return suggested(command, shows, setting, { NODE: node, OLD_NODE: oldNode });
}

/** The commands that would give the views of the volume that the logs lack. */
export function nextSteps({ volume, events, facts }: Case, setting: Setting): SuggestedCommand[] {
  const isCsi = setting.version.stack !== 'in-tree';
  const hasLog = (...components: Speaker[]) =>
    events.some(({ component, text }) => components.includes(component) && /\.go:\d+/.test(text));
  const hasFact = (kind: Fact['kind']) => facts.some((fact) => fact.kind === kind);
  const isNeeded: Readonly<Record<string, boolean>> = {
    pod: events.length === 0 && !hasFact('pod'),
    claims: volume === null,
    pv: !setting.names.VOLUME_ID,
    ec2: !hasFact('ec2-attachment'),
    node: !hasFact('volumes-attached'),
    attachments: isCsi && !hasFact('volume-attachment'),
    controller: !hasLog('controller'),
    driver: isCsi && !hasLog('attacher', 'driver'),
    kubelet: !hasLog('kubelet'),
  };
  const { oldInstance, errorChecks } = CLOUD_ADVICE[setting.cloud.id];
  // A refusal that does not tell its call gives no cause, so its check has no other place.
  const refusals = events.filter(
    ({ kind, component }) => kind === 'call-failed' && component === 'unknown-caller',
  );
  const checks = new Set(refusals.map(({ error }) => error && errorChecks[error]));
  const ofRefusals = [...checks].flatMap((check) => (check ? suggested(...check, setting) : []));
  if (refusals.length > 0 && refusals.length === events.length + facts.length) return ofRefusals;
  return [
    ...ofRefusals,
    ...Object.entries(VIEWS)
      .filter(([command]) => isNeeded[command])
      .map(([command, shows]) => suggested(command, shows, setting)),
    ...(oldInstance && setting.names.OLD_INSTANCE_ID
      ? [suggested('old-instance', oldInstance, setting)]
      : []),
  ];
}
