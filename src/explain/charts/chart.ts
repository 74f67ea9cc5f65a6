import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { rememberPer } from '../../engine/remember.ts';
import { actionWords, guardWords, spelledOut, triggerWords } from './words.ts';

export interface ChartTransition {
  readonly id: string;
  readonly source: string;
  /** Empty if it stays in its state. */
  readonly targets: readonly string[];
  /** Empty if it is taken as soon as its condition holds. */
  readonly trigger: string;
  /** Its guard. Alternatives for one trigger are numbered in the order in which they are tried. */
  readonly condition: string;
  readonly actions: readonly string[];
}

export interface ChartState {
  readonly id: string;
  readonly name: string;
  /** True if all of its children are active at once. */
  readonly parallel: boolean;
  /** True if its parent starts in it. */
  readonly initial: boolean;
  readonly entry: readonly string[];
  readonly exit: readonly string[];
  readonly transitions: readonly ChartTransition[];
  /** In the order of the definition. */
  readonly children: readonly ChartState[];
}

function alternativesOf(node: AnyStateNode): (readonly AnyTransitionDefinition[])[] {
  return [...node.transitions.values(), node.always ?? []];
}

export function transitionId(definition: AnyTransitionDefinition): string {
  const { source } = definition;
  return `${source.id}#${alternativesOf(source).flat().indexOf(definition)}`;
}

function transitionsOf(node: AnyStateNode): ChartTransition[] {
  return alternativesOf(node).flatMap((alternatives) =>
    alternatives.map((definition, index) => {
      const { guard, target = [], eventType, actions } = definition;
      const test = guard === undefined ? '' : `if ${guardWords(guard)}`;
      return {
        id: transitionId(definition),
        source: node.id,
        targets: target.map(({ id }) => id),
        trigger: triggerWords(eventType),
        condition: alternatives.length > 1 ? `${index + 1}. ${test || 'otherwise'}` : test,
        actions: actionWords(actions),
      };
    }),
  );
}

function stateOf(node: AnyStateNode): ChartState {
  const { id, key, type, parent, entry, exit, states } = node;
  return {
    id,
    name: spelledOut(key),
    parallel: type === 'parallel',
    initial: parent?.type === 'compound' && parent.initial.target.includes(node),
    entry: actionWords(entry),
    exit: actionWords(exit),
    transitions: transitionsOf(node),
    children: Object.values(states).map(stateOf),
  };
}

/** A machine's definition as plain data, in readable words. */
export const chartOf = rememberPer((machine: AnyStateMachine) => stateOf(machine.root));

/** A state and all within it, in the order of the definition. */
export function statesIn(state: ChartState): ChartState[] {
  return [state, ...state.children.flatMap(statesIn)];
}
