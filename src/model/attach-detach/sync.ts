import { assign, setup } from 'xstate';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { loopOf, timer } from '../events.ts';
import { withMember } from '../lists.ts';
import type { Answer } from '../providers/answers.ts';
import { CONTROLLER_PROCESS, tell } from '../wiring.ts';
import { toController } from './addresses.ts';

export type SyncEvent = { type: 'NODE'; node: string; hasVolumes: boolean } | Answer;

interface Context {
  readonly nodes: readonly string[];
  readonly checking: readonly string[];
}

function createMachine({ on, cloud }: Config) {
  return setup({
    types: {} as { context: Context; events: SyncEvent },
    guards: {
      hasAttachments: ({ context }) => on['attachment-sync'] && context.nodes.length > 0,
      hasNoAttachments: ({ context }) => context.nodes.length === 0,
      bulkQuery: () => on['bulk-attachment-sync'],
    },
    actions: {
      snapshotAsow: ({ context }, ownCall: boolean) =>
        context.nodes.map((node) => tell(toController.nodeSync(node), { type: 'SNAPSHOT', ownCall })),
      describeAll: ({ context }) => cloud.describeInstances(toController.sync(), 'sync', context.nodes),
    },
    delays: { nextSync: 0 },
  }).createMachine({
    id: 'sync',
    context: { nodes: [], checking: [] },
    initial: 'idle',
    on: {
      NODE: {
        actions: assign({
          nodes: ({ context, event }) => withMember(context.nodes, event.node, event.hasVolumes),
        }),
      },
    },
    states: {
      idle: { always: { guard: 'hasAttachments', target: 'waiting' } },
      waiting: {
        always: { guard: 'hasNoAttachments', target: 'idle' },
        after: {
          nextSync: [
            { guard: 'bulkQuery', target: 'describing' },
            { target: 'idle', actions: { type: 'snapshotAsow', params: true } },
          ],
        },
      },
      describing: {
        entry: [
          { type: 'snapshotAsow', params: false },
          'describeAll',
          assign({ checking: ({ context }) => context.nodes }),
        ],
        on: {
          ANSWER: {
            target: 'idle',
            actions: [
              ({ context, event: { answer } }) =>
                context.checking.map((node) => {
                  const instances = answer.instances.filter((instance) => instance.node === node);
                  return tell(toController.nodeSync(node), {
                    type: 'ANSWER',
                    answer: { ...answer, instances },
                  });
                }),
              assign({ checking: [] }),
            ],
          },
        },
      },
    },
  });
}

/** The timer of `VerifyVolumesAreAttached`, which is not serialised against attaches and detaches. */
export function syncActor(config: Config) {
  return defineActor(toController.sync, createMachine(config), {
    input: () => ({}),
    process: () => CONTROLLER_PROCESS,
    timers: {
      nextSync: () => timer({ actor: 'controller', kind: 'sync' }, loopOf('sync', config.ms)),
    },
  });
}
