import { assign, setup } from 'xstate';
import { defineActor } from '../../../define-actor.ts';
import { tell } from '../../../wiring.ts';
import { toOpenStack } from './addresses.ts';

export interface ServerLockEvent {
  readonly type: 'ACQUIRE' | 'RELEASE';
  readonly volume: string;
}

interface Context {
  readonly node: string;
  /** The first has the lock. */
  readonly queue: readonly string[];
}

const machine = setup({
  types: {} as { context: Context; input: { node: string }; events: ServerLockEvent },
  guards: {
    isAwaited: ({ context }) => context.queue.length > 0,
    isHolder: ({ context, event }) => context.queue[0] === event.volume,
  },
  actions: {
    join: assign({ queue: ({ context, event }) => [...context.queue, event.volume] }),
    leave: assign({
      queue: ({ context, event }) => context.queue.filter((volume) => volume !== event.volume),
    }),
    grant: ({ context: { queue, node } }) =>
      tell(toOpenStack.mapping(queue[0] ?? '', node), { type: 'GRANTED' }),
  },
}).createMachine({
  id: 'serverLock',
  context: ({ input }) => ({ ...input, queue: [] }),
  initial: 'free',
  on: { ACQUIRE: { actions: 'join' } },
  states: {
    free: { always: { guard: 'isAwaited', target: 'held' } },
    held: {
      entry: 'grant',
      on: { RELEASE: [{ guard: 'isHolder', target: 'free', actions: 'leave' }, { actions: 'leave' }] },
    },
  },
});

/** The compute manager runs one server's attaches and detaches one at a time. */
export function serverLockActor() {
  return defineActor(toOpenStack.lock, machine, { input: ([node]) => ({ node }) });
}
