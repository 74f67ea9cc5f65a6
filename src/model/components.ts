import type { CloudId } from '../versions/clouds.ts';
import { scheduler } from './scheduler/index.ts';
import type { AddressOf } from './address.ts';
import { apiServer } from './api-server/index.ts';
import { attachDetach } from './attach-detach/index.ts';
import type { Component, Party } from './component.ts';
import type { Config } from './config.ts';
import { controllerManager } from './controller-manager/index.ts';
import type { Actor } from './define-actor.ts';
import { kubelet } from './kubelet/index.ts';
import * as later from './later.ts';
import { CLOUD_COMPONENTS } from './providers/components.ts';
import { pvController } from './pv-controller/index.ts';
import { script } from './script/index.ts';

/** The components, in the order of their lanes. A null holds the place of one from `later.ts`; the rest of those come last. */
const PLACES = {
  script,
  drains: null,
  ...CLOUD_COMPONENTS,
  csi: null,
  attachDetach,
  controllerManager,
  pvController,
  scheduler,
  apiServer,
  kubelet,
};

/** Every component. In the page the later ones are missing at first, so read it through `followComponents`. */
export const COMPONENTS = { ...PLACES, ...later };

type Components = typeof COMPONENTS;
type VocabularyOf<Each> = Each extends Component<infer Own, infer _> ? Own : never;
type Vocabularies = VocabularyOf<Components[keyof Components]>;
type KindsIn<Events> = Events extends unknown
  ? { [Name in keyof Events]: { readonly actor: Name; readonly kind: Events[Name] } }[keyof Events]
  : never;

type Declared = KindsIn<Vocabularies['events']>;

export type PartyName = Declared['actor'];
export type KindAt<Name extends PartyName> = Extract<Declared, { actor: Name }>['kind'];
export type PartyAndKind = {
  [Name in PartyName]: { readonly actor: Name; readonly kind: KindAt<Name> };
}[PartyName];
export type Note = Vocabularies['note'];
export type View = Readonly<Vocabularies['view']>;
export type ViewOf<Of extends View['of']> = Extract<View, { of: Of }>;

type Registered = Components[keyof Components];

const listeners: ((components: readonly Registered[]) => void)[] = [];
let hasLater = Object.keys(later).length > 0;

function loaded(): [key: string, component: Registered][] {
  return Object.entries(COMPONENTS).filter(([, component]) => component !== null);
}

/** False only in the page, until it has fetched `later.ts`. */
export function hasAllComponents(): boolean {
  return hasLater;
}

export function addComponents(components: typeof later): void {
  if (hasLater) return;
  hasLater = true;
  Object.assign(COMPONENTS, components);
  for (const listener of listeners) listener(loaded().map(([, component]) => component));
}

/** For what is derived from the components. Calls `derive` now, and again when the later ones are added. */
export function followComponents(derive: (components: readonly Registered[]) => void): void {
  listeners.push(derive);
  derive(loaded().map(([, component]) => component));
}

export let PARTIES: ReadonlyMap<string, Party & Pick<Registered, 'cloud'>>;

/** Every kind of actor, by the path with which an action's record names it, such as `kubelet.host`. */
export let ADDRESSES: ReadonlyMap<
  string,
  Pick<AddressOf, 'kind' | 'title' | 'plumbing'> & { component: string; cloud?: CloudId }
>;

followComponents((components) => {
  PARTIES = new Map(
    components.flatMap(({ parties = {}, cloud }) =>
      Object.entries<Party>(parties).map(([name, party]) => [name, { ...party, cloud }]),
    ),
  );
  ADDRESSES = new Map(
    loaded().flatMap(([key, { title: component, addresses, cloud }]) =>
      Object.entries<AddressOf>(addresses).map(([name, { kind, title, plumbing }]) => [
        `${key}.${name}`,
        { kind, title, plumbing, component, cloud },
      ]),
    ),
  );
});

export function isOn(cloud: CloudId, { cloud: own = cloud }: Pick<Registered, 'cloud'>): boolean {
  return own === cloud;
}

export function actorKinds(config: Config): Actor<AddressOf>[] {
  return loaded()
    .filter(([, component]) => isOn(config.cloud.id, component))
    .flatMap(([, { actors }]) => Object.values(actors).map((create) => create(config)));
}
