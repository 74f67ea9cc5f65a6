import { initialTransition, transition, type AnyMachineSnapshot, type AnyStateMachine } from 'xstate';
import type { Message } from '../outputs.ts';
import { Evaluation, type TimerOrder } from './evaluation.ts';
import { configurationOf, pathsOf, type Configuration, type MachineAction } from './paths.ts';

/** Where a machine is. */
export interface Position {
  readonly configuration: Configuration;
  readonly context: object;
}

export interface Move extends Position {
  /** What the actions returned, and the orders for timers, in the order in which they ran. */
  readonly outputs: readonly unknown[];
}

/** Steps a statechart without running it: nothing happens but what its owner makes of the outputs. */
export interface Chart {
  initial(input: unknown): Move;
  step(from: Position, message: Message): Move;
}

const INIT = { type: 'xstate.init' };

export function rememberingChart(machine: AnyStateMachine): Chart {
  const { paths, parts } = pathsOf(machine);
  const evaluation = new Evaluation(machine, parts);
  function follow(from: Configuration | null, before: object, message: Message): Move {
    evaluation.begin(before, message);
    const configuration = paths.follow(from, evaluation);
    return { configuration, context: evaluation.context, outputs: evaluation.outputs.take() };
  }
  const { context = {} } = machine.config as { context?: object | ((given: { input: unknown }) => object) };
  return {
    initial: (input) =>
      follow(null, typeof context === 'function' ? context({ input }) : context, {
        ...INIT,
        input,
      } as Message),
    step: (from, message) => follow(from.configuration, from.context, message),
  };
}

function outputsOf({ type, info, params, exec }: MachineAction): unknown {
  if (type === 'xstate.cancel') return { do: 'cancel-timer', timerId: params.sendId } satisfies TimerOrder;
  if (type !== 'xstate.raise') return exec(info, params) ?? [];
  const { id: timerId, delay: delayMs, event: message } = params;
  return delayMs === undefined ? [] : ({ do: 'set-timer', timerId, delayMs, message } satisfies TimerOrder);
}

/** Calls XState's `transition()` for every step. It is the reference against which all that is remembered is tested. */
export function plainChart(machine: AnyStateMachine): Chart {
  const moveOf = ([snapshot, actions]: readonly [AnyMachineSnapshot, readonly unknown[]]): Move => ({
    configuration: configurationOf(snapshot),
    context: snapshot.context as object,
    outputs: (actions as MachineAction[]).flatMap(outputsOf),
  });
  return {
    initial: (input) => moveOf(initialTransition(machine, input)),
    step: ({ configuration }, message) => moveOf(transition(machine, configuration.snapshot, message)),
  };
}
