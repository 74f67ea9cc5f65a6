import type { Dispatch } from './effects.ts';
import { HASH_MASK } from './hash-table.ts';
import type { Address, Domain } from './outputs.ts';
import type { Edge, State, Stepper } from './stepper.ts';
import type { Outcome, Step } from './trace.ts';

/** What a cached outcome counts for in the size of a cache, where a state counts for 1. */
const OUTCOME_WEIGHT = 0.5;

/** Room for the usual readers. A list that starts empty grows to many times this. */
const NO_MEMOS: unknown[] = Array.from({ length: 3 });

export interface KeptOutcome<D extends Domain> extends Outcome<D> {
  readonly hash: number;
}

interface Mover {
  readonly address: Address;
  readonly key: string;
}

/**
 * Collects the steps of one event. A retry loop takes the same steps on every round, and a drag on every frame, so
 * an outcome that the same dispatch has already had is handed out again instead of being built.
 */
export class StepLog<D extends Domain> {
  // The first `#count` are the current event's. It is never shortened, since an emptied array gives up its memory.
  readonly #entries: { actor: Mover; edge: Edge<D> | null; from: State<D> }[] = [];
  #count = 0;
  #hash = 0;

  add(actor: Mover, edge: Edge<D> | null, from: State<D>): void {
    this.#hash = (Math.imul(this.#hash, 31) + (edge?.hash ?? 0)) & HASH_MASK;
    const entry = this.#entries[this.#count++];
    if (entry) {
      entry.actor = actor;
      entry.edge = edge;
      entry.from = from;
    } else {
      this.#entries.push({ actor, edge, from });
    }
  }

  begin(): void {
    this.#count = 0;
    this.#hash = 0;
  }

  fresh(): KeptOutcome<D> {
    const steps = this.#entries
      .slice(0, this.#count)
      .map(({ actor, edge, from }): Step<D> => ({ actor: actor.address, actorKey: actor.key, edge, from }));
    return { steps, memo: NO_MEMOS.slice(), hash: this.#hash };
  }

  /** The first machine that an event reaches is charged for caching its outcome, so that trimming can free it. */
  outcomeOf(dispatch: Dispatch<D>, charged: Stepper<D>): Outcome<D> {
    const last = dispatch.lastOutcome;
    if (last && this.#matches(last)) return last;
    if (last) dispatch.outcomes ??= new Map([[last.hash, last]]);
    let outcome = dispatch.outcomes?.get(this.#hash);
    if (!outcome || !this.#matches(outcome)) {
      outcome = this.fresh();
      dispatch.outcomes?.set(outcome.hash, outcome);
      charged.size += OUTCOME_WEIGHT;
    }
    dispatch.lastOutcome = outcome;
    return outcome;
  }

  #matches({ hash, steps }: KeptOutcome<D>): boolean {
    if (hash !== this.#hash || steps.length !== this.#count) return false;
    for (let index = 0; index < this.#count; index++) {
      const entry = this.#entries[index];
      const step = steps[index];
      if (step?.edge !== entry?.edge || step?.from !== entry?.from || step?.actorKey !== entry?.actor.key)
        return false;
    }
    return true;
  }
}
