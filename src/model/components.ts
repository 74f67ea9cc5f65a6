import { scheduler } from './scheduler/index.ts';
import type { AddressOf } from './address.ts';
import { apiServer } from './api-server/index.ts';
import { attachDetach } from './attach-detach/index.ts';
import type { Component, Party } from './component.ts';
import type { Config } from './config.ts';
import { controllerManager } from './controller-manager/index.ts';
import { csi } from './csi/index.ts';
import type { Actor } from './define-actor.ts';
import { kubelet } from './kubelet/index.ts';
import { CLOUD_COMPONENTS } from './providers/components.ts';
import { pvController } from './pv-controller/index.ts';
import { script } from './script/index.ts';

/** Every component, in the order of their lanes. */
export const COMPONENTS = {
  script,
  ...CLOUD_COMPONENTS,
  csi,
  attachDetach,
  controllerManager,
  pvController,
  scheduler,
  apiServer,
  kubelet,
};

type Components = typeof COMPONENTS;
type VocabularyOf<Each> = Each extends Component<infer Own, infer _> ? Own : never;
type Vocabularies = VocabularyOf<Components[keyof Components]>;
type KindsIn<Events> = Events extends unknown
  ? { [Name in keyof Events]: { readonly actor: Name; readonly kind: Events[Name] } }[keyof Events]
  : never;

export type PartyAndKind = KindsIn<Vocabularies['events']>;
export type PartyName = PartyAndKind['actor'];
export type KindAt<Name extends PartyName> = Extract<PartyAndKind, { actor: Name }>['kind'];
export type Note = Vocabularies['note'];
export type View = Readonly<Vocabularies['view']>;
export type ViewOf<Of extends View['of']> = Extract<View, { of: Of }>;

export const PARTIES: ReadonlyMap<string, Party> = new Map(
  Object.values(COMPONENTS).flatMap(({ parties = {} }) => Object.entries<Party>(parties)),
);

/** Every kind of actor, by the path with which an action's record names it, such as `kubelet.host`. */
export const ADDRESSES = new Map(
  Object.entries(COMPONENTS).flatMap(([key, { title: component, addresses }]) =>
    Object.entries<AddressOf>(addresses).map(([name, { kind, title, plumbing }]) => [
      `${key}.${name}`,
      { kind, title, plumbing, component },
    ]),
  ),
);

export function actorKinds(config: Config): Actor<AddressOf>[] {
  return Object.values(COMPONENTS).flatMap(({ actors }) =>
    Object.values(actors).map((create) => create(config)),
  );
}
