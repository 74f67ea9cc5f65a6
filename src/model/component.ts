import type { CloudId } from '../versions/clouds.ts';
import type { PartyName } from './components.ts';
import type { Config } from './config.ts';
import type { Actor } from './define-actor.ts';
import type { Stories } from './story.ts';
import type { Trace } from './trace.ts';

/** What a component adds to a trace. */
export interface AnyVocabulary {
  /** The kinds of its events, under the party at which each occurs. These names are in event ids, so they are public. */
  readonly events: object;
  /** What its machines say that they did or saw. Notes change nothing in a run. */
  readonly note: { readonly kind: string };
  /** What its actors hold, as plain data. All else reads these and the notes, and never a machine's context. */
  readonly view: { readonly of: string };
}

/** A note about one volume on one node. */
export type OnPair<Kind extends string, Fields = unknown> = {
  kind: Kind;
  volume: string;
  node: string;
} & Fields;

/** Someone at whom events occur: the first part of an event's id. */
export type Party = {
  readonly name: string;
  /** What stands before the name of one of its events, as in "the kubelet’s “mount”". */
  readonly owner: string;
} & (
  | { readonly lane: Lane; readonly drawnWith?: never }
  | { readonly drawnWith: PartyName; readonly lane?: never }
);

interface Lane {
  /** With null there is a lane for each node. */
  readonly subtitle: ((trace: Trace, config: Config) => string) | null;
  /** Those of the run's own cloud are always shown too. */
  readonly isAlwaysShown?: true;
}

export interface Component<Own extends AnyVocabulary, Addresses> {
  /** The heading of its machines in the list of statecharts. */
  readonly title: string;
  /** If it is part of one cloud, the runs on any other go without it. */
  readonly cloud?: CloudId;
  readonly addresses: Addresses;
  /** One for each of its addresses. */
  readonly actors: { readonly [Name in keyof Addresses]: (config: Config) => Actor<Addresses[Name]> };
  /** The parties that it brings. Other components may give them events too. */
  readonly parties?: { readonly [Name in keyof Own['events']]?: Party };
  readonly stories: Stories<Own>;
}
