import { carriedForTrial } from '../model/carry/carry-edits.ts';
import { idsIn } from '../model/carry/edit-ids.ts';
import type { Command } from '../scenario/actions.ts';
import { withFault, withHold, withShift } from '../scenario/edits.ts';
import type { FaultEffect } from '../scenario/faults.ts';
import type { Action, EventFault, Scenario } from '../scenario/types.ts';
import { cloudOf } from '../versions/profiles.ts';

// What a search may inject besides delays and reorderings. These names are public.

export const DEFAULT_FAULTS = [
  'stale-read',
  'throttle',
  'lost-reply',
  'controller-restart',
  'kubelet-stop',
] as const;
/** These end by themselves, as the default faults do. A search tries them only when it is asked to. */
export const FURTHER_FAULTS = [
  'denied',
  'unreachable',
  'create-fails',
  'slow-mount',
  'extra-mount',
  'partition',
  'attacher-stop',
  'network-interface',
] as const;
/** Actions that a search adds and does not undo. */
export const DISRUPTIONS = [
  'drain',
  'consolidate-node',
  'spot-interruption',
  'shutdown-node',
  'rollout',
  'remove-finalizer',
  'aws-delete',
  'openstack-delete',
] as const;

export const SEARCH_FAULTS = [...DEFAULT_FAULTS, ...FURTHER_FAULTS, ...DISRUPTIONS] as const;
export type SearchFault = (typeof SEARCH_FAULTS)[number];

/** Those of `faults` that have a meaning on a scenario's cloud. */
export function faultsOn(scenario: Scenario, faults: readonly SearchFault[]): SearchFault[] {
  return faults.filter((fault) => !cloudOf(scenario).lacks.includes(fault));
}

/** The actions that begin and end each kind of outage. */
export const OUTAGE_VERBS = {
  'controller-restart': ['stop-controller', 'start-controller'],
  'attacher-stop': ['stop-attacher', 'start-attacher'],
  'kubelet-stop': ['stop-kubelet', 'start-kubelet'],
  partition: ['partition-node', 'heal-partition'],
  'network-interface': ['add-interface', 'remove-interface'],
} as const;

export type Outage = { readonly atMs: number; readonly lastsMs: number } & (
  | { readonly kind: 'controller-restart' | 'attacher-stop' }
  | { readonly kind: 'kubelet-stop' | 'partition' | 'network-interface'; readonly node: string }
);

export type WindowEffect = FaultEffect & { readonly volume?: string; readonly node?: string };

/** One thing that a search does to a scenario. `atMs` is where in the run it strikes. */
export type Move =
  | Outage
  | ({ readonly atMs: number } & (
      | { readonly kind: 'shift'; readonly event: string; readonly shiftMs: number }
      | { readonly kind: 'hold'; readonly event: string; readonly after: string }
      | { readonly kind: 'fault'; readonly event: string; readonly fault: EventFault }
      | { readonly kind: 'window'; readonly effect: WindowEffect; readonly lastsMs: number }
      | { readonly kind: 'action'; readonly command: Command }
    ));

export function isOutage(move: Move): move is Outage {
  return move.kind in OUTAGE_VERBS;
}

function commandsOf(outage: Outage): Command[] {
  return 'node' in outage
    ? OUTAGE_VERBS[outage.kind].map((verb) => ({ do: verb, node: outage.node }))
    : OUTAGE_VERBS[outage.kind].map((verb) => ({ do: verb }));
}

/** The actions that a move adds. */
export function actionsOf(move: Move): Action[] {
  const { atMs } = move;
  if (move.kind === 'action') return [{ atMs, ...move.command }];
  if (!isOutage(move)) return [];
  return commandsOf(move).map((command, index) => ({ atMs: atMs + index * move.lastsMs, ...command }));
}

function withMove(scenario: Scenario, move: Move): Scenario {
  switch (move.kind) {
    case 'shift':
      return withShift(scenario, move.event, move.shiftMs);
    case 'hold':
      return withHold(scenario, move.event, move.after);
    case 'fault':
      return withFault(scenario, move.event, move.fault);
    case 'window': {
      const window = { ...move.effect, fromMs: move.atMs, untilMs: move.atMs + move.lastsMs };
      return withEditsKept(scenario, { faults: [...scenario.faults, window] }, ['fault/']);
    }
    default: {
      const added = actionsOf(move);
      const actions = [...scenario.actions, ...added].toSorted((a, b) => a.atMs - b.atMs);
      return withEditsKept(
        scenario,
        { actions },
        added.map((action) => `user/${action.do}`),
      );
    }
  }
}

/** An added step must not take the edit of a later one of its name. That costs runs to prevent, so the ids are looked at first. */
function withEditsKept(
  scenario: Scenario,
  steps: Partial<Scenario>,
  idBeginnings: readonly string[],
): Scenario {
  const isAtStake = scenario.edits
    .flatMap(idsIn)
    .some((id) => idBeginnings.some((each) => id.startsWith(each)));
  return isAtStake ? carriedForTrial(scenario, { ...scenario, ...steps }) : { ...scenario, ...steps };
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

/** The edits, actions and fault windows that moves add. An outage is two actions. */
export function sizeOf(moves: readonly Move[]): number {
  return moves.reduce((sum, move) => sum + (isOutage(move) ? 2 : 1), 0);
}

/** The name under which a move that adds steps is allowed. */
export function injectedBy(move: Exclude<Move, { event: string }>): string {
  if (move.kind === 'window') return move.effect.kind;
  return move.kind === 'action' ? move.command.do : move.kind;
}

const OUTAGE_EVENT = new RegExp(`^user/(${Object.values(OUTAGE_VERBS).flat().join('|')})`);

/** A further move must not replace an earlier one, nor move a step that the search made itself. */
export function canFollow(made: Move, next: Move): boolean {
  if ('event' in made) {
    return (
      !('event' in next) || next.event !== made.event || (next.kind === 'fault') !== (made.kind === 'fault')
    );
  }
  if (!('event' in next)) return injectedBy(next) !== injectedBy(made);
  return isOutage(made)
    ? !OUTAGE_EVENT.test(next.event)
    : !next.event.startsWith(`user/${injectedBy(made)}/`);
}
