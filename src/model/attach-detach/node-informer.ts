import { dequal } from 'dequal/lite';
import { assign, setup } from 'xstate';
import type { NodeObject } from '../api-server/node-object.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { withMember } from '../lists.ts';
import { CONTROLLER_PROCESS, note, tell, tellLast } from '../wiring.ts';
import { toController } from './addresses.ts';
import type { NodeCondition } from './asow-entry.ts';

export type NodeInformerEvent =
  | { type: 'LISTED'; object: NodeObject | null; sinceBefore: boolean }
  | { type: 'NODE'; object: NodeObject | null }
  | { type: 'ENTRY'; volume: string; present: boolean };

interface Context {
  readonly node: string;
  readonly condition: NodeCondition;
  /** The volumes that ASOW has on this node. */
  readonly volumes: readonly string[];
}

const MISSING: NodeCondition = { nodeReady: false, outOfService: false };

function objectOf(event: NodeInformerEvent): NodeObject | null {
  return has(event, 'object') ? event.object : null;
}

function conditionOf(event: NodeInformerEvent): NodeCondition {
  const object = objectOf(event);
  return object ? { nodeReady: object.ready, outOfService: object.outOfService } : MISSING;
}

function createMachine({ on }: Config) {
  return setup({
    types: {} as { context: Context; input: { node: string }; events: NodeInformerEvent },
    guards: {
      nodeExists: ({ event }) => objectOf(event) !== null,
      rebuildsAsow: ({ event }) =>
        event.type === 'LISTED' && (event.sinceBefore || on['rebuild-asow-on-restart']),
    },
    actions: {
      cache: assign({ condition: ({ event }) => conditionOf(event) }),
      // `populateActualStateOfWorld` reads node status only, so a volume in mid-attach or mid-detach stays forgotten.
      rebuildAsow: ({ context: { node }, event }) =>
        (objectOf(event)?.volumesAttached ?? []).flatMap(({ volume, device }) => [
          tell(toController.reconciler(volume), { type: 'RESTORE', node, device }),
          note({ kind: 'asow-restored', volume, node }),
        ]),
      handleAsUpdate: ({ context, event }) =>
        tellLast(toController.nodeInformer(context.node), { type: 'NODE', object: objectOf(event) }),
      informUpdater: ({ context, event }) =>
        tell(toController.statusUpdater(context.node), {
          type: 'NODE',
          volumesAttached: objectOf(event)?.volumesAttached ?? null,
        }),
      informOthers({ context: { node, condition: cached, volumes }, event }) {
        const condition = conditionOf(event);
        return [
          tell(toManager.nodeLifecycle(node), {
            type: 'NODE',
            exists: objectOf(event) !== null,
            ...condition,
          }),
          ...(dequal(condition, cached) ? [] : volumes).map((volume) =>
            tell(toController.asowEntry(volume, node), { type: 'NODE_CONDITION', condition }),
          ),
        ];
      },
      processVolumesInUse: ({ context: { node, volumes }, event }) =>
        volumes.map((volume) =>
          tell(toController.asowEntry(volume, node), {
            type: 'NODE_UPDATE',
            inUse: objectOf(event)?.volumesInUse.includes(volume) ?? false,
          }),
        ),
    },
  }).createMachine({
    id: 'nodeInformer',
    context: ({ input }) => ({ ...input, condition: MISSING, volumes: [] }),
    initial: 'missing',
    on: {
      ENTRY: {
        actions: [
          assign({
            volumes: ({ context, event }) => withMember(context.volumes, event.volume, event.present),
          }),
          ({ context: { node, condition }, event }) =>
            tell(toController.asowEntry(event.volume, node), { type: 'NODE_CONDITION', condition }),
        ],
      },
    },
    states: {
      missing: {
        on: {
          LISTED: [
            { guard: 'rebuildsAsow', actions: ['rebuildAsow', 'handleAsUpdate'] },
            { actions: 'handleAsUpdate' },
          ],
          NODE: [
            {
              guard: 'nodeExists',
              target: 'cached',
              actions: ['informUpdater', 'informOthers', 'cache', 'processVolumesInUse'],
            },
            { actions: 'informOthers' },
          ],
        },
      },
      cached: {
        on: {
          NODE: [
            { guard: 'nodeExists', actions: ['informOthers', 'cache', 'processVolumesInUse'] },
            { target: 'missing', actions: ['informUpdater', 'informOthers', 'cache'] },
          ],
        },
      },
    },
  });
}

/** The controller's cached copy of one Node, and the handlers that run when it changes. */
export function nodeInformerActor(config: Config) {
  return defineActor(toController.nodeInformer, createMachine(config), {
    input: ([node]) => ({ node }),
    process: () => CONTROLLER_PROCESS,
  });
}
