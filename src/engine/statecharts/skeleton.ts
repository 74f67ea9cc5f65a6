import type { AnyStateMachine } from 'xstate';

/** A guard or an action as a machine's definition names it. */
export type Part =
  string | ((...given: never) => unknown) | { readonly type: string; readonly params?: unknown };

/** What takes the place of each part. `place` is its index among the machine's parts. */
export interface StandIns {
  guard(place: number): unknown;
  action(place: number, part: Part): unknown;
}

type Fields = Readonly<Record<string, unknown>>;

function mapValues(fields: Fields, change: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value)]));
}

/** A machine's definition with no context, and with its guards and actions taken out into `parts`. */
export function skeletonOf(machine: AnyStateMachine, standIns: StandIns): { config: Fields; parts: Part[] } {
  const parts: Part[] = [];
  const actions = (given: unknown) =>
    ([given].flat() as Part[]).map((part) => standIns.action(parts.push(part) - 1, part));

  function transitions(given: unknown): unknown {
    if (Array.isArray(given)) return given.map(transitions);
    if (typeof given !== 'object' || given === null) return given;
    const { guard, actions: own = [], ...rest } = given as Fields;
    const guarded = guard !== undefined && { guard: standIns.guard(parts.push(guard as Part) - 1) };
    return { ...rest, ...guarded, actions: actions(own) };
  }

  function state(given: unknown): Fields {
    const {
      context: _,
      entry = [],
      exit = [],
      on = {},
      after = {},
      states = {},
      always,
      ...rest
    } = given as Fields;
    return {
      ...rest,
      entry: actions(entry),
      exit: actions(exit),
      on: mapValues(on as Fields, transitions),
      after: mapValues(after as Fields, transitions),
      states: mapValues(states as Fields, state),
      always: transitions(always),
    };
  }
  return { config: state(machine.config), parts };
}
