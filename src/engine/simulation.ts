import { ActorSystem, type Delivery, type Model } from './actor-system.ts';
import { Agenda, type Pending } from './agenda.ts';
import type { FaultEdit, HoldEdit, ShiftEdit } from './edit.ts';
import { effectsOf } from './effects.ts';
import { EventMoment } from './moment.ts';
import type { Domain } from './outputs.ts';
import type { Script } from './script.ts';
import { Settling } from './settling.ts';
import type { EditStatus, Omission, Step, Trace, TraceEvent } from './trace.ts';

/** Every loop's default period divides it, so each keeps its phase across what is left out. */
const OMISSION_UNIT_MS = 600_000;
const NOT_YET: never[] = [];

interface Options<D extends Domain> {
  /** Holds that nothing would release. */
  readonly dormant?: ReadonlySet<object>;
  /** It keeps what a copy of it needs. */
  readonly mayBeCopied?: boolean;
  /** Goes on from where that one is. The scripts may differ only in the shift of an event that `admits` allows. */
  readonly from?: Simulation<D>;
}

/** One attempt at a script, event by event. */
export class Simulation<D extends Domain> {
  readonly #script: Script<D>;
  readonly #model: Model<D>;
  readonly #dormant: ReadonlySet<object> | undefined;
  readonly #timingEdits = new Map<string, ShiftEdit | HoldEdit>();
  readonly #faultEdits = new Map<string, FaultEdit<D['fault']>>();
  readonly #statuses: Map<object, EditStatus>;
  readonly #settling: Settling;
  readonly #agenda: Agenda<D, Delivery<D>>;
  readonly #system: ActorSystem<D>;
  readonly #setup: readonly Step<D>[];
  readonly #events: TraceEvent<D>[];
  readonly #omissions: Omission[] = [];
  #leftOutMs = 0;
  #awakeUntilMs = 0;
  /** Whether rounds are left out depends on when the awaited event is due, so no copy is good before that has come. */
  #circlesUntilMs = 0;
  #ending: Trace<D>['ending'] = 'settled';

  constructor(script: Script<D>, model: Model<D>, { dormant, mayBeCopied = false, from }: Options<D> = {}) {
    this.#script = script;
    this.#model = model;
    this.#dormant = dormant;
    for (const edit of script.edits) {
      if (!edit.enabled || dormant?.has(edit)) continue;
      if ('fault' in edit) this.#faultEdits.set(edit.event, edit);
      else this.#timingEdits.set(edit.event, edit);
    }
    this.#settling = from ? from.#settling.copy() : new Settling();
    this.#agenda = new Agenda(script.seed, this.#timingEdits, this.#settling, script.retime);
    this.#system = new ActorSystem(model, this.#agenda, this.#settling, mayBeCopied);
    this.#statuses = new Map(from ? from.#statuses : []);
    this.#events = from ? from.#events.slice() : [];
    this.#setup = from ? from.#setup : this.#begin();
    if (!from) return;
    this.#awakeUntilMs = from.#awakeUntilMs;
    this.#system.takeOver(from.#system);
  }

  get eventCount(): number {
    return this.#events.length;
  }

  get actorCount(): number {
    return this.#system.size;
  }

  get reachedMs(): number {
    return this.#agenda.nowMs + this.#leftOutMs;
  }

  /** True if all so far would be the same with this event shifted by so much. */
  admits(id: string, shiftMs: number): boolean {
    return this.#agenda.nowMs >= this.#circlesUntilMs && this.#agenda.isAhead(id, shiftMs);
  }

