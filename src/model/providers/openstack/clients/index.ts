import type { Component } from '../../../component.ts';
import { CONTROLLER_PROCESS, DRIVER_PROCESS } from '../../../wiring.ts';
import { DRIVER_OUTCOMES, DRIVER_PARTY, RPC_WORDS } from '../../driver.ts';
import type { CallKind, DriverNote } from '../../vocabulary.ts';
import { toCinderDriver, toPlugin } from './addresses.ts';
import { clientActor } from './client.ts';
import * as driver from './driver.ts';
import * as plugin from './plugin.ts';
import { CALL_STORIES } from './stories.ts';

interface PluginVocabulary {
  readonly events: { controller: CallKind; 'pv-controller': CallKind };
  readonly note: never;
  readonly view: never;
}

interface DriverVocabulary {
  readonly events: { driver: CallKind | 'rpc' };
  readonly note: DriverNote;
  readonly view: never;
}

export const cinderPlugin: Component<PluginVocabulary, typeof toPlugin> = {
  title: 'Cinder plugin',
  cloud: 'openstack',
  addresses: toPlugin,
  actors: {
    attach: plugin.attachActor,
    detach: plugin.detachActor,
    delete: plugin.deleteActor,
    create: plugin.createActor,
    client: clientActor(toPlugin.client, CONTROLLER_PROCESS),
  },
  stories: { events: { controller: CALL_STORIES, 'pv-controller': CALL_STORIES } },
};

export const cinderDriver: Component<DriverVocabulary, typeof toCinderDriver> = {
  title: 'Cinder CSI driver',
  cloud: 'openstack',
  addresses: toCinderDriver,
  actors: {
    publish: driver.publishActor,
    unpublish: driver.unpublishActor,
    delete: driver.deleteActor,
    create: driver.createActor,
    client: clientActor(toCinderDriver.client, DRIVER_PROCESS),
  },
  parties: { driver: DRIVER_PARTY },
  stories: { events: { driver: { ...CALL_STORIES, rpc: RPC_WORDS } }, notes: { driver: DRIVER_OUTCOMES } },
};
