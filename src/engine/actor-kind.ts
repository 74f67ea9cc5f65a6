import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { Domain, Message, Output, Route } from './outputs.ts';

/** The event being delivered, as the plain data beside the machines sees it. */
export interface Moment<D extends Domain> {
  readonly nowMs: number;
  /** In [0, 1), keyed by the seed, the event id and `purpose`. */
  random(purpose: string): number;
  /** The fault that an edit put on this event, if it is of this kind. */
  fault<Kind extends D['fault']['kind']>(kind: Kind): Extract<D['fault'], { kind: Kind }> | undefined;
  /** For effects that depend on the clock: the run does not count as settled before this time. */
  stayAwakeUntil(atMs: number): void;
}

/**
 * A statechart and its wiring. Each of the machine's actions returns its outputs, and each `after` delay is a
 * named timer. Everything but `input`, `facts` and `affect` must be pure, because the results are cached across runs.
 */
export interface ActorKind<D extends Domain> {
  readonly name: string;
  readonly machine: AnyStateMachine;
  input(names: readonly string[], world: D['world']): unknown;
  /** The process whose memory holds the actor. Without one, it lasts for the whole run. */
  process?(names: readonly string[]): string;
  timer?(name: string, context: object): Route<D['about']> | undefined;
  /** State that others in the same process see. Each output is emitted again whenever it changes. */
  shares?(snapshot: AnyMachineSnapshot): readonly Output<D>[];
  view?(snapshot: AnyMachineSnapshot): D['view'];
  /** Fields to add to a message as it is delivered, for what the machine cannot hold without a clock. */
  facts?(
    this: void,
    message: Message,
    names: readonly string[],
    world: D['world'],
    moment: Moment<D>,
  ): object | undefined;
  /** Changes the world after a delivery's facts have been read, as a call does that uses up a token. */
  affect?(this: void, message: Message, names: readonly string[], world: D['world'], moment: Moment<D>): void;
}
