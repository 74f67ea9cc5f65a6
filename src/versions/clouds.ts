export type CloudId = 'aws' | 'openstack';

/** What is known of a cloud without running it. Code outside the providers reads these, and never asks which cloud it has. */
export interface CloudTraits {
  readonly id: CloudId;
  /** Where the truth is, as in "attached in AWS". */
  readonly name: string;
  /** Who answers calls, whichever service that is. */
  readonly api: string;
  /** Who runs the machines, and attaches and detaches. */
  readonly compute: string;
  /** Who keeps the disks. */
  readonly storage: string;
  /** As in "the EBS driver" and "an EBS volume". */
  readonly product: string;
  readonly defaultZone: string;
  /** A detach can be forced past the guest. */
  readonly hasForce: boolean;
  /** What becomes of an attach or a detach that does not finish. */
  readonly whenStuck: string;
  /** Its own names for the calls and the states of a machine, where they are not EC2's, which the scenario format uses. */
  readonly names: Readonly<Record<string, string>>;
  /** The actions, faults, fields, timings and kinds of actor that mean nothing there. */
  readonly lacks: readonly string[];
  /** What was never checked against such a cloud, and matters to every run on it. */
  readonly assumes: string | null;
}

export const CLOUDS: Readonly<Record<CloudId, CloudTraits>> = {
  aws: {
    id: 'aws',
    name: 'AWS',
    api: 'EC2',
    compute: 'EC2',
    storage: 'EC2',
    product: 'EBS',
    defaultZone: 'us-east-1a',
    hasForce: true,
    whenStuck: 'EC2 has no time limit for that, and the request cannot be taken back.',
    names: {},
    lacks: ['openstack-attach', 'openstack-detach', 'openstack-delete'],
    assumes: null,
  },
  openstack: {
    id: 'openstack',
    name: 'OpenStack',
    api: 'OpenStack',
    compute: 'Nova',
    storage: 'Cinder',
    product: 'Cinder',
    defaultZone: 'nova',
    hasForce: false,
    whenStuck: 'The request cannot be taken back.',
    names: {
      DescribeVolumes: 'GetVolume',
      DescribeInstances: 'GetServer',
      pending: 'powering-on',
      stopping: 'powering-off',
      stopped: 'SHUTOFF',
      'shutting-down': 'deleting',
      terminated: 'deleted',
    },
    // prettier-ignore
    lacks: [
      'aws-attach', 'aws-detach', 'aws-delete', 'add-interface', 'remove-interface', 'spot-interruption', 'consolidate-node',
      'throttle', 'stale-read', 'account-load', 'create-fails', 'network-interface',
      'hypervisor', 'overLimit', 'startupTaint', 'migrated', 'spotNotice', 'noticeLatency', 'node-termination',
    ],
    assumes:
      'Nothing was tried on a live OpenStack. Assumed: its latencies, that reads are never stale or throttled, and that a guest refuses to give up a mounted disk.',
  },
};

/** A call or a machine's state, as that cloud names it. */
export function nameOn({ names }: CloudTraits, name: string): string {
  return names[name] ?? name;
}

/** A fixed sentence, which is written for AWS, in a cloud's own names. It must hold nothing that a user has named. */
export function reworded(sentence: string, { name, api, product }: CloudTraits): string {
  return sentence.replace(/\b(AWS|EC2|EBS)\b/g, (word) =>
    word === 'AWS' ? name : word === 'EC2' ? api : product,
  );
}
