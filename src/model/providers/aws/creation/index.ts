import type { Component } from '../../../component.ts';
import { toCreation } from './addresses.ts';
import { driverCreateActor, providerCreateActor } from './create-disk.ts';

export interface Vocabulary {
  readonly events: Record<never, never>;
  readonly note: never;
  readonly view: never;
}

export const creation: Component<Vocabulary, typeof toCreation> = {
  title: 'Creating a disk',
  cloud: 'aws',
  addresses: toCreation,
  actors: { driver: driverCreateActor, provider: providerCreateActor },
  stories: { events: {} },
};
