import type {
  AnyStateMachine,
  ContextFrom,
  EventFromLogic,
  InputFrom,
  SnapshotFrom,
  StateMachine,
} from 'xstate';
import type { ActorKind } from '../engine/actor-kind.ts';
import type { Message } from '../engine/outputs.ts';
import type { AddressOf } from './address.ts';
import type { View } from './components.ts';
import type { EventRoute } from './events.ts';
import type { Cluster, Moment, Output } from './wiring.ts';
import type { World } from './world.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

type DelaysOf<Machine> =
  Machine extends StateMachine<
    infer _1,
    infer _2,
    infer _3,
    infer _4,
    infer _5,
    infer _6,
    infer Delay,
    infer _8,
    infer _9,
    infer _10,
    infer _11,
    infer _12,
    infer _13,
    infer _14
  >
    ? Delay
    : never;

/** The fields of a machine's events that no sender gives. */
type FactsOf<Machine extends AnyStateMachine, Accepts> = Exclude<
  KeysOf<EventFromLogic<Machine>>,
  KeysOf<Accepts>
> &
  keyof EventFromLogic<Machine>;

/** A message, or the firing of one of the machine's timers. */
type Delivered<Machine, Accepts> =
  | (Accepts & { readonly timer?: undefined })
  | { readonly type: `xstate.after.${string}`; readonly timer: DelaysOf<Machine> };

/** An object without its methods that return nothing, which are those that change it. */
export type ReadOnly<Value> =
  Value extends Map<infer Key, infer Item>
    ? ReadonlyMap<Key, Item>
    : Value extends readonly unknown[] | ((...given: never) => unknown) | string | number | null
      ? Value
      : {
          readonly [
            Key in keyof Value as Value[Key] extends (...given: never) => undefined | void ? never : Key
          ]: ReadOnly<Value[Key]>;
        };

/** A table that must have exactly these keys, and is left out if there are none. */
type Table<Name extends string, Entries> = [keyof Entries] extends [never]
  ? { readonly [Key in Name]?: undefined }
  : { readonly [Key in Name]: Entries };

type Wiring<Machine extends AnyStateMachine, Accepts, Names> = {
  readonly input: (names: Names, world: ReadOnly<World>) => InputFrom<Machine>;
  readonly process?: (names: Names) => string;
  readonly shares?: (snapshot: SnapshotFrom<Machine>) => readonly Output[];
  readonly view?: (snapshot: SnapshotFrom<Machine>) => View;
  readonly affect?: (
    message: Delivered<Machine, Accepts>,
    names: Names,
    world: World,
    moment: Moment,
  ) => void;
} & Table<'timers', Record<DelaysOf<Machine>, (context: ContextFrom<Machine>) => EventRoute>> &
  Table<
    'facts',
    {
      readonly [Fact in FactsOf<Machine, Accepts>]: (
        message: Delivered<Machine, Accepts>,
        names: Names,
        world: ReadOnly<World>,
        moment: Omit<Moment, 'stayAwakeUntil'>,
      ) => EventFromLogic<Machine>[Fact] | false;
    }
  >;

export type Actor<At> = ActorKind<Cluster> & { readonly addressOf: At };

interface AnyWiring extends Omit<ActorKind<Cluster>, 'name' | 'timer' | 'facts'> {
  readonly timers?: Readonly<Record<string, (context: unknown) => EventRoute>>;
  readonly facts?: Readonly<Record<string, (...delivery: Parameters<FactsReader>) => unknown>>;
}
type FactsReader = NonNullable<ActorKind<Cluster>['facts']>;

/** A fact that is false or undefined is left off the message, so that most deliveries have none and are cached by message alone. */
function readerOf(facts: NonNullable<AnyWiring['facts']>): FactsReader {
  const readers = Object.entries(facts).map(([name, read]) => ({ name, read }));
  return (message, names, world, moment) => {
    let found: Record<string, unknown> | undefined;
    for (const { name, read } of readers) {
      const value = read(message, names, world, moment);
      if (value !== undefined && value !== false) (found ??= {})[name] = value;
    }
    return found;
  };
}

/** Ties a machine to the addresses that reach it, and gives each of its timers an event and each of its facts a source. */
export function defineActor<
  Machine extends AnyStateMachine,
  Accepts extends Message,
  Names extends readonly string[],
>(
  addressOf: AddressOf<Accepts, Names>,
  machine: Machine &
    ([Accepts] extends [EventFromLogic<Machine>] ? unknown : 'It does not take the messages of this address'),
  wiring: NoInfer<Wiring<Machine, Accepts, Names>>,
): Actor<AddressOf<Accepts, Names>> {
  const { timers, facts, ...rest } = { ...wiring, machine } as AnyWiring;
  return {
    ...rest,
    addressOf,
    name: addressOf.kind,
    timer: (name, context) => timers?.[name]?.(context),
    facts: facts && readerOf(facts),
  };
}

/** Narrows a machine's event to those with a field. Unlike `in`, it refuses a name that no event has. */
export function has<Event extends Message, Field extends KeysOf<Event>>(
  message: Event,
  field: Field,
): message is Extract<Event, Record<Field, unknown>> {
  return field in message;
}
