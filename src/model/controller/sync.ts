import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import type { Config } from '../config.ts';
import { every, timer } from '../events.ts';
import { withMember } from '../lists.ts';
import { CONTROLLER_PROCESS, defineActor, tell } from '../wiring.ts';
import { callEc2, type Answer } from './aws/sdk.ts';

export type SyncEvent = { type: 'NODE'; node: string; hasVolumes: boolean } | Answer;

interface Context {
  readonly nodes: readonly string[];
  readonly checking: readonly string[];
}

function createMachine({ on }: Config) {
  return setup({
    types: {} as { context: Context; events: SyncEvent },
    guards: {
      hasAttachments: ({ context }) => on['attachment-sync'] && context.nodes.length > 0,
      hasNoAttachments: ({ context }) => context.nodes.length === 0,
      bulkQuery: () => on['bulk-attachment-sync'],
    },
    actions: {
      snapshotAsow: ({ context }, ownCall: boolean) =>
        context.nodes.map((node) => tell(to.nodeSync(node), { type: 'SNAPSHOT', ownCall })),
      describeAll: ({ context }) =>
        callEc2(to.sync(), 'sync', { call: 'DescribeInstances', nodes: context.nodes }),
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
                  return tell(to.nodeSync(node), { type: 'ANSWER', answer: { ...answer, instances } });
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
  return defineActor(to.sync, {
    machine: createMachine(config),
    input: () => ({}),
    process: () => CONTROLLER_PROCESS,
    timer: () =>
      timer({ actor: 'controller', kind: 'sync' }, every(config.ms.syncPeriod, config.ms.syncPhase)),
  });
}
