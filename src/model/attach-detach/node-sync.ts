import { assign, setup } from 'xstate';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { withMember } from '../lists.ts';
import { callFailed, foundInstance, type Answer } from '../providers/answers.ts';
import { CONTROLLER_PROCESS, note, tell } from '../wiring.ts';
import { toController } from './addresses.ts';

export type NodeSyncEvent =
  { type: 'ENTRY'; volume: string; attached: boolean } | { type: 'SNAPSHOT'; ownCall: boolean } | Answer;

interface Context {
  readonly node: string;
  readonly attached: readonly string[];
  readonly snapshot: readonly string[];
}

function createMachine(config: Config) {
  return setup({
    types: {} as { context: Context; input: { node: string }; events: NodeSyncEvent },
    guards: { callFailed },
    actions: {
      // It only ever removes entries, so it cannot find an attachment that the controller has forgotten.
      dropMissing({ context: { node, snapshot }, event }) {
        const mappings = foundInstance(event, config)?.mappings ?? [];
        return snapshot
          .filter((volume) => mappings.every((mapping) => mapping.volume !== volume))
          .flatMap((volume) => [
            tell(toController.asowEntry(volume, node), { type: 'DETACHED' }),
            note({ kind: 'sync-dropped', volume, node }),
          ]);
      },
      discardSnapshot: assign({ snapshot: [] }),
    },
  }).createMachine({
    id: 'nodeSync',
    context: ({ input }) => ({ ...input, attached: [], snapshot: [] }),
    initial: 'idle',
    on: {
      ENTRY: {
        actions: assign({
          attached: ({ context, event }) => withMember(context.attached, event.volume, event.attached),
        }),
      },
    },
    states: {
      idle: {
        on: {
          SNAPSHOT: {
            target: 'checking',
            actions: [
              assign({ snapshot: ({ context }) => context.attached }),
              ({ context: { node }, event }) =>
                event.ownCall
                  ? config.cloud.describeInstances(toController.nodeSync(node), 'sync', [node], node)
                  : [],
            ],
          },
        },
      },
      checking: {
        on: {
          ANSWER: [
            { guard: 'callFailed', target: 'idle', actions: 'discardSnapshot' },
            { target: 'idle', actions: ['dropMissing', 'discardSnapshot'] },
          ],
        },
      },
    },
  });
}

/** One node's share of the sync: a snapshot of ASOW, held against the instance's block device mappings. */
export function nodeSyncActor(config: Config) {
  return defineActor(toController.nodeSync, createMachine(config), {
    input: ([node]) => ({ node }),
    process: () => CONTROLLER_PROCESS,
    shares: ({ context: { node, attached } }) => [
      tell(toController.sync(), { type: 'NODE', node, hasVolumes: attached.length > 0 }),
    ],
  });
}
