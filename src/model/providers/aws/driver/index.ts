import type { Component, OnPair } from '../../../component.ts';
import type { Rpc } from '../../../csi/attacher.ts';
import type { ProviderError } from '../../errors.ts';
import type { CloudAnswer } from '../../records.ts';
import type { CallKind } from '../call-stories.ts';
import { driverSdkActor } from '../sdk.ts';
import { toDriver } from './addresses.ts';
import { driverDeleteActor } from './delete.ts';
import { driverDeviceNamesActor } from './device-names.ts';
import { driverPublishActor } from './publish.ts';
import { stories } from './stories.ts';
import { driverUnpublishActor } from './unpublish.ts';
import { driverWaiterActor } from './waiter.ts';

export interface Vocabulary {
  readonly events: { driver: CallKind | 'call-timeout' | 'rpc' };
  readonly note:
    | OnPair<'driver-called' | 'driver-cancelled', { rpc: Rpc }>
    | OnPair<
        'driver-polled',
        {
          outcome: 'polls-again' | 'aborts' | 'bails-out';
          want: 'attached' | 'detached';
          device: string;
          answer: CloudAnswer;
        }
      >
    /** `skipped` is for an unpublish that found nothing to detach. */
    | OnPair<'driver-finished', { rpc: Rpc; error: ProviderError | null; device: string; skipped: boolean }>
    | { kind: 'driver-deleted'; volume: string; error: ProviderError | null };
  readonly view: never;
}

export const driver: Component<Vocabulary, typeof toDriver> = {
  title: 'EBS CSI driver',
  addresses: toDriver,
  actors: {
    publish: driverPublishActor,
    unpublish: driverUnpublishActor,
    delete: driverDeleteActor,
    waiter: driverWaiterActor,
    deviceNames: driverDeviceNamesActor,
    sdk: driverSdkActor,
  },
  parties: {
    driver: { name: 'Driver', owner: 'the driver’s', lane: { subtitle: () => 'EBS CSI controller' } },
  },
  stories,
};
