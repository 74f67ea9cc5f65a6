import { setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { flexible } from '../events.ts';
import { tell } from '../wiring.ts';
import type { World } from '../world.ts';
import { toCsi } from './addresses.ts';

export type NodePluginEvent = {
  type: 'ALREADY_REGISTERED' | 'BOOT' | 'POWER_OFF' | 'FAULT_BEGAN' | 'FAULT_ENDED';
};

/** Staging, publishing and undoing either all need the plugin. */
export function isPluginDown(volume: string, node: string, { listers, faults }: ReadOnly<World>): boolean {
  return (
    !listers.runsPlugin(node) || faults.striking('node-plugin-down', { volume, nodes: [node] }).length > 0
  );
}

function createMachine({ ms }: Config) {
  const registerUnlessDown = [{ guard: 'keptDown', target: 'crashing' }, { target: 'registered' }] as const;
  return setup({
    types: {} as {
      context: { node: string };
      input: { node: string };
      events: NodePluginEvent & { keptDown?: true };
    },
    guards: { keptDown: ({ event }) => event.keptDown === true },
    actions: {
      publishCsiNode: ({ context }) => tell(toApi.nodeObject(context.node), { type: 'REGISTER_DRIVER' }),
      leaveCsiNode: ({ context }) => tell(toApi.nodeObject(context.node), { type: 'UNREGISTER_DRIVER' }),
    },
    delays: { start: ms.pluginStart },
  }).createMachine({
    id: 'nodePlugin',
    context: ({ input }) => ({ ...input }),
    initial: 'off',
    on: { POWER_OFF: '.off' },
    states: {
      off: { on: { BOOT: 'starting', ALREADY_REGISTERED: 'registered' } },
      starting: { after: { start: registerUnlessDown } },
      // `DeRegisterPlugin` takes the driver out of CSINode, so the attacher can no longer find the instance.
      crashing: { entry: 'leaveCsiNode', on: { FAULT_ENDED: registerUnlessDown } },
      registered: { entry: 'publishCsiNode', on: { FAULT_BEGAN: { guard: 'keptDown', target: 'crashing' } } },
    },
  });
}

/** The driver's pod on one node. The node is Ready, and takes pods, before it has registered. */
export function nodePluginActor(config: Config) {
  return defineActor(toCsi.nodePlugin, createMachine(config), {
    input: ([node]) => ({ node }),
    timers: { start: ({ node }) => flexible({ actor: 'kubelet', kind: 'plugin-registered', node }) },
    facts: {
      keptDown: (_, [node], { faults }) => faults.striking('node-plugin-down', { nodes: [node] }).length > 0,
    },
    view: ({ value, context: { node } }) => ({ of: 'node-plugin', node, registered: value === 'registered' }),
  });
}
