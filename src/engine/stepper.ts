import { dequal } from 'dequal/lite';
import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { ActorKind } from './actor-kind.ts';
import { cancelTimer, compile, setTimer, type Dispatch, type Effect } from './effects.ts';
import { Gatherer, NONE } from './gatherer.ts';
import { canonical, Interner } from './interning.ts';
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

/** One state of one kind of actor. Equal states are the same object. */
export class State<D extends Domain> implements Position {
  readonly configuration: Configuration;
  readonly context: object;
  readonly view: D['view'] | undefined;
  readonly shared: readonly Output<D>[];
  /** Most states are left in one way only, and so need no map. */
  firstEdge: Edge<D> | null = null;
  /** By message, then by facts. */
  otherEdges: Map<Message, Edge<D> | Map<Facts, Edge<D>>> | null = null;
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
function hashOf(serial: number): number {
  const mixed = Math.imul(serial, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), mixed) >> 2;
}

function edgeFrom<D extends Domain>({ firstEdge, otherEdges }: State<D>, sent: Message, facts: Facts) {
  if (firstEdge?.sent === sent && firstEdge.facts === facts) return firstEdge;
  const known = otherEdges?.get(sent);
  if (known instanceof Map) return known.get(facts);
  return known?.facts === facts ? known : undefined;
}

function keep<D extends Domain>(edge: Edge<D>): void {
  const { from, sent, facts } = edge;
  if (!from.firstEdge) return void (from.firstEdge = edge);
  const known = (from.otherEdges ??= new Map<Message, Edge<D>>()).get(sent);
  const byFacts = known && (known instanceof Map ? known : new Map([[known.facts, known]]));
  from.otherEdges.set(sent, byFacts?.set(facts, edge) ?? edge);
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
  readonly #states = new Map<string, Interner<object, State<D>>>();
  readonly #initialStates = new Map<string, State<D>>();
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
    const key = JSON.stringify(input);
    let state = this.#initialStates.get(key);
    if (!state) {
      const move = this.#chart.initial(input);
      if (move.outputs.length > 0) throw new Error(`A new ${this.kind.name} must wait for its first message`);
      this.#initialStates.set(key, (state = this.#intern(move)));
    }
    return state;
  }

  step(from: State<D>, dispatch: Dispatch<D>, facts: object | undefined): Edge<D> {
    if (!this.remembers) return this.#compute(from, dispatch.message, facts);
    const { lastEdge } = dispatch;
    if (lastEdge?.from === from && dequal(facts, lastEdge.facts)) return lastEdge;
    const known = facts && canonical(facts);
    let edge = edgeFrom(from, dispatch.message, known);
    if (!edge) {
      keep((edge = this.#compute(from, dispatch.message, known)));
      this.size++;
    }
    return (dispatch.lastEdge = edge);
  }

  #compute(from: State<D>, sent: Message, facts: Facts): Edge<D> {
    const message = facts ? Object.assign({}, sent, facts) : sent;
    const move = this.#chart.step(from, message);
    const isStill = move.context === from.context && move.configuration === from.configuration;
    const to = isStill ? from : this.#intern(move, from);
    // Shared state goes out first, so that whoever is called next already sees it.
    for (let at = 0; at < to.shared.length; at++)
      if (!dequal(to.shared[at], from.shared[at])) this.#emit(to.shared[at] as Output<D>, to);
    for (const output of move.outputs) this.#emit(output as Output<D> | TimerOrder, to);
    return {
      hash: hashOf(++edgeCount),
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
    let alike = this.#states.get(position.configuration.key);
    if (!alike)
      this.#states.set(position.configuration.key, (alike = new Interner(({ context }) => context)));
    return alike.get(position.context, () => {
      this.size++;
      return new State(this.kind, position, before);
    });
  }
}
