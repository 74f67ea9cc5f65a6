import { assign, setup, type SnapshotFrom } from 'xstate';
import type { Config } from './config.ts';
import { note, type Output } from './wiring.ts';

export type Operation = 'attach' | 'detach' | 'verify' | 'mount' | 'unmount' | 'unmount-device';

export type SlotEvent =
  { type: 'START'; operation: Operation; node: string } | { type: 'SUCCEEDED' | 'FAILED' };

export interface Slot {
  readonly state: 'free' | 'running' | 'backingOff';
  /** The operation that is running, or that failed last. */
  readonly operation: Operation | null;
  readonly node: string;
}

export const FREE_SLOT: Slot = { state: 'free', operation: null, node: '' };

/** `NestedPendingOperations.Run` refuses while an operation runs, and while a failed one backs off. */
export function admits(slot: Slot, operation: Operation, backoffPerOperation: boolean): boolean {
  return (
    slot.state === 'free' ||
    (slot.state === 'backingOff' && backoffPerOperation && slot.operation !== operation)
  );
}

/** 500 ms, doubling up to the cap, with no jitter: `exponentialbackoff.Update`. */
export function nextBackoffMs(backoffMs: number, config: Config): number {
  return Math.min(backoffMs === 0 ? 500 : backoffMs * 2, config.backoffCapMs);
}

interface Context {
  readonly volume: string;
  /** The node whose kubelet owns the table; empty for the controller's. */
  readonly home: string;
  readonly node: string;
  readonly operation: Operation | null;
  readonly backoffMs: number;
}

export function slotMachine(
  config: Config,
  backoffPerOperation: boolean,
  runPass: (context: Context) => Output,
) {
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'home'>; events: SlotEvent },
    actions: {
      take: assign(({ context, event }) => {
        if (event.type !== 'START') return {};
        const clearsBackoff = backoffPerOperation && event.operation !== context.operation;
        return {
          operation: event.operation,
          node: event.node,
          backoffMs: clearsBackoff ? 0 : context.backoffMs,
        };
      }),
      forget: assign({ operation: null, node: '', backoffMs: 0 }),
      growBackoff: assign({ backoffMs: ({ context }) => nextBackoffMs(context.backoffMs, config) }),
      reportBackoff: ({ context: { volume, backoffMs } }) => note({ kind: 'backing-off', volume, backoffMs }),
      runPass: ({ context }) => runPass(context),
    },
    delays: { backoff: ({ context }) => context.backoffMs },
  }).createMachine({
    id: 'slot',
    context: ({ input }) => ({ ...input, node: '', operation: null, backoffMs: 0 }),
    initial: 'empty',
    states: {
      empty: { on: { START: { target: 'running', actions: 'take' } } },
      running: {
        on: {
          SUCCEEDED: { target: 'empty', actions: 'forget' },
          FAILED: { target: 'backingOff', actions: ['growBackoff', 'reportBackoff'] },
        },
      },
      // Nothing schedules a retry: the timer stands for the first reconciler pass after the backoff.
      backingOff: {
        after: { backoff: { target: 'mayRetry', actions: 'runPass' } },
        on: { START: { target: 'running', actions: 'take' } },
      },
      mayRetry: { on: { START: { target: 'running', actions: 'take' } } },
    },
  });
}

export function slotOf({ value, context }: SnapshotFrom<ReturnType<typeof slotMachine>>): Slot {
  const state = value === 'running' || value === 'backingOff' ? value : 'free';
  return { state, operation: context.operation, node: context.node };
}
