import { dequal } from 'dequal/lite';
import { initialTransition, transition, type AnyMachineSnapshot } from 'xstate';
import type { ActorKind } from './actor-kind.ts';
import { cancelTimer, compile, setTimer, type Effect, type Dispatch } from './effects.ts';
import type { Domain, Message, Output } from './outputs.ts';

/** One state of one kind of actor. Equal states are the same object. */
export interface State<D extends Domain> {
  readonly snapshot: AnyMachineSnapshot;
  readonly view: D['view'] | undefined;
  readonly shared: readonly { readonly key: string; readonly output: Output<D> }[];
  readonly edges: Map<string, Edge<D>>;
  /** For messages that are given facts: by message, then by facts. */
  edgesWithFacts: Map<string, Map<string, Edge<D>>> | null;
}

/** What one message does in one state. */
export interface Edge<D extends Domain> {
  /** Tells it from nearly all other edges. */
  readonly hash: number;
  readonly from: State<D>;
  readonly to: State<D>;
  readonly message: Message;
  readonly effects: readonly Effect<D>[];
  readonly notes: readonly D['note'][];
}

let edgeCount = 0;

/** Squared, so that two different sets of edges are unlikely to have one sum. */
function hashOf(serial: number): number {
  const mixed = Math.imul(serial, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), mixed) >> 2;
}

/** Most edges have no notes, and many no effects. One list for them all is always in the processor's cache. */
const NONE: readonly never[] = [];

/** The parts of XState's executable actions that matter here; its own type for them is per machine. */
interface MachineAction<D extends Domain> {
  readonly type: string;
  readonly info: unknown;
  readonly params: {
    readonly id: string;
    readonly sendId: string;
    readonly delay?: number;
    readonly event: Message;
  };
  readonly exec?: (info: unknown, params: unknown) => Output<D> | readonly Output<D>[] | undefined;
}

type PureStep<D extends Domain> = readonly [AnyMachineSnapshot, readonly MachineAction<D>[]];

/**
 * Steps one kind of actor with XState's pure `transition()`, and remembers each result. That call builds a whole
 * actor every time, and a drag runs nearly the same transitions on every frame.
 */
export class Stepper<D extends Domain> {
  readonly kind: ActorKind<D>;
  /** The kind's own, copied here because kinds have many shapes and these are read on every step. */
  readonly facts: ActorKind<D>['facts'];
  readonly affect: ActorKind<D>['affect'];
  /** States, edges and outcomes held, in the weight of a state, so that the owner can bound its memory. */
  size = 0;
  readonly #states = new Map<string, State<D>>();
  readonly #initialStates = new Map<string, State<D>>();

  readonly remembers: boolean;

  /** Without `remembers`, every step calls XState. That is the reference against which the cache is tested. */
  constructor(kind: ActorKind<D>, remembers = true) {
    this.kind = kind;
    this.facts = kind.facts;
    this.affect = kind.affect;
    this.remembers = remembers;
  }

  initial(input: unknown): State<D> {
    const key = JSON.stringify(input);
    let state = this.#initialStates.get(key);
    if (!state) {
      const [snapshot, actions] = initialTransition(this.kind.machine, input) as unknown as PureStep<D>;
      if (actions.length > 0) throw new Error(`A new ${this.kind.name} must wait for its first message`);
      state = this.#intern(snapshot);
      this.#initialStates.set(key, state);
    }
    return state;
  }

  step(from: State<D>, dispatch: Dispatch<D>, facts: object | undefined): Edge<D> {
    if (!this.remembers) return this.#compute(from, { ...dispatch.message, ...facts });
    const { lastEdge, lastFacts } = dispatch;
    if (lastEdge?.from === from && (facts === lastFacts || dequal(facts, lastFacts))) return lastEdge;
    dispatch.lastEdge = this.#remembered(from, dispatch, facts);
    dispatch.lastFacts = facts;
    return dispatch.lastEdge;
  }

  #remembered(from: State<D>, dispatch: Dispatch<D>, facts: object | undefined): Edge<D> {
    let { edges } = from;
    if (facts) {
      from.edgesWithFacts ??= new Map();
      edges = from.edgesWithFacts.get(dispatch.messageKey) ?? new Map();
      if (edges.size === 0) from.edgesWithFacts.set(dispatch.messageKey, edges);
    }
    const key = facts ? JSON.stringify(facts) : dispatch.messageKey;
    let edge = edges.get(key);
    if (!edge) {
      edge = this.#compute(from, { ...dispatch.message, ...facts });
      edges.set(key, edge);
      this.size++;
    }
    return edge;
  }

  #compute(from: State<D>, message: Message): Edge<D> {
    const [snapshot, actions] = transition(
      this.kind.machine,
      from.snapshot,
      message,
    ) as unknown as PureStep<D>;
    const to = this.#intern(snapshot);
    const effects: Effect<D>[] = [];
    const notes: D['note'][] = [];
    const emit = (output: Output<D>): void => {
      if (output.do === 'note') notes.push(output.note);
      else effects.push(compile(output));
    };
    // Shared state goes out first, so that whoever is called next already sees it.
    for (const [index, { key, output }] of to.shared.entries()) {
      if (key !== from.shared[index]?.key) emit(output);
    }
    for (const action of actions) {
      const { params } = action;
      if (action.type === 'xstate.cancel') {
        effects.push(cancelTimer(params.sendId));
      } else if (action.type === 'xstate.raise') {
        if (params.delay !== undefined) effects.push(this.#timer(params.id, params.delay, params.event, to));
      } else {
        for (const output of [action.exec?.(action.info, params) ?? []].flat()) emit(output);
      }
    }
    return {
      hash: hashOf(++edgeCount),
      from,
      to,
      message,
      effects: effects.length > 0 ? effects.slice() : NONE,
      notes: notes.length > 0 ? notes.slice() : NONE,
    };
  }

  #timer(timerId: string, delayMs: number, message: Message, state: State<D>): Effect<D> {
    // XState names the event of a delayed transition `xstate.after.<delay>.<state id>`.
    const name = message.type.split('.')[2] ?? '';
    const route = this.kind.timer?.(name, state.snapshot);
    if (!route) throw new Error(`The timer "${name}" of ${this.kind.name} has no route`);
    const firing = { ...message, timer: name };
    return setTimer(timerId, delayMs, route, firing);
  }

  #intern(snapshot: AnyMachineSnapshot): State<D> {
    const key = JSON.stringify([snapshot.value, snapshot.context]);
    let state = this.#states.get(key);
    if (!state) {
      const shared = (this.kind.shares?.(snapshot) ?? []).map((output) => ({
        key: JSON.stringify(output),
        output,
      }));
      state = { snapshot, view: this.kind.view?.(snapshot), shared, edges: new Map(), edgesWithFacts: null };
      this.#states.set(key, state);
      this.size++;
    }
    return state;
  }
}
