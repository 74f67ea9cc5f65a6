import type { AnyMachineSnapshot } from 'xstate';
import { addressKey } from '../../engine/effects.ts';
import type { Address } from '../../engine/outputs.ts';
import { rememberPer } from '../../engine/remember.ts';
import type { View } from '../../model/components.ts';
import type { Step, Trace, TraceEvent } from '../../model/trace.ts';
import { decisionIn } from './decisions.ts';
import { activeStates, transitionsTaken } from './replay.ts';
import { titleOf } from './titles.ts';

/** All the lives of one address. */
export interface ActorHistory {
  readonly key: string;
  readonly address: Address;
  /** The steps that build time 0 have the index -1. */
  readonly moves: readonly { readonly eventIndex: number; readonly step: Step }[];
}

export type ActorHistories = ReadonlyMap<string, ActorHistory>;

/** The actors of a run, by key, in order of appearance. */
export const actorsOf = rememberPer((trace: Trace): ActorHistories => {
  const actors = new Map<string, ActorHistory & { moves: ActorHistory['moves'][number][] }>();
  for (const { index, steps } of [{ index: -1, steps: trace.setup }, ...trace.events]) {
    for (const step of steps) {
      const key = step.actorKey;
      const member = actors.get(key) ?? { key, address: step.actor, moves: [] };
      actors.set(key, member);
      member.moves.push({ eventIndex: index, step });
    }
  }
  return actors;
});

/** What an actor holds just after an event, for the actors that a volume's frames leave out. */
export function viewAt(trace: Trace, address: Address, index: number): View | undefined {
  const moves = actorsOf(trace).get(addressKey(address))?.moves;
  return moves?.findLast(({ eventIndex }) => eventIndex <= index)?.step.edge?.to.view;
}

/** An actor just after one event. */
export interface ActorAt {
  /** Null before its first message, and once it has gone with its process. */
  readonly snapshot: AnyMachineSnapshot | null;
  /** As it was before the event, if the event reached it. */
  readonly before: AnyMachineSnapshot | null;
  /** For a reconciler, what a pass would do now, and then each answer that the event replaced. */
  readonly decisions: readonly (string | undefined)[];
  /** The ids of the transitions that the event made it take, in order. */
  readonly taken: readonly string[];
  /** The last event so far that reached it: -1 for time 0, and null if none has. */
  readonly lastEventIndex: number | null;
}

export function actorAt({ moves }: ActorHistory, eventIndex: number): ActorAt {
  const last = moves.findLast((move) => move.eventIndex <= eventIndex);
  const steps = eventIndex < 0 ? [] : moves.filter((move) => move.eventIndex === eventIndex);
  const states = [last?.step.edge?.to, ...steps.map(({ step }) => step.from)];
  return {
    snapshot: last?.step.edge?.to.snapshot ?? null,
    before: steps[0]?.step.from.snapshot ?? null,
    decisions: [...new Set(states.map((state) => decisionIn(state?.view)))],
    taken: steps.flatMap(({ step: { edge } }) => (edge ? transitionsTaken(edge) : [])),
    lastEventIndex: last?.eventIndex ?? null,
  };
}

function relevance({ actor, edge, from }: Step): number {
  if (!edge) return 0;
  const changesState = String(activeStates(from.snapshot)) !== String(activeStates(edge.to.snapshot));
  // A reconciler walks its checks on every message, which is news only if their answer changes.
  const [before, after] = [decisionIn(from.view), decisionIn(edge.to.view)];
  const decides = after === undefined ? transitionsTaken(edge).length > 1 : after !== before;
  const { plumbing } = titleOf(actor.kind);
  if (changesState) return plumbing ? 3 : 6;
  if (decides) return plumbing ? 2 : 5;
  return edge.notes.length > 0 && !plumbing ? 4 : 1;
}

/** The keys of the actors that an event reaches, the most relevant first. Among equals, the first reached leads. */
export function actorsIn({ steps }: TraceEvent): string[] {
  const ranked = steps
    .map((step) => ({ key: step.actorKey, score: relevance(step) }))
    .toSorted((a, b) => b.score - a.score);
  return [...new Set(ranked.map(({ key }) => key))];
}
