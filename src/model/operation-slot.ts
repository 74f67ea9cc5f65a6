import { assign, setup, type SnapshotFrom } from 'xstate';
import { to } from './addresses.ts';
import type { Config } from './config.ts';
import { RECONCILER_TICK, timer } from './events.ts';
import { CONTROLLER_PROCESS, defineActor, kubeletProcess, tell, tellLast, type Output } from './wiring.ts';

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

function createMachine(config: Config, backoffPerOperation: boolean, runPass: (context: Context) => Output) {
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
          FAILED: { target: 'backingOff', actions: 'growBackoff' },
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

function slotOf({ value, context }: SnapshotFrom<ReturnType<typeof createMachine>>): Slot {
  const state = value === 'running' || value === 'backingOff' ? value : 'free';
  return { state, operation: context.operation, node: context.node };
}

/** A volume's entry in the controller's operation table. It has one for all nodes together. */
export function controllerSlotActor(config: Config) {
  return defineActor(to.controllerSlot, {
    machine: createMachine(config, config.on['backoff-per-operation'], ({ volume }) =>
      tellLast(to.reconciler(volume), { type: 'PASS' }),
    ),
    input: ([volume]) => ({ volume, home: '' }),
    process: () => CONTROLLER_PROCESS,
    timer: (_, { context: { volume } }) =>
      timer({ actor: 'controller', kind: 'retry', volume }, RECONCILER_TICK),
    shares: (snapshot) => [
      tell(to.reconciler(snapshot.context.volume), { type: 'SLOT', slot: slotOf(snapshot) }),
    ],
    view(snapshot) {
      const { volume, backoffMs } = snapshot.context;
      return { of: 'controller-slot', volume, backoffMs, ...slotOf(snapshot) };
    },
  });
}

/** A volume's entry in one kubelet's operation table. */
export function kubeletSlotActor(config: Config) {
  return defineActor(to.kubeletSlot, {
    machine: createMachine(config, config.kubeletBackoffPerOperation, ({ volume, home }) =>
      tellLast(to.volumeManager(volume, home), { type: 'PASS' }),
    ),
    input: ([volume, node]) => ({ volume, home: node }),
    process: ([, node]) => kubeletProcess(node),
    timer: (_, { context: { volume, home } }) =>
      timer({ actor: 'kubelet', kind: 'retry', volume, node: home }, RECONCILER_TICK),
    shares: (snapshot) => [
      tell(to.volumeManager(snapshot.context.volume, snapshot.context.home), {
        type: 'SLOT',
        slot: slotOf(snapshot),
      }),
    ],
    view: ({ context: { volume, home, backoffMs } }) => ({
      of: 'kubelet-slot',
      volume,
      node: home,
      backoffMs,
    }),
  });
}
