import { rememberPer } from '../../engine/remember.ts';
import type { LoggedError } from '../../model/log/meanings.ts';
import type { CauseId } from '../../scenario/names.ts';
import type { CloudId } from '../../versions/clouds.ts';
import type { Observations } from '../observations.ts';
import { cloudOfDisk } from '../read/messages/names.ts';
import { hasTraceOfOpenStack, isOfOpenStack } from '../read/messages/openstack.ts';
import { ALL_LOGS, OPENSHIFT_DRIVER, type CommandName, type Template } from './commands.ts';

/** The command that would settle a cause, and what to look for in its output. */
export type Check = readonly [CommandName | `openstack ${string}`, shows: string];

/** Where a diagnosis on a cloud differs from one on AWS by more than the cloud's names. */
interface CloudAdvice {
  readonly templates: Readonly<Partial<Record<CommandName, Template>>>;
  readonly checks: Readonly<Partial<Record<CauseId, Check>>>;
  /** The errors that call for a check of their own, whatever their cause. */
  readonly errorChecks: Readonly<Partial<Record<LoggedError, Check>>>;
  /** A delete that is refused for an attachment leaves the PV Released, so that only the refusals show it blocked. */
  readonly refusedStaysReleased: boolean;
  /** What the state of the instance that had the volume would tell, if that is worth asking for. */
  readonly oldInstance: string | null;
  /** Its clusters may be on EKS, whose controller manager has no pod. */
  readonly mayBeEks: boolean;
  /** There is a profile for each release of Kubernetes, so that a stated version can be run. */
  readonly hasEveryRelease: boolean;
  /** A scenario can be made of a dump of its API objects. */
  readonly startsFromCluster: boolean;
  /** A zone beside its default one. */
  readonly otherZone: string;
}

const CINDER_DRIVER_LOG = {
  other: `kubectl -n kube-system logs -l app=csi-cinder-controllerplugin ${ALL_LOGS}`,
  openshift: `${OPENSHIFT_DRIVER} logs -l app=openstack-cinder-csi-driver-controller ${ALL_LOGS}`,
};

const NO_SUCH_VOLUME: Check = ['ec2', 'No such volume if it is gone, or is in another region or project.'];

export const CLOUD_ADVICE: Readonly<Record<CloudId, CloudAdvice>> = {
  aws: {
    templates: {},
    checks: {},
    errorChecks: {},
    refusedStaysReleased: false,
    oldInstance: null,
    mayBeEks: true,
    hasEveryRelease: true,
    startsFromCluster: true,
    otherZone: 'us-east-1b',
  },
  openstack: {
    templates: {
      ec2: 'openstack volume show $VOLUME_ID',
      instance: 'openstack server show $INSTANCE_ID',
      'old-instance': 'openstack server show $OLD_INSTANCE_ID',
      driver: CINDER_DRIVER_LOG,
      'driver-pods': {
        other: 'kubectl -n kube-system get pods -l app=csi-cinder-controllerplugin',
        openshift: `${OPENSHIFT_DRIVER} get pods`,
      },
      'plugin-pods': {
        other: 'kubectl -n kube-system get pods -l app=csi-cinder-nodeplugin -o wide',
        openshift: `${OPENSHIFT_DRIVER} get pods -o wide`,
      },
    },
    checks: {
      'detach-failing': [
        'ec2',
        'The status is detaching while Nova waits for the guest, and in-use if no call got through or Nova gave up.',
      ],
      'attached-elsewhere': [
        'ec2',
        'Whether the server in its attachments is the one that is to get it, and whether its status is detaching.',
      ],
      'attach-slow': [
        'ec2',
        'The status is reserved or attaching, with no attachment listed, until the attach is complete.',
      ],
      'attach-limit': ['csi-node', 'Its allocatable count, to set beside the volumes of the server.'],
      'permission-denied': ['driver', 'The call that is refused, and whether with 401 or with 403.'],
      'cloud-throttled': ['driver', 'Which calls are refused.'],
      'disk-missing': NO_SUCH_VOLUME,
      'device-missing': [
        'ec2',
        'Whether it is in-use on that server at all. The guest may have another device name than the one listed.',
      ],
    },
    errorChecks: {
      'wrong-status': [
        'ec2',
        'Its status and attachments. If it stays reserved, attaching or detaching, an earlier call has not finished. An error status stays until an operator resets it.',
      ],
      'not-in-use': ['ec2', 'Its status, and whether that stays as it is.'],
      'still-attached': [
        'ec2',
        'Whether a server is still in its attachments, and whether its status is detaching.',
      ],
      'no-such-mapping': ['ec2', 'Whether Cinder lists an attachment that Nova does not have.'],
      'no-such-volume': NO_SUCH_VOLUME,
      'no-such-server': ['instance', 'No such server if it is gone, or is in another region or project.'],
      'over-quota': [
        'openstack limits show --absolute',
        'Each limit of the project, beside how much of it is used.',
      ],
      'server-busy': ['instance', 'Its vm_state and task_state, and whether it is locked.'],
    },
    refusedStaysReleased: true,
    oldInstance:
      'Whether the server that had the volume still runs, and whether Nova lists the volume on it.',
    mayBeEks: false,
    hasEveryRelease: false,
    startsFromCluster: false,
    otherZone: 'nova-2',
  },
};

const AWS_WORDS = /vol-[0-9a-f]{8}|ebs\.csi|aws-ebs|EBS|EC2|amazonaws/;

function cloudIn(lines: readonly { readonly text: string }[]): CloudId | undefined {
  if (lines.some(({ text }) => isOfOpenStack(text))) return 'openstack';
  return lines.some(({ text }) => AWS_WORDS.test(text)) ? 'aws' : undefined;
}

/** What the lines that were not understood tell. A word of AWS among them outweighs the rest. */
function cloudInUnread({ sources, platforms }: Observations): CloudId | undefined {
  const lines = sources.flatMap(({ unread }) => unread);
  if (platforms.includes('eks') || lines.some(({ text }) => AWS_WORDS.test(text))) return 'aws';
  return lines.some(({ text }) => hasTraceOfOpenStack(text)) ? 'openstack' : undefined;
}

/** Where nothing tells, or both clouds have disks in it, it is AWS. */
const cloudOfInput = rememberPer((observations: Observations): CloudId => {
  const { volumes, events, facts } = observations;
  const ofDisks = new Set(volumes.flatMap(({ diskId }) => cloudOfDisk(diskId ?? '') ?? []));
  return ofDisks.has('aws')
    ? 'aws'
    : ([...ofDisks][0] ?? cloudIn([...events, ...facts]) ?? cloudInUnread(observations) ?? 'aws');
});

/** The cloud of a volume: by its id, by its own lines, or by the rest of the input. */
export function cloudOfVolume(
  volume: string | null,
  own: readonly { readonly text: string }[],
  observations: Observations,
): CloudId {
  return cloudOfDisk(volume ?? '') ?? cloudIn(own) ?? cloudOfInput(observations);
}

/** A claim whose PV is not given is taken to be on EBS, so a dump of another cloud must not get that far. */
export function mayStartFromCluster(observations: Observations): boolean {
  return CLOUD_ADVICE[cloudOfInput(observations)].startsFromCluster;
}
