import type { Retime } from './agenda.ts';
import type { EventEdit } from './edit.ts';
import type { Domain, Output, Route } from './outputs.ts';

/** An event that is due at a set time, whatever the machines do. */
export interface ScriptedEvent<D extends Domain> {
  readonly atMs: number;
  readonly route: Route<D['about']>;
  readonly outputs: readonly Output<D>[];
}

export interface Script<D extends Domain> {
  readonly seed: number;
  /** Builds the state of time 0. Each stage runs to its end before the next. */
  readonly setup: readonly (readonly Output<D>[])[];
  /** Those due at the same time occur in this order. */
  readonly events: readonly ScriptedEvent<D>[];
  readonly edits: readonly EventEdit<D['fault']>[];
  readonly limits: {
    readonly events: number;
    /** Rounds that only repeat until the next scripted event, or the end of a long wait, are left out, if they would take more events than this. */
    readonly repeatedEvents: number;
  };
  /** For a run whose loops have other phases than their ticks say. */
  readonly retime?: Retime<D>;
}
