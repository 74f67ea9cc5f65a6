import { nodeIn, type Frame } from '../judge/history/history.ts';
import { GAP } from '../model/log/message.ts';
import type { NodeSpec, Scenario } from '../scenario/types.ts';
import type { CloudId } from '../versions/clouds.ts';
import { cloudOf } from '../versions/profiles.ts';

/** The names of a CSI driver's pods, which are also their `app` labels. */
interface DriverPods {
  readonly controller: string;
  readonly node: string;
  readonly container: string;
}

/** How a guest names its block devices. */
interface Guest {
  readonly root: { readonly name: string; readonly serial: string };
  /** `number` is the one that the kernel gave it, which is not known of a device that has gone. */
  readonly name: (device: string, number: number | typeof GAP) => string;
  readonly serial: (disk: string) => string;
}

export type PowerVerb = 'stop' | 'start' | 'reboot';

/** What a cluster looks like on one cloud. The objects, the terminal and the runbooks read this, and never ask which they have. */
export interface ClusterCloud {
  readonly tool: {
    readonly program: string;
    /** What a command begins with. */
    readonly prefix: string;
    /** Its options that pick out a field. */
    readonly picks: string;
    /** Its lines in each part of `help`. */
    readonly help: Readonly<Record<'look' | 'change' | 'wait', readonly string[]>>;
  };
  readonly objects: {
    readonly providerId: (instance: string, zone: string) => string;
    /** The field of an in-tree PV, and what `describe` calls it. */
    readonly inTreeSource: { readonly field: string; readonly type: string };
    /** The driver's own label for a zone, where it does not go by Kubernetes'. */
    readonly topologyKey?: string;
    readonly driver: DriverPods;
    /** Where OpenShift names them otherwise. */
    readonly openShiftDriver?: DriverPods;
    /** Before this release of the driver, its controller is a StatefulSet. */
    readonly deploymentSince?: string;
  };
  readonly guest: (node: NodeSpec | undefined) => Guest;
  /** Whether a detach that fails does so because the guest keeps the device open. */
  readonly guestHoldsUp: (frame: Frame) => boolean;
  /** Each takes the cloud's ids. */
  readonly commands: {
    readonly volumes: string;
    /** Short enough to be shown beside the logs. */
    readonly volumesInBrief: string;
    readonly attachments: (disk: string) => string;
    readonly instanceState: (instance: string) => string;
    readonly power: (verb: PowerVerb, instance: string) => string;
    /** `takesMs` costs a run, and is for a tool that cannot wait by itself. */
    readonly awaitStop: (instance: string, takesMs: () => number) => string;
    readonly detach: (disk: string, holder: string, force: boolean) => string;
  };
  readonly words: {
    /** The command that lists the disks, as a sentence names it. */
    readonly listing: string;
    readonly unfinishedStates: string;
    readonly mustBeOff: string;
    readonly detachRisk: string;
  };
}

const NITRO: Guest = {
  root: { name: 'nvme0n1', serial: GAP },
  name: (_, number) => (number === GAP ? `nvme${GAP}` : `nvme${number}n1`),
  serial: (disk) => disk.replace('-', ''),
};

const XEN: Guest = {
  root: { name: 'xvda', serial: '' },
  name: (device) => device.replace(/^\/dev\/(xv|s)d/, 'xvd'),
  serial: () => '',
};

/** Nova gives a disk the volume's id as its serial, of which virtio has room for 20 characters. */
const VIRTIO: Guest = {
  root: { name: 'vda', serial: '' },
  name: (device) => device.replace('/dev/', ''),
  serial: (disk) => disk.slice(0, 20),
};

