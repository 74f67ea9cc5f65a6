import type { Component, OnPair } from '../../../component.ts';
import type { CloudAnswer } from '../../records.ts';
import type { CallKind } from '../call-stories.ts';
import { sdkActor } from '../sdk.ts';
import { toProvider } from './addresses.ts';
import { attachDiskActor } from './attach-disk.ts';
import { attachmentPollActor } from './attachment-poll.ts';
import { deleteDiskActor } from './delete-disk.ts';
import { detachDiskActor } from './detach-disk.ts';
import { deviceNamesActor } from './device-names.ts';
import { stories } from './stories.ts';

export interface Vocabulary {
  readonly events: { controller: CallKind; 'pv-controller': CallKind };
  readonly note:
    | { kind: 'request-held-back'; delayMs: number }
    | OnPair<'device-assigned', { device: string; alreadyAttached: boolean }>
    | OnPair<'device-released'>
    | {
        kind: 'volume-polled';
        volume: string;
        want: 'attached' | 'detached';
        isFirst: boolean;
        answer: CloudAnswer;
      };
  readonly view: never;
}

export const inTree: Component<Vocabulary, typeof toProvider> = {
  title: 'AWS provider',
  cloud: 'aws',
  addresses: toProvider,
  actors: {
    attachDisk: attachDiskActor,
    detachDisk: detachDiskActor,
    deleteDisk: deleteDiskActor,
    attachmentPoll: attachmentPollActor,
    deviceNames: deviceNamesActor,
    sdk: sdkActor,
  },
  stories,
};
