import { withFault, withHold, withShift } from '../scenario/edits.ts';
import type { Action, EventFault, Scenario } from '../scenario/types.ts';

/** What a search may inject besides delays and reorderings. These names are public. */
export const SEARCH_FAULTS = [
  'stale-read',
  'throttle',
  'lost-reply',
  'controller-restart',
  'kubelet-stop',
] as const;
export type SearchFault = (typeof SEARCH_FAULTS)[number];

/** One thing that a search does to a scenario. `atMs` is where in the run it strikes. */
export type Move = { readonly atMs: number } & (
  | { readonly kind: 'shift'; readonly event: string; readonly shiftMs: number }
  | { readonly kind: 'hold'; readonly event: string; readonly after: string }
  | { readonly kind: 'fault'; readonly event: string; readonly fault: EventFault }
  | { readonly kind: 'controller-restart'; readonly lastsMs: number }
  | { readonly kind: 'kubelet-stop'; readonly node: string; readonly lastsMs: number }
);

function withActions(scenario: Scenario, ...actions: Action[]): Scenario {
  return { ...scenario, actions: [...scenario.actions, ...actions].toSorted((a, b) => a.atMs - b.atMs) };
}

function withMove(scenario: Scenario, move: Move): Scenario {
  const { atMs } = move;
  switch (move.kind) {
    case 'shift':
      return withShift(scenario, move.event, move.shiftMs);
    case 'hold':
      return withHold(scenario, move.event, move.after);
    case 'fault':
      return withFault(scenario, move.event, move.fault);
    case 'controller-restart':
      return withActions(
        scenario,
        { atMs, do: 'stop-controller' },
        { atMs: atMs + move.lastsMs, do: 'start-controller' },
      );
    case 'kubelet-stop': {
      const { node } = move;
      return withActions(
        scenario,
        { atMs, do: 'stop-kubelet', node },
        { atMs: atMs + move.lastsMs, do: 'start-kubelet', node },
      );
    }
  }
}

export function withMoves(scenario: Scenario, moves: readonly Move[]): Scenario {
  return moves.reduce(withMove, scenario);
}

/** Lower for moves that are easier to tell: fewer of them, and an action moved rather than a message delayed. */
export function weightOf(moves: readonly Move[]): number {
  const delays = moves.filter(
    (move) => move.kind !== 'fault' && 'event' in move && !move.event.startsWith('user/'),
  );
  return sizeOf(moves) + delays.length / (moves.length + 1);
}

/** The edits and actions that moves add. An outage is two actions. */
export function sizeOf(moves: readonly Move[]): number {
  return moves.reduce((sum, move) => sum + ('lastsMs' in move ? 2 : 1), 0);
}

const OUTAGE_EVENT = /^user\/(stop|start)-(controller|kubelet)/;

/** A further move must not replace an earlier one, nor move the start or end of an outage that the search made itself. */
export function canFollow(made: Move, next: Move): boolean {
  if ('lastsMs' in made) return 'lastsMs' in next ? next.kind !== made.kind : !OUTAGE_EVENT.test(next.event);
  return (
    !('event' in next) || next.event !== made.event || (next.kind === 'fault') !== (made.kind === 'fault')
  );
}
