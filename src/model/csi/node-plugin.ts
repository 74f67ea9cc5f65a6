import { setup } from 'xstate';
import { to } from '../addresses.ts';
import type { Config } from '../config.ts';
import { flexible } from '../events.ts';
import { defineActor, tell } from '../wiring.ts';
import type { World } from '../world.ts';

export type NodePluginEvent = {
  type: 'ALREADY_REGISTERED' | 'BOOT' | 'POWER_OFF' | 'FAULT_BEGAN' | 'FAULT_ENDED';
};

/** Staging, publishing and undoing either all need the plugin. */
export function isPluginDown(volume: string, node: string, { listers, faults }: World): boolean {
  return (
    !listers.runsPlugin(node) || faults.striking('node-plugin-down', { volume, nodes: [node] }).length > 0
  );
}

function createMachine({ ms }: Config) {
  const registerUnlessDown = [{ guard: 'keptDown', target: 'crashing' }, { target: 'registered' }] as const;
  return setup({
    types: {} as { context: { node: string }; input: { node: string }; events: NodePluginEvent },
    guards: { keptDown: ({ event }) => 'keptDown' in event },
    actions: {
      publishCsiNode: ({ context }) => tell(to.nodeObject(context.node), { type: 'REGISTER_DRIVER' }),
      leaveCsiNode: ({ context }) => tell(to.nodeObject(context.node), { type: 'UNREGISTER_DRIVER' }),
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
  return defineActor(to.nodePlugin, {
    machine: createMachine(config),
    input: ([node]) => ({ node }),
    timer: (_, { context: { node } }) => flexible({ actor: 'kubelet', kind: 'plugin-registered', node }),
    facts: (_, [node], { faults }) =>
      faults.striking('node-plugin-down', { nodes: [node] }).length > 0 ? { keptDown: true } : undefined,
    view: ({ value, context: { node } }) => ({ of: 'node-plugin', node, registered: value === 'registered' }),
  });
}