const AWS: ClusterCloud = {
  tool: {
    program: 'aws',
    prefix: 'aws ec2',
    picks: '--query',
    help: {
      look: ['aws ec2 describe-volumes', 'aws ec2 describe-instances'],
      change: [
        'aws ec2 detach-volume --volume-id ID',
        'aws ec2 stop-instances --instance-ids ID',
        '  also start, reboot and terminate',
      ],
      wait: ['aws ec2 wait instance-stopped --instance-ids ID'],
    },
  },
  objects: {
    providerId: (instance, zone) => `aws:///${zone}/${instance}`,
    inTreeSource: {
      field: 'awsElasticBlockStore',
      type: 'AWSElasticBlockStore (a Persistent Disk resource in AWS)',
    },
    driver: { controller: 'ebs-csi-controller', node: 'ebs-csi-node', container: 'ebs-plugin' },
    openShiftDriver: {
      controller: 'aws-ebs-csi-driver-controller',
      node: 'aws-ebs-csi-driver-node',
      container: 'csi-driver',
    },
  },
  guest: (node) => (node?.hypervisor === 'nitro' ? NITRO : XEN),
  guestHoldsUp: ({ cloud }) => cloud.attachment?.state === 'busy',
  commands: {
    volumes: 'aws ec2 describe-volumes',
    volumesInBrief:
      "aws ec2 describe-volumes --query 'Volumes[].{VolumeId: VolumeId, State: State, Attachments: Attachments[].{InstanceId: InstanceId, Device: Device, State: State}}'",
    attachments: (disk) => `aws ec2 describe-volumes --volume-ids ${disk} --query 'Volumes[].Attachments'`,
    instanceState: (instance) =>
      `aws ec2 describe-instances --instance-ids ${instance} --query 'Reservations[].Instances[].State.Name'`,
    power: (verb, instance) => `aws ec2 ${verb}-instances --instance-ids ${instance}`,
    awaitStop: (instance) => `aws ec2 wait instance-stopped --instance-ids ${instance}`,
    detach: (disk, _, force) => `aws ec2 detach-volume --volume-id ${disk}${force ? ' --force' : ''}`,
  },
  words: {
    listing: 'describe-volumes',
    unfinishedStates: 'attaching, detaching or busy',
    mustBeOff: 'The instance must be stopped or terminated, and not merely restarting.',
    detachRisk: 'A disk that is mounted hangs as busy, or is pulled from its guest.',
  },
};

const serverState = (server: string) => `openstack server show ${server} -c status -c OS-EXT-STS:task_state`;

const OPENSTACK: ClusterCloud = {
  tool: {
    program: 'openstack',
    prefix: 'openstack',
    picks: '-f value -c COLUMN',
    help: {
      look: [
        'openstack volume list',
        'openstack volume show VOLUME',
        'openstack server list',
        'openstack server show SERVER',
        'openstack server volume list SERVER',
      ],
      change: [
        'openstack server remove volume SERVER VOLUME',
        'openstack server stop SERVER',
        '  also start, reboot and delete',
      ],
      wait: [],
    },
  },
  objects: {
    providerId: (server) => `openstack:///${server}`,
    inTreeSource: { field: 'cinder', type: 'Cinder (a Persistent Disk resource in OpenStack)' },
    topologyKey: 'topology.cinder.csi.openstack.org/zone',
    driver: {
      controller: 'csi-cinder-controllerplugin',
      node: 'csi-cinder-nodeplugin',
      container: 'cinder-csi-plugin',
    },
    deploymentSince: '1.23',
  },
  guest: () => VIRTIO,
  // Cinder has no state for it: the volume is detaching while Nova asks the guest, and in-use between two detaches.
  guestHoldsUp(frame) {
    const { attachment } = frame.cloud;
    return attachment !== null && nodeIn(frame, attachment.node)?.device === 'held';
  },
  commands: {
    volumes: 'openstack volume list',
    volumesInBrief: "openstack volume list -c ID -c Status -c 'Attached to'",
    attachments: (disk) => `openstack volume show ${disk} -f yaml -c status -c attachments`,
    instanceState: serverState,
    power: (verb, server) => `openstack server ${verb} ${server}`,
    awaitStop: (server, takesMs) => `sleep ${takesMs() / 1000}; ${serverState(server)}`,
    detach: (disk, holder) => `openstack server remove volume ${holder} ${disk}`,
  },
  words: {
    listing: 'openstack volume list',
    unfinishedStates: 'reserved, attaching or detaching',
    mustBeOff: 'The server must be SHUTOFF or deleted, and not merely restarting.',
    detachRisk: 'A disk that is mounted goes back to in-use without a word, or is pulled from its guest.',
  },
};

export const CLUSTER_CLOUDS: Readonly<Record<CloudId, ClusterCloud>> = { aws: AWS, openstack: OPENSTACK };

export function clusterCloudOf({ scenario }: { readonly scenario: Scenario }): ClusterCloud {
  return CLUSTER_CLOUDS[cloudOf(scenario).id];
}
