import {
  createEmptyActor,
  createMachine,
  raise,
  type AnyActorScope,
  type AnyMachineSnapshot,
  type AnyStateMachine,
} from 'xstate';
import { hashOf } from '../hash-table.ts';
import type { Message } from '../outputs.ts';
import { actionOf, type Evaluation, type TimerOrder } from './evaluation.ts';
import { skeletonOf, type Part } from './skeleton.ts';

/** A set of active states, whatever the context. */
export interface Configuration {
  readonly key: string;
  readonly hash: number;
  readonly snapshot: AnyMachineSnapshot;
  /** By the type of the message. */
  readonly paths: Map<unknown, Path>;
}

export function configurationOf(snapshot: AnyMachineSnapshot): Configuration {
  const key = JSON.stringify(snapshot.value);
  return { key, hash: hashOf(key, 0), snapshot, paths: new Map() };
}

/** True once it is known that such a message does nothing there, without so much as a guard being asked. */
export function isDeafTo(configuration: Configuration, { type }: Message): boolean {
  return configuration.paths.get(type) === configuration;
}

/** Runs one guard or action. What follows depends only on its result. */
type Operation = (evaluation: Evaluation) => unknown;

type Path = Configuration | { readonly operation: Operation; readonly next: Map<unknown, Path> };

interface Recording {
  readonly evaluation: Evaluation;
  readonly taken: { readonly operation: Operation; readonly result: unknown }[];
}

const ignore = () => undefined;

/**
 * The ways through one statechart. XState finds each once: which guards it asks, which actions follow from the answers,
 * and where they lead. A step that gets the same answers then runs only those guards and actions, in a small part of the
 * time. Machines that differ only inside their guards and actions share their paths.
 */
export class Paths {
  readonly #skeleton: AnyStateMachine;
  readonly #scope: AnyActorScope;
  readonly #configurations = new Map<string, Configuration>();
  readonly #beginnings = new Map<unknown, Path>();
  #recording: Recording | undefined;
  #delayName = '';

  constructor(machine: AnyStateMachine) {
    type Given = { event: Message };
    const { config } = skeletonOf(machine, {
      guard:
        (place) =>
        ({ event }: Given) =>
          this.#record(event, (on, seen) => on.holds(place, seen)),
      action: (place, part) =>
        isRaise(machine, part)
          ? raise(({ event }) => {
              this.#record(event, (on, seen) => on.raise(place, seen).type);
              return this.#recording?.evaluation.events.at(-1) as never;
            })
          : ({ event }: Given) => this.#record(event, (on, seen) => on.act(place, seen)),
    });
    const delays = Object.keys(machine.implementations.delays).map((name) => [
      name,
      () => ((this.#delayName = name), 0),
    ]);
    this.#skeleton = createMachine(config, { delays: Object.fromEntries(delays) as never });
    const self = createEmptyActor();
    // prettier-ignore
    this.#scope = {
      self, system: self.system, id: '', sessionId: '', logger: ignore, defer: ignore, stopChild: ignore, emit: ignore,
      actionExecutor: (action) => this.#execute(action as MachineAction),
    } as AnyActorScope;
  }

  /** Takes a step from `from`, or into the initial states if that is null. */
  follow(from: Configuration | null, evaluation: Evaluation): Configuration {
    const paths = from?.paths ?? this.#beginnings;
    let path = paths.get(evaluation.event.type);
    while (path && 'operation' in path) path = path.next.get(path.operation(evaluation));
    return path ?? this.#explore(from, paths, evaluation);
  }

  #explore(from: Configuration | null, paths: Map<unknown, Path>, evaluation: Evaluation): Configuration {
    evaluation.restart();
    const { type } = evaluation.event;
    const { taken } = (this.#recording = { evaluation, taken: [] } as Recording);
    const snapshot: AnyMachineSnapshot = from
      ? this.#skeleton.transition(from.snapshot, evaluation.events[0], this.#scope)
      : this.#skeleton.getInitialSnapshot(this.#scope);
    if (snapshot.status === 'error') throw snapshot.error;
    const reached = configurationOf(snapshot);
    const to = this.#configurations.get(reached.key) ?? reached;
    this.#configurations.set(to.key, to);

    let [branches, answer]: [Map<unknown, Path>, unknown] = [paths, type];
    for (const { operation, result } of taken) {
      const known = branches.get(answer);
      const fork = known && 'operation' in known ? known : { operation, next: new Map<unknown, Path>() };
      branches.set(answer, fork);
      [branches, answer] = [fork.next, result];
    }
    branches.set(answer, to);
    return to;
  }

  /** Runs an operation now, and keeps it for later steps, which have an event of their own in the same place. */
  #record(event: Message, run: (evaluation: Evaluation, event: Message) => unknown): unknown {
    if (!this.#recording) throw new Error('A statechart has moved by itself');
    const { evaluation, taken } = this.#recording;
    const place = Math.max(evaluation.events.indexOf(event), 0);
    const operation: Operation = (later) => run(later, later.events[place] as Message);
    const result = operation(evaluation);
    taken.push({ operation, result });
    return result;
  }

  #execute({ type, info, params, exec }: MachineAction): void {
    const order = (make: (on: Evaluation, event: Message) => TimerOrder) =>
      this.#record(info.event, (on, event) => on.outputs.add(make(on, event)));
    if (type === 'xstate.cancel') {
      order(() => ({ do: 'cancel-timer', timerId: params.sendId }));
    } else if (type !== 'xstate.raise') {
      exec(info);
    } else if (params.delay !== undefined) {
      const name = this.#delayName;
      order((on, event) => ({
        do: 'set-timer',
        timerId: params.id,
        delayMs: on.delayMs(name, event),
        message: params.event,
      }));
    }
  }
}

/** The parts of XState's executable actions that matter here; its own type for them is per machine. */
export interface MachineAction {
  readonly type: string;
  readonly info: { readonly event: Message };
  readonly params: {
    readonly id: string;
    readonly sendId: string;
    readonly delay?: number;
    readonly event: Message;
  };
  readonly exec: (info: unknown, params?: unknown) => unknown;
}

function isRaise(machine: AnyStateMachine, part: Part): boolean {
  return actionOf(machine, part).type === 'xstate.raise';
}

const byStructure = new Map<string, Paths>();

export function pathsOf(machine: AnyStateMachine): { paths: Paths; parts: readonly Part[] } {
  const { config, parts } = skeletonOf(machine, {
    guard: String,
    action: (_, part) => isRaise(machine, part),
  });
  const structure = JSON.stringify(config);
  const paths = byStructure.get(structure) ?? new Paths(machine);
  byStructure.set(structure, paths);
  return { paths, parts };
}
