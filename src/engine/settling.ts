/** Something that the run waits on until it has been seen to repeat: a pending event, or an actor. */
export interface Watched {
  /** The epoch in which it was shown to be going round a loop. */
  provenIn: number;
}

export interface WatchedActor extends Watched {
  /** Tells it from all other actors of the run. */
  readonly serial: number;
  movedIn: number;
}

const QUIET_EVENTS = 4000;
/** More than any run creates. */
const MOST_ACTORS = 2 ** 24;

/**
 * Decides when a run only goes round in circles. Machine states hold no clock, so a loop shows as a return to an
 * earlier state. An epoch begins whenever an actor reaches a state that is new since the last outside influence.
 * The run has settled when, within one epoch, every actor that moved is back in a state it already visited and
 * every pending event repeats one that already occurred. A backoff that still grows, or a poll counter that has
 * not yet run out once, keeps reaching new states, so slow is never taken for stuck.
 */
export class Settling {
  epoch = 1;
  /** The index of the event being delivered. */
  eventIndex = -1;
  /** The index of the event that began the epoch. */
  lastNovelIndex = -1;
  /** For each actor and each state that it has been in since the last outside influence, the epoch of its latest visit. */
  #visits = new Map<number, number>();
  #pendingEvents = 0;
  #unproven = 0;
  /** The index of the last event that took an actor to a state which it had not been in within the epoch. */
  #lastDoubtIndex = -1;

  copy(): Settling {
    const copy = Object.assign(new Settling(), this);
    copy.#visits = new Map(this.#visits);
    copy.#pendingEvents = this.#pendingEvents;
    copy.#unproven = this.#unproven;
    copy.#lastDoubtIndex = this.#lastDoubtIndex;
    return copy;
  }

  get settled(): boolean {
    return this.#unproven === 0;
  }

  get isLong(): boolean {
    return this.eventIndex - this.lastNovelIndex > QUIET_EVENTS;
  }

  /** True if there are loops, and all is proven but so many events, which never can be. */
  circlesBeside(unprovable: number): boolean {
    return this.#unproven === unprovable && this.#pendingEvents > unprovable;
  }

  /**
   * An actor can go back to an older state and rest there for good, so that it never proves a loop. Now and then in a
   * long quiet, this gives the index since which the pending events must all have come round for it to count as resting.
   */
  get quietSince(): number | undefined {
    const quiet = this.eventIndex - this.#lastDoubtIndex;
    return quiet > 0 && quiet % QUIET_EVENTS === 0 ? this.#lastDoubtIndex : undefined;
  }

  /** A scripted or edited event may send the same states somewhere else, so they count as new again. */
  influence(): void {
    this.#beginEpoch();
    this.#visits.clear();
  }

  queued(event: Watched, repeats: boolean): void {
    this.#pendingEvents++;
    if (repeats) event.provenIn = this.epoch;
    else this.#unproven++;
  }

  dequeued(event: Watched): void {
    this.#pendingEvents--;
    if (event.provenIn !== this.epoch) this.#unproven--;
  }

  moved(actor: WatchedActor, state: { readonly serial: number }): void {
    this.removed(actor);
    const visit = state.serial * MOST_ACTORS + actor.serial;
    const lastVisit = this.#visits.get(visit);
    if (lastVisit === undefined) {
      this.#beginEpoch();
    } else if (this.eventIndex !== this.lastNovelIndex) {
      // A move within the event that began the epoch is part of that beginning, and need not come round again.
      actor.movedIn = this.epoch;
      actor.provenIn = lastVisit === this.epoch ? this.epoch : 0;
      if (lastVisit !== this.epoch) {
        this.#unproven++;
        this.#lastDoubtIndex = this.eventIndex;
      }
    }
    this.#visits.set(visit, this.epoch);
  }

  removed(actor: WatchedActor): void {
    if (actor.movedIn === this.epoch && actor.provenIn !== this.epoch) this.#unproven--;
    actor.movedIn = 0;
  }

  #beginEpoch(): void {
    this.epoch++;
    this.lastNovelIndex = this.#lastDoubtIndex = this.eventIndex;
    this.#unproven = this.#pendingEvents;
  }
}
