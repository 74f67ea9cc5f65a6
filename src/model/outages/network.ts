import { setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, fromKubelet, LINKS, loopOf, timer } from '../events.ts';
import { send, tell, type Output } from '../wiring.ts';
import { toOutages } from './addresses.ts';

export type NetworkEvent = { type: 'CUT' | 'HEAL' };

function createMachine({ ms }: Config) {
  return setup({
    types: {} as {
      context: { node: string };
      input: { node: string };
      events: NetworkEvent & { kubeletRuns?: true };
    },
    guards: { kubeletRuns: ({ event }) => event.kubeletRuns === true },
    actions: {
      cut: ({ context: { node } }): Output[] => [
        { do: 'cut', link: LINKS.requests(node) },
        { do: 'cut', link: LINKS.watches(node) },
        tell(toApi.nodeObject(node), { type: 'KUBELET_STOPPED' }),
      ],
      mend: ({ context: { node } }, link: keyof typeof LINKS): Output => ({
        do: 'mend',
        link: LINKS[link](node),
      }),
      renewLease: ({ context }) => tell(toApi.nodeObject(context.node), { type: 'KUBELET_RECONNECTED' }),
      reportReady: ({ context: { node } }) =>
        send(
          toApi.nodeObject(node),
          { type: 'REPORT_READY' },
          ms.apiLatency,
          fromKubelet(node, { actor: 'api', kind: 'node-ready', node }),
        ),
    },
    delays: { reconnect: ms.reconnect, nextUpdate: 0 },
  }).createMachine({
    id: 'network',
    context: ({ input }) => ({ ...input }),
    initial: 'connected',
    states: {
      connected: { on: { CUT: 'cutOff' } },
      cutOff: {
        entry: 'cut',
        exit: { type: 'mend', params: 'requests' },
        on: {
          HEAL: [
            { guard: 'kubeletRuns', target: 'reconnecting', actions: 'renewLease' },
            { target: 'connected', actions: { type: 'mend', params: 'watches' } },
          ],
        },
      },
      reconnecting: {
        after: { reconnect: { target: 'statusDue', actions: { type: 'mend', params: 'watches' } } },
        on: { CUT: 'cutOff' },
      },
      // `tryUpdateNodeStatus` compares with the Node in its cache, which said Ready until the watch came back.
      statusDue: {
        after: { nextUpdate: { target: 'connected', actions: 'reportReady' } },
        on: { CUT: 'cutOff' },
      },
    },
  });
}

/** A node's way to the API server. Its containers, its disks and the cloud's view of it do not depend on that. */
export function networkActor(config: Config) {
  const tick = loopOf('statusUpdate', config.ms);
  return defineActor(toOutages.network, createMachine(config), {
    input: ([node]) => ({ node }),
    timers: {
      reconnect: ({ node }) => flexible({ actor: 'kubelet', kind: 'reconnect', node }),
      nextUpdate: ({ node }) => timer({ actor: 'kubelet', kind: 'ready-update', node }, tick),
    },
    facts: {
      kubeletRuns: ({ type }, [node], { listers }) =>
        type === 'HEAL' && listers.host(node)?.state === 'kubeletRunning',
    },
    view: ({ value, context: { node } }) => ({
      of: 'network',
      node,
      state: value === 'statusDue' ? 'connected' : value,
    }),
  });
}
