import type { Moment } from './actor-kind.ts';
import type { Agenda, Pending } from './agenda.ts';
import type { Dispatch, Effect, Target } from './effects.ts';
import type { Address, Domain, Message } from './outputs.ts';
import type { Settling, WatchedActor } from './settling.ts';
import { isDeafTo } from './statecharts/paths.ts';
import { StepLog } from './step-log.ts';
import type { State, Stepper } from './stepper.ts';
import type { Outcome, TraceEvent } from './trace.ts';

/** One life of a process, from its start to its stop. */
interface Process<D extends Domain> {
  running: boolean;
  readonly actors: Actor<D>[];
  /** The messages on their way to it, oldest first, among some that have since arrived. */
  inbound: Pending<D, Delivery<D>>[];
}

interface Actor<D extends Domain> extends WatchedActor {
  readonly address: Address;
  readonly key: string;
  readonly stepper: Stepper<D>;
  readonly process: Process<D> | undefined;
  timers: Map<string, Pending<D, Delivery<D>>> | undefined;
  state: State<D>;
  /** The last message that did nothing in this state. It is skipped when it comes again, as a `tellAll` mostly does. */
  ignores: Message | undefined;
}

interface Call<D extends Domain> {
  readonly actor: Actor<D>;
  readonly dispatch: Dispatch<D>;
}

/** A `tellAll`, to the first `count` of `actors`: those that existed when it was made. */
interface Broadcast<D extends Domain> {
  readonly actors: readonly Actor<D>[];
  readonly count: number;
  readonly dispatch: Dispatch<D>;
}

/** What happens when an event occurs: a dispatch reaches its actor, or a script runs its effects. */
export type Delivery<D extends Domain> =
  | (Call<D> & { readonly askedBy: Process<D> | undefined })
  | { readonly actor?: undefined; readonly effects: readonly Effect<D>[] };

export interface Model<D extends Domain> {
  readonly steppers: ReadonlyMap<string, Stepper<D>>;
  readonly world: D['world'];
  /** Lets the world's plain data follow the machines. */
  observe(view: D['view'], moment: Moment<D>): void;
  /** True once the world has met a limit of its own, which ends the run. */
  isAtLimit?(): boolean;
  /** True for a view whose change is more than a retry. No round that has one is left out of a run. */
  isHappening?(view: D['view']): boolean;
}

/** A copy of a run builds its own world by making each change again, so no world needs a way to be copied. */
interface WorldChange<D extends Domain> {
  readonly moment: Moment<D>;
  readonly view: D['view'] | undefined;
  readonly call: Call<D> | undefined;
}

/** No event comes near this; machines that call each other in a circle would. */
const MAX_DELIVERIES_PER_EVENT = 1_000_000;

/** The living actors, and the delivery of one event's calls among them. */
export class ActorSystem<D extends Domain> {
  /** The index of the last event that was more than a retry. */
  lastHappening = -1;
  readonly #model: Model<D>;
  readonly #agenda: Agenda<D, Delivery<D>>;
  readonly #settling: Settling;
  #moment!: Moment<D>;
  #worldChanges: WorldChange<D>[] | undefined;
  readonly #actors = new Map<string, Actor<D>>();
  #actorsBySerial: (Actor<D> | undefined)[] = [];
  /** A list only grows, or is replaced, since a broadcast may hold it. */
  readonly #actorsByKind = new Map<string, Actor<D>[]>();
  readonly #processes = new Map<string, Process<D>>();
  /** The first `#callCount` are the current event's. It is never shortened, since an emptied array gives up its memory. */
  readonly #calls: (Call<D> | Broadcast<D>)[] = [];
  #callCount = 0;
  readonly #lastCalls: Call<D>[] = [];
  readonly #log = new StepLog<D>();
  #event: TraceEvent<D> | null = null;
  #askedBy: Process<D> | undefined;

  constructor(model: Model<D>, agenda: Agenda<D, Delivery<D>>, settling: Settling, mayBeCopied: boolean) {
    this.#model = model;
    this.#agenda = agenda;
    this.#settling = settling;
    this.#worldChanges = mayBeCopied ? [] : undefined;
  }

  get size(): number {
    return this.#actors.size;
  }

