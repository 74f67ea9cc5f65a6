import { dequal } from 'dequal/lite';
import { hashOf, HashTable } from './hash-table.ts';
import type { Address, Domain, Message, Output, Route } from './outputs.ts';
import type { KeptOutcome } from './step-log.ts';
import type { Edge } from './stepper.ts';

/** A message that some edge sends. It caches its last result, since it nearly always finds its actor in the same state. */
export interface Dispatch<D extends Domain> {
  readonly message: Message;
  lastEdge?: Edge<D>;
  /** For a dispatch that is an event of its own. */
  lastOutcome?: KeptOutcome<D>;
  /** By their hashes, once it has had more than one. */
  outcomes?: Map<number, KeptOutcome<D>>;
}

/** An address, with its key worked out once. */
export interface Target extends Address {
  readonly key: string;
  /** The serial of the actor that it last named, which is nearly always right and spares a search by the key. */
  hint: number;
}

interface Timed<D extends Domain> extends Dispatch<D> {
  readonly delayMs: number;
  readonly route: Route<D['about']>;
}

/** An output made ready for many runs, or one of the machine's timers. `name` is that of a kind, a timer, a process or a link. */
export type Effect<D extends Domain> =
  | (Dispatch<D> & { readonly do: 'tell' | 'tell-last'; readonly to: Target })
  | (Timed<D> & { readonly do: 'send' | 'reply'; readonly to: Target })
  | (Dispatch<D> & { readonly do: 'tell-all'; readonly name: string })
  | (Timed<D> & { readonly do: 'set-timer'; readonly name: string })
  | { readonly do: 'cancel-timer' | 'stop' | 'start' | 'cut' | 'mend'; readonly name: string };

/**
 * Every effect is made here, with the same fields in the same order. JavaScript engines read a field far faster from
 * objects of one shape, and a run does little else.
 */
function shaped<D extends Domain>(
  kind: Effect<D>['do'],
  subject: Address | string,
  message?: Message,
  timing?: Pick<Timed<D>, 'delayMs' | 'route'>,
): Effect<D> {
  const isNamed = typeof subject === 'string';
  return {
    do: kind,
    to: isNamed ? undefined : targetOf(subject),
    name: isNamed ? subject : undefined,
    message,
    delayMs: timing?.delayMs,
    route: timing?.route,
    lastEdge: undefined,
    lastOutcome: undefined,
    outcomes: undefined,
  } as Effect<D>;
}

export function setTimer<D extends Domain>(
  timerId: string,
  delayMs: number,
  route: Route<D['about']>,
  message: Message,
) {
  return shaped<D>('set-timer', timerId, message, { delayMs, route });
}

const cancellations = new Map<string, unknown>();

export function cancelTimer<D extends Domain>(timerId: string): Effect<D> {
  if (!cancellations.has(timerId)) cancellations.set(timerId, shaped('cancel-timer', timerId));
  return cancellations.get(timerId) as Effect<D>;
}

export function addressKey({ kind, names }: Address): string {
  return JSON.stringify([kind, ...names]);
}

const MOST_TARGETS = 50_000;
let targets = new HashTable<Target>();

/** One object for all equal addresses. Now and then it forgets, which costs only time. */
function targetOf(address: Address): Target {
  if (targets.size >= MOST_TARGETS) targets = new HashTable();
  const { kind, names } = address;
  const hash = hashOf(names, hashOf(kind, 0));
  return (
    targets.find(hash, (known) => known.kind === kind && dequal(known.names, names)) ??
    targets.add(hash, { kind, names, key: addressKey(address), hint: 0 })
  );
}

export function compile<D extends Domain>(output: Exclude<Output<D>, { do: 'note' }>): Effect<D> {
  switch (output.do) {
    case 'tell':
      return shaped(output.last ? 'tell-last' : 'tell', output.to, output.message);
    case 'send':
      return shaped<D>(output.isReply ? 'reply' : 'send', output.to, output.message, output);
    case 'tell-all':
      return shaped(output.do, output.kind, output.message);
    case 'stop':
    case 'start':
      return shaped(output.do, output.process);
    case 'cut':
    case 'mend':
      return shaped(output.do, output.link);
  }
}

/** Runs that differ only in their edits share their script's outputs. */
const compiled = new WeakMap<object, readonly unknown[]>();

export function effectsOf<D extends Domain>(outputs: readonly Output<D>[]): readonly Effect<D>[] {
  if (!compiled.has(outputs))
    compiled.set(
      outputs,
      outputs.flatMap((output) => (output.do === 'note' ? [] : [compile(output)])),
    );
  return compiled.get(outputs) as readonly Effect<D>[];
}
