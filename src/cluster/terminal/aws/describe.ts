import { search, type JSONValue } from '@jmespath-community/jmespath';
import { awaited } from '../../../explain/remedies/steps.ts';
import { literally } from '../../../model/log/message.ts';
import { GAP } from '../../../model/log/message.ts';
import type { Moment } from '../../objects/object.ts';
import { notModelled, ToolError } from '../shell.ts';
import { misuse, serviceError, type Operation, type Options } from './options.ts';
import { ec2Instances, ec2Volumes } from './resources.ts';

/** By the name of a filter, where its values are. */
type Filters = Readonly<Record<string, string>>;

const VOLUME_FILTERS: Filters = {
  'volume-id': 'VolumeId',
  status: 'State',
  'availability-zone': 'AvailabilityZone',
  'attachment.instance-id': 'Attachments[].InstanceId',
  'attachment.status': 'Attachments[].State',
  'attachment.device': 'Attachments[].Device',
};

const INSTANCE_FILTERS: Filters = {
  'instance-id': 'InstanceId',
  'instance-state-name': 'State.Name',
  'private-dns-name': 'PrivateDnsName',
  'availability-zone': 'Placement.AvailabilityZone',
  'block-device-mapping.volume-id': 'BlockDeviceMappings[].Ebs.VolumeId',
};

function filtered<Item extends object>(items: readonly Item[], options: Options, filters: Filters): Item[] {
  const tests = options.all('filters').map((text) => {
    const [, name, list = ''] = /^Name=([^,]+),\s*Values=\[?(.*?)\]?$/.exec(text) ?? [];
    if (name === undefined) {
      if (/^[[{]/.test(text)) throw notModelled('filters in JSON', 'Write Name=status,Values=in-use.');
      throw misuse("Error parsing parameter '--filters': …");
    }
    const path = name.startsWith('tag:')
      ? `Tags[?Key==\`${JSON.stringify(name.slice('tag:'.length))}\`].Value`
      : Object.hasOwn(filters, name) && filters[name];
    if (!path)
      throw notModelled(`the filter ${name}`, `It has ${Object.keys(filters).join(', ')} and tag:KEY.`);
    const patterns = list.split(',').map((value) => value.split(/\*+/).map(literally).join('.*'));
    return { path, wanted: new RegExp(`^(${patterns.join('|')})$`) };
  });
  return items.filter((item) =>
    tests.every(({ path, wanted }) =>
      [search(item as JSONValue, path)].flat().some((value) => wanted.test(value as string)),
    ),
  );
}

export function checkVolumeIds(ids: readonly string[], call: string, moment: Moment): void {
  const volumes = ec2Volumes(moment);
  const absent = ids.find((id) => volumes.every(({ VolumeId }) => VolumeId !== id));
  if (absent === undefined) return;
  throw absent.startsWith('vol-')
    ? serviceError('InvalidVolume.NotFound', call, `The volume '${absent}' does not exist.`)
    : serviceError(
        'InvalidParameterValue',
        call,
        `Value (${absent}) for parameter volumes is invalid. Expected: 'vol-...'.`,
      );
}

export function checkInstanceIds(ids: readonly string[], call: string, moment: Moment): void {
  const instances = ec2Instances(moment);
  const absent = ids.find((id) => instances.every(({ InstanceId }) => InstanceId !== id));
  if (absent === undefined) return;
  throw absent.startsWith('i-')
    ? serviceError('InvalidInstanceID.NotFound', call, `The instance ID '${absent}' does not exist`)
    : serviceError('InvalidInstanceID.Malformed', call, `Invalid id: "${absent}"`);
}

function volumesFor(options: Options, moment: Moment) {
  const ids = options.all('volume-ids');
  checkVolumeIds(ids, 'DescribeVolumes', moment);
  return filtered(ec2Volumes(moment), options, VOLUME_FILTERS).filter(
    ({ VolumeId }) => ids.length === 0 || ids.includes(VolumeId),
  );
}

function instancesFor(options: Options, moment: Moment) {
  const ids = options.all('instance-ids');
  checkInstanceIds(ids, 'DescribeInstances', moment);
  return filtered(ec2Instances(moment), options, INSTANCE_FILTERS).filter(
    ({ InstanceId }) => ids.length === 0 || ids.includes(InstanceId),
  );
}

const PAGING = 'starting-token page-size max-items';
const OF_VOLUMES = { options: 'volume-ids... filters...', others: PAGING };
const OF_INSTANCES = { options: 'instance-ids... filters...', others: PAGING };

function waiter(
  name: string,
  of: typeof OF_VOLUMES,
  statesAt: (options: Options, moment: Moment) => string[],
  wanted: string,
): Operation {
  return {
    ...of,
    run(options, shell) {
      const { run, atMs } = shell;
      const end = awaited(run, atMs, (index) =>
        statesAt(options, { run, atMs, index }).every((state) => state === wanted),
      );
      shell.sleep(end.atMs - atMs);
      if (!end.isMet) throw new ToolError(`aws: [ERROR]: Waiter ${name} failed: Max attempts exceeded`, 255);
    },
  };
}

const instanceStates = (options: Options, moment: Moment) =>
  instancesFor(options, moment).map(({ State }) => State.Name);
const volumeStates = (options: Options, moment: Moment) =>
  volumesFor(options, moment).map(({ State }) => State);

export const READS: Readonly<Record<string, Operation>> = {
  'ec2 describe-volumes': {
    ...OF_VOLUMES,
    run: (options, shell) => ({ Volumes: volumesFor(options, shell) }),
  },
  'ec2 describe-instances': {
    ...OF_INSTANCES,
    run: (options, shell) => ({
      Reservations: instancesFor(options, shell).map((instance) => ({ Instances: [instance] })),
    }),
  },
  'ec2 describe-instance-status': {
    options: 'instance-ids... include-all-instances',
    others: `filters ${PAGING}`,
    run: (options, shell) => ({
      InstanceStatuses: instancesFor(options, shell)
        .filter(({ State }) => options.has('include-all-instances') || State.Name === 'running')
        .map(({ Placement, InstanceId, State }) => ({
          ...Placement,
          InstanceId,
          InstanceState: State,
          InstanceStatus: { Status: GAP },
          SystemStatus: { Status: GAP },
        })),
    }),
  },
  'ec2 wait instance-stopped': waiter('InstanceStopped', OF_INSTANCES, instanceStates, 'stopped'),
  'ec2 wait instance-running': waiter('InstanceRunning', OF_INSTANCES, instanceStates, 'running'),
  'ec2 wait instance-terminated': waiter('InstanceTerminated', OF_INSTANCES, instanceStates, 'terminated'),
  'ec2 wait volume-available': waiter('VolumeAvailable', OF_VOLUMES, volumeStates, 'available'),
};