  /** Becomes a copy of another system, with its agenda and its world. */
  takeOver(other: ActorSystem<D>): void {
    this.lastHappening = other.lastHappening;
    this.#actorsBySerial = other.#actorsBySerial.slice();
    this.#worldChanges = other.#worldChanges?.slice();
    for (const change of this.#worldChanges ?? []) this.#change(change);

    // What has stopped never changes again, so it needs no copy.
    const processes = new Map<Process<D> | undefined, Process<D>>();
    for (const [name, process] of other.#processes) {
      const copy = { running: true, actors: [], inbound: [] };
      this.#processes.set(name, copy);
      processes.set(process, copy);
    }
    const actors = new Map<Actor<D>, Actor<D>>();
    for (const actor of other.#actors.values()) {
      const copy = { ...actor, process: processes.get(actor.process) };
      actors.set(actor, this.#register(copy));
    }
    const copyOf = this.#agenda.takeOver(other.#agenda, (payload) =>
      payload.actor
        ? {
            actor: actors.get(payload.actor) ?? payload.actor,
            dispatch: payload.dispatch,
            askedBy: processes.get(payload.askedBy) ?? payload.askedBy,
          }
        : payload,
    );
    for (const copy of actors.values())
      copy.timers &&= new Map([...copy.timers].map(([id, timer]) => [id, copyOf(timer)]));
    for (const [process, copy] of processes) copy.inbound = process?.inbound.map(copyOf) ?? [];
  }

  /** Runs a delivery and every call that follows from it, breadth first. */
  run(delivery: Delivery<D>, event: TraceEvent<D> | null, moment: Moment<D>): Outcome<D> {
    this.#event = event;
    this.#moment = moment;
    this.#askedBy = delivery.actor && delivery.askedBy;
    this.#callCount = 0;
    this.#log.begin();
    if (delivery.actor) this.#deliver(delivery.actor, delivery.dispatch);
    else for (const effect of delivery.effects) this.#perform(effect, undefined);
    for (let next = 0, count = 0; ; count++) {
      const call = next < this.#callCount ? this.#calls[next++] : this.#lastCalls.shift();
      if (!call) break;
      if (count > MAX_DELIVERIES_PER_EVENT) throw new Error(`The calls within ${event?.id} never end`);
      if ('actor' in call) this.#deliver(call.actor, call.dispatch);
      else this.#broadcast(call);
    }
    return delivery.actor?.stepper.remembers
      ? this.#log.outcomeOf(delivery.dispatch, delivery.actor.stepper)
      : this.#log.fresh();
  }

  #broadcast({ actors, count, dispatch }: Broadcast<D>): void {
    for (let at = 0; at < count; at++) this.#deliver(actors[at] as Actor<D>, dispatch);
  }

  #deliver(actor: Actor<D>, dispatch: Dispatch<D>): void {
    if (actor.ignores === dispatch.message || actor.process?.running === false) return;
    const { stepper, state: from } = actor;
    if (!stepper.affect && isDeafTo(from.configuration, dispatch.message)) {
      actor.ignores = dispatch.message;
      return;
    }
    const facts = stepper.facts?.(dispatch.message, actor.address.names, this.#model.world, this.#moment);
    if (stepper.affect) this.#changeNow(undefined, { actor, dispatch });
    const edge = stepper.step(from, dispatch, facts);
    if (edge.to !== from) {
      actor.state = edge.to;
      actor.ignores = undefined;
      this.#settling.moved(actor, edge.to);
      if (edge.to.view !== undefined) this.#changeNow(edge.to.view, undefined);
    } else if (edge.effects.length === 0 && edge.notes.length === 0) {
      if (stepper.remembers && !stepper.facts && !stepper.affect) actor.ignores = dispatch.message;
      return;
    }
    this.#log.add(actor, edge, from);
    for (const effect of edge.effects) this.#perform(effect, actor);
  }

