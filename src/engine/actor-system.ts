import type { Moment } from './actor-kind.ts';
import type { Agenda, Pending } from './agenda.ts';
import type { AddressedLetter, Effect, Letter } from './effects.ts';
import type { Address, Domain } from './outputs.ts';
import type { Settling, WatchedActor } from './settling.ts';
import type { State, Stepper } from './stepper.ts';
import type { Step, TraceEvent } from './trace.ts';

/** One life of a process, from its start to its stop. */
interface Process<D extends Domain> {
  running: boolean;
  readonly actors: Actor<D>[];
  readonly inbound: Set<Pending<D, Delivery<D>>>;
}

interface Actor<D extends Domain> extends WatchedActor {
  readonly address: Address;
  readonly key: string;
  readonly stepper: Stepper<D>;
  readonly process: Process<D> | undefined;
  readonly timers: Map<string, Pending<D, Delivery<D>>>;
  state: State<D>;
}

/** What happens when an event occurs: a letter reaches its actor, or a script runs its effects. */
export type Delivery<D extends Domain> =
  | { readonly actor: Actor<D>; readonly letter: Letter; readonly askedBy: Process<D> | undefined }
  | { readonly actor?: undefined; readonly effects: readonly Effect<D>[] };

export interface Model<D extends Domain> {
  readonly steppers: ReadonlyMap<string, Stepper<D>>;
  readonly world: D['world'];
  /** Lets the world's plain data follow the machines. */
  observe(view: D['view'], moment: Moment<D>): void;
}

/** No event comes near this; machines that call each other in a circle would. */
const MAX_DELIVERIES_PER_EVENT = 1_000_000;

/** The living actors, and the delivery of one event's calls among them. */
export class ActorSystem<D extends Domain> {
  readonly #model: Model<D>;
  readonly #agenda: Agenda<D, Delivery<D>>;
  readonly #settling: Settling;
  readonly #moment: Moment<D>;
  readonly #actors = new Map<string, Actor<D>>();
  readonly #processes = new Map<string, Process<D>>();
  readonly #calls: { readonly actor: Actor<D>; readonly letter: Letter }[] = [];
  readonly #lastCalls: { readonly actor: Actor<D>; readonly letter: Letter }[] = [];
  #event: TraceEvent<D> | null = null;
  #steps: Step<D>[] = [];
  #askedBy: Process<D> | undefined;

  constructor(model: Model<D>, agenda: Agenda<D, Delivery<D>>, settling: Settling, moment: Moment<D>) {
    this.#model = model;
    this.#agenda = agenda;
    this.#settling = settling;
    this.#moment = moment;
  }

  /** Runs a delivery and every call that follows from it, breadth first, recording them in `steps`. */
  run(delivery: Delivery<D>, event: TraceEvent<D> | null, steps: Step<D>[]): void {
    this.#event = event;
    this.#steps = steps;
    this.#askedBy = delivery.actor && delivery.askedBy;
    if (delivery.actor) this.#calls.push(delivery);
    else for (const effect of delivery.effects) this.#perform(effect, undefined);
    for (let next = 0; ; next++) {
      const call = this.#calls[next] ?? this.#promoteLastCall();
      if (!call) break;
      if (next > MAX_DELIVERIES_PER_EVENT) throw new Error(`The calls within ${event?.id} never end`);
      if (call.actor.process?.running !== false) this.#deliver(call.actor, call.letter);
    }
    this.#calls.length = 0;
  }

  #promoteLastCall() {
    const call = this.#lastCalls.shift();
    if (call) this.#calls.push(call);
    return call;
  }

  #deliver(actor: Actor<D>, letter: Letter): void {
    const { stepper, state: from } = actor;
    const facts = stepper.facts?.(letter.message, actor.address.names, this.#model.world, this.#moment);
    const edge = stepper.step(from, letter, facts);
    if (edge.to !== from) {
      actor.state = edge.to;
      this.#settling.moved(actor, edge.to);
      if (edge.to.view !== undefined) this.#model.observe(edge.to.view, this.#moment);
    } else if (edge.effects.length === 0 && edge.notes.length === 0) {
      return;
    }
    this.#steps.push({ actor: actor.address, edge, from });
    for (const effect of edge.effects) this.#perform(effect, actor);
  }

  #perform(effect: Effect<D>, sender: Actor<D> | undefined): void {
    switch (effect.do) {
      case 'tell': {
        const actor = this.#find(effect);
        if (actor) (effect.last ? this.#lastCalls : this.#calls).push({ actor, letter: effect });
        return;
      }
      case 'tell-all':
        for (const actor of this.#actors.values()) {
          if (actor.address.kind === effect.kind) this.#calls.push({ actor, letter: effect });
        }
        return;
      case 'send': {
        const actor = effect.isReply && this.#askedBy?.running === false ? undefined : this.#find(effect);
        if (actor) this.#book(effect, actor, sender?.process);
        return;
      }
      case 'set-timer':
        sender?.timers.set(effect.timerId, this.#book(effect, sender, undefined));
        return;
      case 'cancel-timer': {
        const timer = sender?.timers.get(effect.timerId);
        if (timer) this.#agenda.cancel(timer);
        return;
      }
      case 'start':
        if (!this.#processes.has(effect.process)) {
          this.#processes.set(effect.process, { running: true, actors: [], inbound: new Set() });
        }
        return;
      case 'stop':
        this.#stop(effect.process);
    }
  }

  #book(
    letter: Extract<Effect<D>, { do: 'send' | 'set-timer' }>,
    actor: Actor<D>,
    askedBy: Process<D> | undefined,
  ): Pending<D, Delivery<D>> {
    const cause = this.#event;
    const { route, delayMs } = letter;
    const payload = { actor, letter, askedBy };
    const pending = this.#agenda.book({ route, delayMs, payload, cause, rank: cause?.index ?? -1 });
    if (letter.do === 'send') actor.process?.inbound.add(pending);
    return pending;
  }

  /** Forgets a message that has arrived, so that its process holds only what is still on its way. */
  arrived(pending: Pending<D, Delivery<D>>): void {
    pending.payload.actor?.process?.inbound.delete(pending);
  }

  #find({ to, toKey }: AddressedLetter): Actor<D> | undefined {
    const existing = this.#actors.get(toKey);
    if (existing) return existing;
    const stepper = this.#model.steppers.get(to.kind);
    if (!stepper) throw new Error(`There is no kind of actor called ${to.kind}`);
    const processName = stepper.kind.process?.(to.names);
    const process = processName === undefined ? undefined : this.#processes.get(processName);
    if (processName !== undefined && !process) return undefined;
    const actor: Actor<D> = {
      address: { kind: to.kind, names: to.names },
      key: toKey,
      stepper,
      process,
      state: stepper.initial(stepper.kind.input(to.names, this.#model.world)),
      timers: new Map(),
      visits: new Map(),
      movedIn: 0,
      provenIn: 0,
    };
    this.#actors.set(toKey, actor);
    process?.actors.push(actor);
    return actor;
  }

  #stop(name: string): void {
    const process = this.#processes.get(name);
    if (!process) return;
    process.running = false;
    this.#processes.delete(name);
    // Newest first, so that the occurrence numbers are handed back in order.
    for (const pending of [...process.inbound].toReversed()) this.#agenda.cancel(pending);
    for (const actor of process.actors) {
      for (const timer of actor.timers.values()) this.#agenda.cancel(timer);
      this.#actors.delete(actor.key);
      this.#settling.removed(actor);
      this.#steps.push({ actor: actor.address, edge: null, from: actor.state });
    }
  }
}
