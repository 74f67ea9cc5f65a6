import type { Address, Domain, Message, Output, Route } from './outputs.ts';
import type { KeptOutcome } from './step-log.ts';
import type { Edge } from './stepper.ts';

/** A message that some edge sends. It caches its last result, since it nearly always finds its actor in the same state. */
export interface Dispatch<D extends Domain> {
  readonly message: Message;
  readonly messageKey: string;
  lastEdge?: Edge<D>;
  lastFacts?: object;
  /** For a dispatch that is an event of its own. */
  lastOutcome?: KeptOutcome<D>;
  /** By their hashes, once it has had more than one. */
  outcomes?: Map<number, KeptOutcome<D>>;
}

export interface AddressedDispatch<D extends Domain> extends Dispatch<D> {
  readonly to: Address;
  readonly toKey: string;
}

/** An output with its look-up keys worked out once, or one of the machine's timers. */
export type Effect<D extends Domain> =
  | (Extract<Output<D>, { do: 'tell' | 'send' }> & AddressedDispatch<D>)
  | (Extract<Output<D>, { do: 'tell-all' }> & Dispatch<D>)
  | Extract<Output<D>, { do: 'stop' | 'start' | 'cut' | 'mend' }>
  | (Dispatch<D> & {
      readonly do: 'set-timer';
      readonly timerId: string;
      readonly delayMs: number;
      readonly route: Route<D['about']>;
    })
  | { readonly do: 'cancel-timer'; readonly timerId: string };

/**
 * Every effect is made here, with the same fields in the same order, and every route likewise. JavaScript engines
 * read a field far faster from objects of one shape, and a run does little else.
 */
function shaped<D extends Domain>(fields: Effect<D>): Effect<D> {
  const blank = {
    do: undefined,
    to: undefined,
    toKey: undefined,
    kind: undefined,
    message: undefined,
    messageKey: undefined,
    last: undefined,
    delayMs: undefined,
    route: undefined,
    isReply: undefined,
    timerId: undefined,
    process: undefined,
    link: undefined,
    lastEdge: undefined,
    lastFacts: undefined,
    lastOutcome: undefined,
    outcomes: undefined,
  };
  const effect = Object.assign(blank, fields);
  if (!('route' in fields)) return effect;
  const { series, about, jitterMs, tick, rigid, channel, link } = fields.route;
  return Object.assign(effect, {
    route: { series: shared(series), about, jitterMs, tick, rigid, channel, link },
  });
}

export function setTimer<D extends Domain>(
  timerId: string,
  delayMs: number,
  route: Route<D['about']>,
  message: Message,
) {
  return shaped<D>({ do: 'set-timer', timerId, delayMs, route, message, messageKey: message.type });
}

export function cancelTimer<D extends Domain>(timerId: string) {
  return shaped<D>({ do: 'cancel-timer', timerId });
}

export function addressKey({ kind, names }: Address): string {
  return JSON.stringify([kind, ...names]);
}

const MOST_KEYS = 50_000;
const keys = new Map<string, string>();

/** Equal keys that are also the same string are found in a map without comparing their characters. */
function shared(key: string): string {
  const known = keys.get(key);
  if (known !== undefined) return known;
  if (keys.size >= MOST_KEYS) keys.clear();
  keys.set(key, key);
  return key;
}

export function compile<D extends Domain>(output: Exclude<Output<D>, { do: 'note' }>): Effect<D> {
  switch (output.do) {
    case 'tell':
    case 'send':
      return shaped({
        ...output,
        toKey: shared(addressKey(output.to)),
        messageKey: shared(JSON.stringify(output.message)),
      });
    case 'tell-all':
      return shaped({ ...output, messageKey: shared(JSON.stringify(output.message)) });
    case 'stop':
    case 'start':
    case 'cut':
    case 'mend':
      return shaped(output);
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