  #changeNow(view: D['view'] | undefined, call: Call<D> | undefined): void {
    const change = { moment: this.#moment, view, call };
    this.#worldChanges?.push(change);
    this.#change(change);
    if (view !== undefined && this.#model.isHappening?.(view)) this.lastHappening = this.#event?.index ?? -1;
  }

  #change({ moment, view, call }: WorldChange<D>): void {
    if (call)
      call.actor.stepper.affect?.(call.dispatch.message, call.actor.address.names, this.#model.world, moment);
    else this.#model.observe(view, moment);
  }

  #perform(effect: Effect<D>, sender: Actor<D> | undefined): void {
    switch (effect.do) {
      case 'tell':
      case 'tell-last': {
        const actor = this.#find(effect.to);
        if (actor && effect.do === 'tell-last') this.#lastCalls.push({ actor, dispatch: effect });
        else if (actor) this.#calls[this.#callCount++] = { actor, dispatch: effect };
        return;
      }
      case 'tell-all': {
        const actors = this.#actorsByKind.get(effect.name);
        if (actors) this.#calls[this.#callCount++] = { actors, count: actors.length, dispatch: effect };
        return;
      }
      case 'send':
      case 'reply': {
        const actor =
          effect.do === 'reply' && this.#askedBy?.running === false ? undefined : this.#find(effect.to);
        if (actor) this.#book(effect, actor, sender?.process);
        return;
      }
      case 'set-timer':
        if (sender) (sender.timers ??= new Map()).set(effect.name, this.#book(effect, sender, undefined));
        return;
      case 'cancel-timer': {
        const timer = sender?.timers?.get(effect.name);
        if (timer) this.#agenda.cancel(timer);
        return;
      }
      case 'start':
        if (!this.#processes.has(effect.name)) {
          this.#processes.set(effect.name, { running: true, actors: [], inbound: [] });
        }
        return;
      case 'stop':
        return this.#stop(effect.name);
      case 'cut':
        return this.#agenda.cut(effect.name);
      case 'mend':
        for (const pending of this.#agenda.mend(effect.name, this.#event).toReversed()) {
          if (pending.payload.actor && pending.payload.askedBy?.running === false)
            this.#agenda.cancel(pending);
        }
    }
  }

  #book(
    dispatch: Extract<Effect<D>, { route: unknown }>,
    actor: Actor<D>,
    askedBy: Process<D> | undefined,
  ): Pending<D, Delivery<D>> {
    const cause = this.#event;
    const { route, delayMs } = dispatch;
    const payload = { actor, dispatch, askedBy };
    const pending = this.#agenda.book({ route, delayMs, payload, cause, rank: cause?.index ?? -1 });
    const inbound = dispatch.do === 'set-timer' ? undefined : actor.process?.inbound;
    while (inbound?.at(-1)?.place === 'gone') inbound.pop();
    inbound?.push(pending);
    return pending;
  }

  #find(to: Target): Actor<D> | undefined {
    const hinted = this.#actorsBySerial[to.hint];
    if (hinted?.address === to) return hinted;
    const actor = this.#actors.get(to.key) ?? this.#create(to);
    to.hint = actor?.serial ?? 0;
    return actor;
  }

  #create(to: Target): Actor<D> | undefined {
    const stepper = this.#model.steppers.get(to.kind);
    if (!stepper) throw new Error(`There is no kind of actor called ${to.kind}`);
    const processName = stepper.kind.process?.(to.names);
    const process = processName === undefined ? undefined : this.#processes.get(processName);
    if (processName !== undefined && !process) return undefined;
    return this.#register({
      address: to,
      key: to.key,
      stepper,
      process,
      state: stepper.initial(stepper.kind.input(to.names, this.#model.world)),
      ignores: undefined,
      timers: undefined,
      serial: this.#actorsBySerial.length,
      movedIn: 0,
      provenIn: 0,
    });
  }

  #register(actor: Actor<D>): Actor<D> {
    const { kind } = actor.address;
    this.#actors.set(actor.key, actor);
    this.#actorsBySerial[actor.serial] = actor;
    const alike = this.#actorsByKind.get(kind);
    if (alike) alike.push(actor);
    else this.#actorsByKind.set(kind, [actor]);
    actor.process?.actors.push(actor);
    return actor;
  }

  #stop(name: string): void {
    const process = this.#processes.get(name);
    if (!process) return;
    process.running = false;
    this.#processes.delete(name);
    // Newest first, so that the occurrence numbers are handed back in order.
    for (const pending of process.inbound.toReversed()) this.#agenda.cancel(pending);
    for (const actor of process.actors) {
      for (const timer of actor.timers?.values() ?? []) this.#agenda.cancel(timer);
      this.#actors.delete(actor.key);
      this.#actorsBySerial[actor.serial] = undefined;
      this.#settling.removed(actor);
      this.#log.add(actor, null, actor.state);
    }
    for (const kind of new Set(process.actors.map(({ address }) => address.kind)))
      this.#actorsByKind.set(
        kind,
        this.#actorsByKind.get(kind)?.filter((actor) => actor.process !== process) ?? [],
      );
  }
}
