import type { Model } from './actor-system.ts';
import type { Domain } from './outputs.ts';
import type { Script } from './script.ts';
import { Simulation } from './simulation.ts';

const MOST_CHECKPOINTS = 32;
/** Copying a run costs about what an event does, for every so many of its actors. */
const ACTORS_PER_EVENT = 4;

/**
 * Copies of a run from before one of its events, for scripts that differ only in how far that event is shifted. Each
 * run goes on from the last copy that it agrees with, and leaves later ones for the next.
 */
export class Checkpoints<D extends Domain> {
  readonly #eventId: string;
  readonly #kept: Simulation<D>[] = [];

  constructor(eventId: string) {
    this.#eventId = eventId;
  }

  resume(script: Script<D>, model: Model<D>): Simulation<D> {
    const from = this.#kept.findLast((each) => this.#agrees(each, script));
    return new Simulation(script, model, { mayBeCopied: true, from });
  }

  offer(from: Simulation<D>, script: Script<D>, createModel: () => Model<D>): void {
    const gained = from.eventCount - (this.#kept.at(-1)?.eventCount ?? 0);
    const isWorthIt = gained * ACTORS_PER_EVENT >= from.actorCount && this.#kept.length < MOST_CHECKPOINTS;
    if (isWorthIt && this.#agrees(from, script))
      this.#kept.push(new Simulation(script, createModel(), { mayBeCopied: true, from }));
  }

  #agrees(simulation: Simulation<D>, { edits }: Script<D>): boolean {
    const edit = edits.find((each) => each.event === this.#eventId && each.enabled && 'shiftMs' in each);
    return simulation.admits(this.#eventId, edit && 'shiftMs' in edit ? edit.shiftMs : 0);
  }
}
