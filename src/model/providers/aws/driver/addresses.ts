import { addresses, type PerNode, type PerPair, type PerVolume } from '../../../address.ts';
import type { SdkEvent } from '../sdk.ts';
import type { DriverDeleteEvent } from './delete.ts';
import type { DriverDeviceNamesEvent } from './device-names.ts';
import type { DriverPublishEvent } from './publish.ts';
import type { DriverUnpublishEvent } from './unpublish.ts';
import type { DriverWaiterEvent } from './waiter.ts';

export const toDriver = {
  publish: addresses<DriverPublishEvent, PerPair>('driver-publish', 'ControllerPublishVolume'),
  unpublish: addresses<DriverUnpublishEvent, PerPair>('driver-unpublish', 'ControllerUnpublishVolume'),
  delete: addresses<DriverDeleteEvent, PerVolume>('driver-delete', 'DeleteVolume'),
  waiter: addresses<DriverWaiterEvent, [volume: string, node: string, want: 'attached' | 'detached']>(
    'driver-waiter',
    'Attachment waiter',
  ),
  deviceNames: addresses<DriverDeviceNamesEvent, PerNode>(
    'driver-device-names',
    'Device name reservations',
    'plumbing',
  ),
  sdk: addresses<SdkEvent, [callerKind: string, ...callerNames: string[]]>(
    'driver-sdk',
    'Driver’s AWS SDK call',
    'plumbing',
  ),
};
