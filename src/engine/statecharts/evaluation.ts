import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { evaluateGuard } from 'xstate/guards';
import { Gatherer } from '../gatherer.ts';
import type { Message } from '../outputs.ts';
import type { Part } from './skeleton.ts';

/** What a step asks the engine for, beside the outputs of its actions. */
export type TimerOrder =
  | {
      readonly do: 'set-timer';
      readonly timerId: string;
      readonly delayMs: number;
      readonly message: Message;
    }
  | { readonly do: 'cancel-timer'; readonly timerId: string };

type Expression = (args: { context: object; event: Message }, params: unknown) => unknown;

/** An action's function. Those that `assign` and `raise` make carry what they were given. */
type Action = Expression & {
  readonly type?: string;
  readonly assignment: Expression | Readonly<Record<string, unknown>>;
  readonly event: unknown;
};

export function actionOf({ implementations }: AnyStateMachine, part: Part): Action {
  if (typeof part === 'function') return part as Action;
  return implementations.actions[typeof part === 'string' ? part : part.type] as unknown as Action;
}

/** The current step of one machine: runs its guards and actions in whatever order they are asked for. */
export class Evaluation {
  context!: object;
  /** With `context`, the argument of the expression that is running. */
  event!: Message;
  /** The message, and then those that the machine has raised. */
  events!: [Message, ...Message[]];
  readonly outputs = new Gatherer<unknown>();
  readonly machine: AnyStateMachine;
  readonly #parts: readonly Part[];
  #before!: object;

  constructor(machine: AnyStateMachine, parts: readonly Part[]) {
    this.machine = machine;
    this.#parts = parts;
  }

  begin(context: object, message: Message): void {
    this.context = this.#before = context;
    this.event = message;
    this.events = [message];
    this.outputs.take();
  }

  /** Forgets what the step has done so far. */
  restart(): void {
    this.begin(this.#before, this.events[0]);
  }

  holds(place: number, event: Message): boolean {
    // Of a snapshot, XState reads only the machine here.
    return Boolean(
      evaluateGuard(this.#part(place) as never, this.context, event, this as unknown as AnyMachineSnapshot),
    );
  }

  act(place: number, event: Message): void {
    const part = this.#part(place);
    const action = actionOf(this.machine, part);
    const params = typeof part === 'object' ? this.#value(part.params, event) : undefined;
    if (action.type === 'xstate.assign') return this.#assign(action, event, params);
    const result = this.#value(action, event, params);
    if (Array.isArray(result)) for (const output of result) this.outputs.add(output);
    else if (result) this.outputs.add(result);
  }

  raise(place: number, event: Message): Message {
    const raised = this.#value(actionOf(this.machine, this.#part(place)).event, event) as Message;
    this.events.push(raised);
    return raised;
  }

  delayMs(name: string, event: Message): number {
    return this.#value(this.machine.implementations.delays[name], event) as number;
  }

  #assign({ assignment }: Action, event: Message, params: unknown): void {
    const next: Record<string, unknown> = Object.assign({}, this.context as Record<string, unknown>);
    if (typeof assignment === 'function') Object.assign(next, this.#value(assignment, event, params));
    else for (const key in assignment) next[key] = this.#value(assignment[key], event, params);
    this.context = next;
  }

  #value(given: unknown, event: Message, params?: unknown): unknown {
    if (typeof given !== 'function') return given;
    this.event = event;
    return (given as Expression)(this, params);
  }

  #part(place: number): Part {
    return this.#parts[place] as Part;
  }
}
