import { dequal } from 'dequal/lite';
import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { ActorKind } from './actor-kind.ts';
import { cancelTimer, compile, setTimer, type Dispatch, type Effect } from './effects.ts';
import { Gatherer, NONE } from './gatherer.ts';
import { hashOf, HashTable } from './hash-table.ts';
import type { Domain, Message, Output } from './outputs.ts';
import { rememberPer } from './remember.ts';
import { plainChart, rememberingChart, type Chart, type Position } from './statecharts/chart.ts';
import type { TimerOrder } from './statecharts/evaluation.ts';
import type { Configuration } from './statecharts/paths.ts';

type Facts = object | undefined;

const spareSnapshotOf = rememberPer(({ snapshot }: Configuration) => Object.assign({}, snapshot));

/** A snapshot to read at once. The next call changes it, since a copy for each state would be most of a state's cost. */
function lentSnapshot(configuration: Configuration, context: object): AnyMachineSnapshot {
  const snapshot = spareSnapshotOf(configuration);
  snapshot.context = context;
  return snapshot;
}

let stateCount = 0;

/** One state of one kind of actor. Equal states are the same object. */
export class State<D extends Domain> implements Position {
  readonly serial = ++stateCount;
  readonly configuration: Configuration;
  readonly context: object;
  readonly view: D['view'] | undefined;
  readonly shared: readonly Output<D>[];
  /** Most states are left in one way only, and so need no table. */
  firstEdge: Edge<D> | null = null;
  otherEdges: HashTable<Edge<D>> | null = null;
  readonly #machine: AnyStateMachine;

  /** What it shares with `before` is the same object, which is how a change is told. */
  constructor(kind: ActorKind<D>, { configuration, context }: Position, before?: State<D>) {
    this.configuration = configuration;
    this.context = context;
    this.#machine = kind.machine;
    const snapshot = (kind.view ?? kind.shares) && lentSnapshot(configuration, context);
    this.view = snapshot && kind.view?.(snapshot);
    const shared = (snapshot && kind.shares?.(snapshot)) ?? NONE;
    const kept = shared.map((output, index) => {
      const earlier = before?.shared[index];
      return earlier && dequal(earlier, output) ? earlier : output;
    });
    this.shared = kept.length > 0 ? kept : NONE;
  }

  /** For XState itself to go on from. It is made anew each time. */
  get snapshot(): AnyMachineSnapshot {
    return this.#machine.resolveState({ value: this.configuration.snapshot.value, context: this.context });
  }
}

/** What one message does in one state. */
export interface Edge<D extends Domain> {
  /** Tells it from nearly all other edges. */
  readonly hash: number;
  readonly from: State<D>;
  readonly to: State<D>;
  readonly sent: Message;
  readonly facts: Facts;
  /** What was sent, with the facts. */
  readonly message: Message;
  readonly effects: readonly Effect<D>[];
  readonly notes: readonly D['note'][];
}

/** XState names the event of a delayed transition `xstate.after.<delay>.<state id>`. */
const firingOf = rememberPer((message: Message) => ({
  ...message,
  timer: message.type.split('.', 3)[2] ?? '',
}));

let edgeCount = 0;

/** Squared, so that two different sets of edges are unlikely to have one sum. */
function scattered(serial: number): number {
  const mixed = Math.imul(serial, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), mixed) >> 2;
}

function isFor<D extends Domain>(edge: Edge<D>, message: Message, facts: Facts): boolean {
  return dequal(edge.sent, message) && dequal(edge.facts, facts);
}

/** Steps one kind of actor, and remembers each result, since a drag or a search takes nearly the same steps in every run. */
export class Stepper<D extends Domain> {
  readonly kind: ActorKind<D>;
  /** The kind's own, copied here because kinds have many shapes and these are read on every step. */
  readonly facts: ActorKind<D>['facts'];
  readonly affect: ActorKind<D>['affect'];
  readonly remembers: boolean;
  /** States, edges and outcomes held, in the weight of a state, so that the owner can bound its memory. */
  size = 0;
  readonly #states = new HashTable<State<D>>();
  readonly #initialStates = new HashTable<{ readonly input: unknown; readonly state: State<D> }>();
  readonly #effects = new Gatherer<Effect<D>>();
  readonly #notes = new Gatherer<D['note']>();
  #ownChart: Chart | undefined;

