import { asUuid } from '../../../scenario/text.ts';
import { CLOUDS } from '../../../versions/clouds.ts';
import { tell, type Output } from '../../wiring.ts';
import type { Cloud } from '../cloud.ts';
import type { CloudRequest } from '../records.ts';
import { callOpenStack, deviceAt } from './calls.ts';
import { toCinderDriver, toPlugin } from './clients/addresses.ts';
import { toOpenStack } from './services/addresses.ts';
import { OpenStackState } from './state.ts';

/** The Cinder driver's `defaultMaxVolAttachLimit`. */
const USUAL_ATTACH_LIMIT = 256;

function byHand(call: CloudRequest['call'], volume: string, ...nodes: string[]): Output {
  return tell(toOpenStack.api(), { type: 'REQUEST', request: { call, volume, nodes }, caller: null });
}

export const OPENSTACK: Cloud = {
  ...CLOUDS.openstack,
  parties: ['nova', 'cinder'],
  naming: {
    driver: 'cinder.csi.openstack.org',
    plugin: 'cinder',
    attacher: 'cinderDiskAttacher',
    disk: asUuid,
    instance: asUuid,
    inTreeId: (disk) => disk,
  },
  volumeKind: toOpenStack.volume.kind,

  attachDisk: (volume, node) => tell(toPlugin.attach(volume), { type: 'CALL', node }),
  detachDisk: (volume, node, verifySafeToDetach) =>
    tell(toPlugin.detach(volume), { type: 'CALL', node, verifySafeToDetach }),
  deleteDisk: (volume) => tell(toPlugin.delete(volume), { type: 'CALL' }),
  describeInstances: (caller, purpose, nodes, node) =>
    callOpenStack(caller, purpose, { nodes, byName: true }, { node }),
  // `getServerByName` asked for ACTIVE servers only, and a server is that until it is off or gone.
  finds: (state, { on }) =>
    state !== 'unknown' &&
    state !== 'terminated' &&
    (on['keep-stopped-nodes'] || (state !== 'stopped' && state !== 'pending')),

  driver: toCinderDriver,
  creator: (volume, { csi }) => (csi ? toCinderDriver : toPlugin).create(volume),

  guestHalted: (node) => tell(toOpenStack.server(node), { type: 'GUEST_HALTED' }),
  attachLimit: ({ attachLimit }) => attachLimit ?? USUAL_ATTACH_LIMIT,
  guestHolds: (volume, node, holds) => tell(toOpenStack.mapping(volume, node), { type: 'GUEST', holds }),
  deviceUnreleased: () => [],
  deviceLookup: (_, { on, csi }) => (csi || on['cinder-device-by-serial'] ? 'link' : 'path'),

  firstDevices: (count) => Array.from({ length: count }, (_, place) => deviceAt(place)),
  alreadyRunning: (node, mappings) => [
    tell(toOpenStack.server(node), { type: 'ALREADY_RUNNING' }),
    ...mappings.map(({ volume, device }) =>
      tell(toOpenStack.mapping(volume, node), { type: 'ALREADY_ATTACHED', device }),
    ),
  ],
  alreadyGiven: () => [],
  perform(command) {
    if (command.type === 'ATTACH') return byHand('AttachVolume', command.volume, command.node);
    if (command.type === 'DETACH') return byHand('DetachVolume', command.volume);
    if (command.type === 'DELETE') return byHand('DeleteVolume', command.volume);
    if (command.type === 'INTERRUPT') throw new Error('OpenStack has no spot instances');
    return tell(toOpenStack.server(command.node), { type: command.type });
  },
  createState: (volumes) =>
    new OpenStackState(volumes.flatMap(({ name, bindingMode }) => (bindingMode ? name : []))),
};
