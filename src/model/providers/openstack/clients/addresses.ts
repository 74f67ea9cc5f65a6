import { addresses, type PerPair, type PerVolume } from '../../../address.ts';
import type { ClientEvent } from './client.ts';
import type { OperationEvent } from './operation.ts';

type Caller = [callerKind: string, ...callerNames: string[]];

export const toPlugin = {
  attach: addresses<OperationEvent, PerVolume>('cinder-attach', 'Attach operation'),
  detach: addresses<OperationEvent, PerVolume>('cinder-detach', 'Detach operation'),
  delete: addresses<OperationEvent, PerVolume>('cinder-delete', 'Delete operation'),
  create: addresses<OperationEvent, PerVolume>('cinder-create', 'Create operation'),
  /** One for each caller, which has one call in flight at a time. */
  client: addresses<ClientEvent, Caller>('openstack-sdk', 'OpenStack call', 'plumbing'),
};

export const toCinderDriver = {
  publish: addresses<OperationEvent, PerPair>('driver-cinder-publish', 'ControllerPublishVolume'),
  unpublish: addresses<OperationEvent, PerPair>('driver-cinder-unpublish', 'ControllerUnpublishVolume'),
  delete: addresses<OperationEvent, PerVolume>('driver-cinder-delete', 'DeleteVolume'),
  create: addresses<OperationEvent, PerVolume>('driver-cinder-create', 'CreateVolume'),
  client: addresses<ClientEvent, Caller>('driver-openstack-sdk', 'Driver’s OpenStack call', 'plumbing'),
};