  constructor(kind: ActorKind<D>, remembers = true) {
    this.kind = kind;
    this.facts = kind.facts;
    this.affect = kind.affect;
    this.remembers = remembers;
  }

  /** Made on first use, since a run has actors of only some kinds. */
  get #chart(): Chart {
    return (this.#ownChart ??= (this.remembers ? rememberingChart : plainChart)(this.kind.machine));
  }

  initial(input: unknown): State<D> {
    const hash = hashOf(input, 0);
    const known = this.#initialStates.find(hash, (each) => dequal(each.input, input));
    if (known) return known.state;
    const move = this.#chart.initial(input);
    if (move.outputs.length > 0) throw new Error(`A new ${this.kind.name} must wait for its first message`);
    return this.#initialStates.add(hash, { input, state: this.#intern(move) }).state;
  }

  step(from: State<D>, dispatch: Dispatch<D>, facts: object | undefined): Edge<D> {
    if (!this.remembers) return this.#compute(from, dispatch.message, facts);
    const { lastEdge } = dispatch;
    if (lastEdge?.from === from && dequal(facts, lastEdge.facts)) return lastEdge;
    return (dispatch.lastEdge = this.#edgeFrom(from, dispatch.message, facts));
  }

  #edgeFrom(from: State<D>, message: Message, facts: Facts): Edge<D> {
    if (!from.firstEdge) return (from.firstEdge = this.#compute(from, message, facts));
    if (isFor(from.firstEdge, message, facts)) return from.firstEdge;
    const others = (from.otherEdges ??= new HashTable());
    const hash = hashOf(facts, hashOf(message, 0));
    return (
      others.find(hash, (edge) => isFor(edge, message, facts)) ??
      others.add(hash, this.#compute(from, message, facts))
    );
  }

  #compute(from: State<D>, sent: Message, facts: Facts): Edge<D> {
    if (this.remembers) this.size++;
    const message = facts ? Object.assign({}, sent, facts) : sent;
    const move = this.#chart.step(from, message);
    const isStill = move.context === from.context && move.configuration === from.configuration;
    const to = isStill ? from : this.#intern(move, from);
    // Shared state goes out first, so that whoever is called next already sees it.
    for (let at = 0; at < to.shared.length; at++)
      if (!dequal(to.shared[at], from.shared[at])) this.#emit(to.shared[at] as Output<D>, to);
    for (const output of move.outputs) this.#emit(output as Output<D> | TimerOrder, to);
    return {
      hash: scattered(++edgeCount),
      from,
      to,
      message,
      sent,
      facts,
      effects: this.#effects.take(),
      notes: this.#notes.take(),
    };
  }

  #emit(output: Output<D> | TimerOrder, state: State<D>): void {
    if (output.do === 'note') this.#notes.add(output.note);
    else if (output.do === 'set-timer') this.#effects.add(this.#timer(output, state));
    else this.#effects.add(output.do === 'cancel-timer' ? cancelTimer(output.timerId) : compile(output));
  }

  #timer({ timerId, delayMs, message }: TimerOrder & { do: 'set-timer' }, state: State<D>): Effect<D> {
    const firing = firingOf(message);
    const route = this.kind.timer?.(firing.timer, state.context);
    if (!route) throw new Error(`The timer "${firing.timer}" of ${this.kind.name} has no route`);
    return setTimer(timerId, delayMs, route, firing);
  }

  #intern(position: Position, before?: State<D>): State<D> {
    const { configuration, context } = position;
    const hash = hashOf(context, configuration.hash);
    const known = this.#states.find(
      hash,
      (state) => state.configuration.key === configuration.key && dequal(state.context, context),
    );
    if (known) return known;
    this.size++;
    return this.#states.add(hash, new State(this.kind, position, before));
  }
}
