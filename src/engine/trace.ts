import type { Address, Domain, Route } from './outputs.ts';
import type { Edge, State } from './stepper.ts';

/** What an event does. Events that take one route and the same steps share it, in one run or in several. */
export interface Outcome<D extends Domain> {
  /** Every delivery within the event that did something, in order. */
  readonly steps: readonly Step<D>[];
  /** Room for whoever reads a trace to keep what they work out from the route and the steps. */
  readonly memo: unknown[];
}

export interface TraceEvent<D extends Domain> extends Outcome<D> {
  readonly id: string;
  readonly index: number;
  readonly atMs: number;
  readonly route: Route<D['about']>;
  /** The event that sent the message or started the timer. Scripted events have none. */
  readonly cause: TraceEvent<D> | null;
  /** When it was due before its own edit, and before any wait on its channel. */
  readonly plannedMs: number;
  /** The event before it on its channel, or the one that mended the link for which it waited. */
  readonly behind: TraceEvent<D> | null;
}

export interface Step<D extends Domain> {
  readonly actor: Address;
  /** The address as a string. */
  readonly actorKey: string;
  /** Null when the actor is destroyed with its process. */
  readonly edge: Edge<D> | null;
  readonly from: State<D>;
}

export type EditStatus =
  | 'applied'
  | 'off'
  /** Its event does not occur. */
  | 'no-event'
  /** It put its event off for so long that the event was cancelled. */
  | 'overtaken'
  /** The event to wait for never occurs, or depends on the held event. */
  | 'no-target'
  /** Its event occurs, but cannot take that fault. */
  | 'no-effect';

/** A stretch in which loops only repeat, and which has no events. A wait that spans it is shown longer by as much. */
export interface Omission {
  readonly fromMs: number;
  readonly untilMs: number;
}

export interface Trace<D extends Domain> {
  /** The deliveries that build the state of time 0. */
  readonly setup: readonly Step<D>[];
  readonly events: readonly TraceEvent<D>[];
  readonly ending: 'settled' | 'event-limit' | 'model-limit';
  /** The last event that took an actor somewhere new; all later ones go round loops. -1 if there is none. */
  readonly lastNovelIndex: number;
  /** The series that still had an event to come when the run ended. */
  readonly looping: ReadonlySet<string>;
  readonly omissions: readonly Omission[];
  /** One for each edit, in order. */
  readonly edits: readonly EditStatus[];
}

/** How much of the time between two instants was left out. */
export function leftOutMs(
  { omissions }: Pick<Trace<Domain>, 'omissions'>,
  fromMs: number,
  untilMs: number,
): number {
  return omissions.reduce(
    (sum, each) => sum + Math.max(Math.min(each.untilMs, untilMs) - Math.max(each.fromMs, fromMs), 0),
    0,
  );
}

/** How many events a run has taken over from another, through a checkpoint. */
export function sharedEvents<D extends Domain>({ events }: Trace<D>, other: Trace<D>): number {
  const firstOwn = events.findIndex((event, index) => event !== other.events[index]);
  return firstOwn < 0 ? events.length : firstOwn;
}
