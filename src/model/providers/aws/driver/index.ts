import type { Component, OnPair } from '../../../component.ts';
import { DRIVER_PARTY } from '../../driver.ts';
import type { CloudAnswer } from '../../records.ts';
import type { DriverNote } from '../../vocabulary.ts';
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
    | DriverNote
    | OnPair<
        'driver-polled',
        {
          outcome: 'polls-again' | 'aborts' | 'bails-out';
          want: 'attached' | 'detached';
          device: string;
          answer: CloudAnswer;
        }
      >;
  readonly view: never;
}

export const driver: Component<Vocabulary, typeof toDriver> = {
  title: 'EBS CSI driver',
  cloud: 'aws',
  addresses: toDriver,
  actors: {
    publish: driverPublishActor,
    unpublish: driverUnpublishActor,
    delete: driverDeleteActor,
    waiter: driverWaiterActor,
    deviceNames: driverDeviceNamesActor,
    sdk: driverSdkActor,
  },
  parties: { driver: DRIVER_PARTY },
  stories,
};