  /** Lets up to `count` events occur. False once the run is over. */
  advance(count: number): boolean {
    const agenda = this.#agenda;
    for (let left = count; left > 0; left--) {
      const next = agenda.peek();
      if (!next) return false;
      if (this.#awakeUntilMs === 0) {
        if (agenda.hasSettled() && !agenda.awaitsLoop()) return false;
        if (agenda.circlesWhileWaiting() && this.#leaveOutRounds()) continue;
      }
      if (this.#events.length >= this.#script.limits.events || this.#model.isAtLimit?.()) {
        this.#ending = this.#model.isAtLimit?.() ? 'model-limit' : 'event-limit';
        return false;
      }
      this.#occur(next);
    }
    return true;
  }

  /** The holds that nothing has released. */
  blocked(): HoldEdit[] {
    return this.#agenda.held().flatMap((id) => {
      const edit = this.#timingEdits.get(id);
      return edit && 'after' in edit ? [edit] : [];
    });
  }

  trace(): Trace<D> {
    const edits = this.#script.edits.map((edit): EditStatus => {
      if (!edit.enabled) return 'off';
      if (this.#dormant?.has(edit)) return 'no-target';
      return this.#agenda.overtaken.has(edit) ? 'overtaken' : (this.#statuses.get(edit) ?? 'no-event');
    });
    return {
      setup: this.#setup,
      events: this.#events,
      ending: this.#ending,
      lastNovelIndex: this.#settling.lastNovelIndex,
      looping: this.#agenda.queuedSeries(),
      omissions: this.#omissions,
      edits,
    };
  }

  #begin(): Step<D>[] {
    const { seed, setup, events } = this.#script;
    const moment = new EventMoment<D>(seed, '', 0);
    const steps = setup.flatMap(
      (stage) => this.#system.run({ effects: effectsOf(stage) }, null, moment).steps,
    );
    this.#awakeUntilMs = moment.awakeUntilMs;
    for (const [index, { atMs, route, outputs }] of events.entries()) {
      const rank = index - events.length - 1;
      this.#agenda.book({
        route,
        delayMs: atMs,
        payload: { effects: effectsOf(outputs) },
        cause: null,
        rank,
      });
    }
    return steps;
  }

  #occur(next: Pending<D, Delivery<D>>): void {
    const { id, route, cause } = next;
    const event = {
      id,
      index: this.#events.length,
      atMs: next.atMs + this.#leftOutMs,
      route,
      cause,
      plannedMs: next.plannedMs + this.#leftOutMs,
      behind: next.mendedBy ?? next.channel?.last ?? null,
      steps: NOT_YET as readonly Step<D>[],
      memo: NOT_YET as unknown[],
    };
    this.#events.push(event);
    const fault = this.#faultEdits.size > 0 ? this.#faultEdits.get(id) : undefined;
    const moment = new EventMoment<D>(this.#script.seed, id, next.atMs, fault);

    this.#settling.eventIndex = event.index;
    const wakesUp = this.#awakeUntilMs > 0 && next.atMs >= this.#awakeUntilMs;
    if (wakesUp) this.#awakeUntilMs = 0;
    if (wakesUp || next.edit || fault || !next.payload.actor) this.#settling.influence();
    this.#agenda.occur(next, event);
    const outcome = this.#system.run(next.payload, event, moment);
    event.steps = outcome.steps;
    event.memo = outcome.memo;

    this.#awakeUntilMs = Math.max(this.#awakeUntilMs, moment.awakeUntilMs);
    if (next.edit) this.#statuses.set(next.edit, 'applied');
    if (fault) this.#statuses.set(fault, moment.tookFault ? 'applied' : 'no-effect');
  }

  /**
   * Brings the rest of the script and of any long wait forward, and reports all later times as late as they were due. The machines and the world
   * see no gap: theirs is the run with a shorter wait.
   */
  #leaveOutRounds(): boolean {
    const agenda = this.#agenda;
    const awaitedMs = agenda.nextAwaitedMs();
    this.#circlesUntilMs = Math.max(this.#circlesUntilMs, awaitedMs + 1);
    const { lastNovelIndex } = this.#settling;
    const circledMs = this.reachedMs - (this.#events[lastNovelIndex]?.atMs ?? 0);
    // As much is kept after the omission as it took to prove the loops, so that each is seen to outlast it.
    const spareMs = awaitedMs - agenda.nowMs - circledMs;
    const lengthMs = Math.floor(spareMs / OMISSION_UNIT_MS) * OMISSION_UNIT_MS;
    if (lengthMs <= 0 || this.#system.lastHappening > lastNovelIndex) return false;
    const repeats = ((this.#events.length - lastNovelIndex) * lengthMs) / circledMs;
    if (repeats <= this.#script.limits.repeatedEvents) return false;
    // From here on its course depends on the edits, and its clock may be set apart from the agenda's.
    this.#circlesUntilMs = Infinity;
    const named = this.#script.edits.flatMap((edit) =>
      edit.enabled ? [edit.event, ...('after' in edit ? [edit.after] : [])] : [],
    );
    if (named.some((id) => agenda.isInComingRound(id))) return false;

    this.#omissions.push({ fromMs: this.reachedMs, untilMs: this.reachedMs + lengthMs });
    this.#leftOutMs += lengthMs;
    agenda.bringAwaitedForward(lengthMs);
    return true;
  }
}
