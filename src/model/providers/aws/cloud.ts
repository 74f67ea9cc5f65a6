import { CLOUDS } from '../../../versions/clouds.ts';
import { tell, type Output } from '../../wiring.ts';
import type { Cloud } from '../cloud.ts';
import type { CloudRequest } from '../records.ts';
import { toCreation } from './creation/addresses.ts';
import { toDriver } from './driver/addresses.ts';
import { driverDevices } from './driver/device-names.ts';
import { toEc2 } from './ec2/addresses.ts';
import { attachLimitOf } from './ec2/call-facts.ts';
import { toProvider } from './in-tree/addresses.ts';
import { firstDevices } from './in-tree/device-names.ts';
import { callEc2 } from './sdk.ts';
import { AwsState } from './state.ts';

function byHand(request: CloudRequest): Output {
  return tell(toEc2.api(), { type: 'REQUEST', request, byHand: true, throttledByEdit: false, caller: null });
}

export const AWS: Cloud = {
  ...CLOUDS.aws,
  parties: ['ec2'],
  naming: {
    driver: 'ebs.csi.aws.com',
    plugin: 'aws-ebs',
    attacher: 'awsElasticBlockStoreAttacher',
    disk: (digits) => `vol-0${digits.slice(0, 16)}`,
    instance: (digits) => `i-0${digits.slice(0, 16)}`,
    inTreeId: (disk, zone) => `aws://${zone}/${disk}`,
  },
  volumeKind: toEc2.volume.kind,

  attachDisk: (volume, node) => tell(toProvider.attachDisk(volume), { type: 'START', node }),
  detachDisk: (volume, node, verifySafeToDetach) =>
    tell(toProvider.detachDisk(volume), { type: 'START', node, verifySafeToDetach }),
  deleteDisk: (volume) => tell(toProvider.deleteDisk(volume), { type: 'START' }),
  describeInstances: (caller, purpose, nodes, node) =>
    callEc2(caller, purpose, { call: 'DescribeInstances', nodes }, { node }),
  // It sees only running instances up to 1.11, and all but terminated ones since.
  finds: (state, { on }) =>
    on['keep-stopped-nodes'] ? state !== 'unknown' && state !== 'terminated' : state === 'running',

  driver: toDriver,

  creator: (volume, { csi }) => (csi ? toCreation.driver : toCreation.provider)(volume),

  guestHalted: (node) => tell(toEc2.instance(node), { type: 'GUEST_HALTED' }),
  attachLimit: attachLimitOf,
  guestHolds: (volume, node, holds) => tell(toEc2.volume(volume), { type: 'GUEST', node, holds }),
  deviceUnreleased: (node, device) => [tell(toEc2.instance(node), { type: 'DEVICE_UNRELEASED', device })],
  deviceLookup: ({ hypervisor }, { findsNvmeLinks }) =>
    hypervisor === 'xen' ? 'path' : findsNvmeLinks ? 'link' : 'never',

  firstDevices: (count, node, seed, config) =>
    config.csi || count === 0 ? driverDevices(config) : firstDevices(count, node, seed, config),
  alreadyRunning: (node, mappings) => [
    tell(toEc2.instance(node), { type: 'ALREADY_RUNNING' }),
    ...mappings.map(({ volume, device }) =>
      tell(toEc2.volume(volume), { type: 'ALREADY_ATTACHED', node, device }),
    ),
  ],
  alreadyGiven: (node, devices) => [tell(toProvider.deviceNames(node), { type: 'ALREADY_GIVEN', devices })],
  perform(command) {
    if (command.type === 'ATTACH')
      return byHand({ call: 'AttachVolume', volume: command.volume, nodes: [command.node] });
    if (command.type === 'DETACH')
      return byHand({ call: 'DetachVolume', volume: command.volume, nodes: [], force: command.force });
    if (command.type === 'DELETE') return byHand({ call: 'DeleteVolume', volume: command.volume, nodes: [] });
    if (command.type === 'INTERRUPT') return tell(toEc2.spot(command.node), { type: 'INTERRUPT' });
    return tell(toEc2.instance(command.node), { type: command.type });
  },

  createState: (volumes) => new AwsState(volumes),
};
