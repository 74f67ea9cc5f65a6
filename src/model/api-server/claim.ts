import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { flexible, watched } from '../events.ts';
import type { Config } from '../profiles.ts';
import { defineActor, reply, send, tell } from '../wiring.ts';

export type ClaimState = 'bound' | 'terminating' | 'gone';
export type PvPhase = 'Bound' | 'Released' | 'Failed' | 'gone';

export type ClaimEvent =
  | { type: 'DELETE_CLAIM' | 'REMOVE_CLAIM_FINALIZER' | 'LIST_FOR_CONTROLLER' }
  | { type: 'DELETE_PV' | 'REMOVE_PV' | 'GET_PV' }
  | { type: 'SET_PHASE'; phase: 'Released' | 'Failed' };

interface Context {
  readonly volume: string;
  readonly claim: ClaimState;
  readonly phase: PvPhase;
  /** Someone deleted the PV, and its protection finalizer holds it while it is bound. */
  readonly pvTerminating: boolean;
}

function createMachine({ ms, on }: Config) {
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: ClaimEvent },
    guards: {
      protectedByFinalizer: () => on['pvc-protection'],
      pvTerminating: ({ context }) => context.pvTerminating,
      phaseIsFailed: ({ event }) => event.type === 'SET_PHASE' && event.phase === 'Failed',
    },
    actions: {
      setClaim: assign((_, claim: ClaimState) => ({ claim })),
      setPhase: assign((_, phase: PvPhase) => ({ phase })),
      stopScheduling: ({ context: { volume } }) => tell(to.scheduler(), { type: 'CLAIM_DELETED', volume }),
      notifyClaim: ({ context: { volume, claim } }) =>
        send(
          to.claimInformer(volume),
          { type: 'CLAIM', claim },
          ms.watchLatency,
          watched({ actor: 'pv-controller', kind: 'claim-update', volume, detail: claim }, 'claims'),
        ),
      notifyPv: ({ context: { volume, phase } }) =>
        send(
          to.claimInformer(volume),
          { type: 'PV', phase },
          ms.watchLatency,
          watched({ actor: 'pv-controller', kind: 'pv-update', volume, detail: phase }, 'pvs'),
        ),
      answer: ({ context: { volume, phase } }, kind: 'pv-read' | 'pv-written') =>
        reply(
          to.reclaim(volume),
          { type: 'API_REPLY', phase },
          ms.apiLatency,
          flexible({ actor: 'pv-controller', kind, volume }),
        ),
    },
  }).createMachine({
    id: 'claim',
    context: ({ input }) => ({ ...input, claim: 'bound', phase: 'Bound', pvTerminating: false }),
    type: 'parallel',
    states: {
      claim: {
        initial: 'bound',
        on: {
          LIST_FOR_CONTROLLER: {
            actions: ({ context: { volume, claim, phase } }) => [
              tell(to.claimInformer(volume), { type: 'PV', phase }),
              tell(to.claimInformer(volume), { type: 'CLAIM', claim }),
            ],
          },
        },
        states: {
          bound: {
            exit: 'stopScheduling',
            on: {
              DELETE_CLAIM: [{ guard: 'protectedByFinalizer', target: 'terminating' }, { target: 'gone' }],
            },
          },
          terminating: {
            entry: [{ type: 'setClaim', params: 'terminating' }, 'notifyClaim'],
            on: { REMOVE_CLAIM_FINALIZER: 'gone' },
          },
          gone: { entry: [{ type: 'setClaim', params: 'gone' }, 'notifyClaim'] },
        },
      },
      pv: {
        initial: 'bound',
        states: {
          bound: {
            on: {
              DELETE_PV: [
                { guard: 'protectedByFinalizer', actions: assign({ pvTerminating: true }) },
                { target: 'gone' },
              ],
              SET_PHASE: [{ guard: 'pvTerminating', target: 'gone' }, { target: 'released' }],
            },
          },
          released: {
            entry: [{ type: 'setPhase', params: 'Released' }, 'notifyPv'],
            on: {
              DELETE_PV: 'gone',
              REMOVE_PV: 'gone',
              SET_PHASE: { guard: 'phaseIsFailed', target: 'failed' },
            },
          },
          failed: {
            entry: [{ type: 'setPhase', params: 'Failed' }, 'notifyPv'],
            on: { DELETE_PV: 'gone', REMOVE_PV: 'gone' },
          },
          gone: { entry: [{ type: 'setPhase', params: 'gone' }, 'notifyPv', 'stopScheduling'] },
        },
      },
      // A region of its own, so that an answer carries the phase as the write left it.
      api: {
        initial: 'idle',
        states: {
          idle: {
            on: { GET_PV: { actions: { type: 'answer', params: 'pv-read' } }, SET_PHASE: 'answering' },
          },
          answering: { always: { target: 'idle', actions: { type: 'answer', params: 'pv-written' } } },
        },
      },
    },
  });
}

/** The claim and the PV of one volume. */
export function claimActor(config: Config) {
  return defineActor(to.claim, {
    machine: createMachine(config),
    input: ([volume]) => ({ volume }),
    view: ({ context: { volume, claim, phase } }) => ({ of: 'claim', volume, claim, phase }),
  });
}
