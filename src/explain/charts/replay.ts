import { createActor, type AnyMachineSnapshot, type AnyStateNode, type StateValue } from 'xstate';
import { rememberPer } from '../../engine/remember.ts';
import type { Step } from '../../model/trace.ts';
import { transitionId } from './chart.ts';

type Edge = NonNullable<Step['edge']>;

/** The engine owns time, so the timers of a replay never fire. */
const STOPPED_CLOCK = { setTimeout: () => 0, clearTimeout: () => undefined };

/**
 * The ids of the transitions that one delivery took, in order, `always` ones included. `getMicrosteps` gives only
 * the states between them, which cannot tell apart two guards with one target, so this listens to a throwaway
 * actor. That is harmless, because the model's actions only return their outputs.
 */
export const transitionsTaken = rememberPer((edge: Edge): readonly string[] => {
  const taken: string[] = [];
  const { snapshot } = edge.from;
  const actor = createActor(snapshot.machine, {
    snapshot: snapshot.machine.getPersistedSnapshot(snapshot),
    clock: STOPPED_CLOCK,
    inspect(seen) {
      if (seen.type === '@xstate.microstep') taken.push(...seen._transitions.map(transitionId));
    },
  });
  actor.start().send(edge.message);
  actor.stop();
  return taken;
});

function activeUnder(node: AnyStateNode, value: StateValue | undefined): string[] {
  const children = typeof value === 'string' ? { [value]: undefined } : (value ?? {});
  const within = Object.entries(children).flatMap(([key, inner]) => {
    const child = node.states[key];
    return child ? activeUnder(child, inner) : [];
  });
  return [node.id, ...within];
}

/** The ids of the active states, with those around them. */
export function activeStates({ machine, value }: AnyMachineSnapshot): string[] {
  return activeUnder(machine.root, value);
}
