import { addresses, type PerNode, type PerVolume } from '../../../address.ts';
import type { SdkEvent } from '../sdk.ts';
import type { AttachDiskEvent } from './attach-disk.ts';
import type { AttachmentPollEvent } from './attachment-poll.ts';
import type { DeleteDiskEvent } from './delete-disk.ts';
import type { DetachDiskEvent } from './detach-disk.ts';
import type { DeviceNamesEvent } from './device-names.ts';

export const toProvider = {
  attachDisk: addresses<AttachDiskEvent, PerVolume>('attach-disk', 'Attach operation'),
  detachDisk: addresses<DetachDiskEvent, PerVolume>('detach-disk', 'Detach operation'),
  deleteDisk: addresses<DeleteDiskEvent, PerVolume>('delete-disk', 'Delete operation'),
  attachmentPoll: addresses<AttachmentPollEvent, PerVolume>('attachment-poll', 'Attachment poll'),
  deviceNames: addresses<DeviceNamesEvent, PerNode>('device-names', 'Device name allocator', 'plumbing'),
  /** One for each caller, which has one call in flight at a time. */
  sdk: addresses<SdkEvent, [callerKind: string, ...callerNames: string[]]>(
    'aws-sdk',
    'AWS SDK call',
    'plumbing',
  ),
};
