import { assign, setup } from 'xstate';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, watched } from '../events.ts';
import { withMember } from '../lists.ts';
import { toPvController } from '../pv-controller/addresses.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import { reply, send, tell } from '../wiring.ts';
import { toApi } from './addresses.ts';

export type ClaimState = 'bound' | 'terminating' | 'gone';
export type PvPhase = 'Bound' | 'Released' | 'Failed' | 'gone';

export type ClaimEvent =
  | { type: 'DELETE_CLAIM' | 'REMOVE_CLAIM_FINALIZER' | 'LIST_FOR_CONTROLLER' }
  | { type: 'DELETE_PV' | 'REMOVE_PV' | 'GET_PV' | 'LIST_FOR_PROVISIONER' }
  | { type: 'ATTACHER_FINALIZER'; node: string; held: boolean }
  | { type: 'SET_PHASE'; phase: 'Released' | 'Failed' };

interface Context {
  readonly volume: string;
  readonly claim: ClaimState;
  readonly phase: PvPhase;
  /** The PV is deleted, but a finalizer still holds it. */
  readonly pvTerminating: boolean;
  /** The nodes whose VolumeAttachment keeps the attacher's finalizer on the PV. */
  readonly attachedTo: readonly string[];
  /** The provisioner's finalizer, which comes off once the disk is deleted. */
  readonly awaitsDiskDeletion: boolean;
}

function createMachine({ ms, on, csi }: Config) {
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'awaitsDiskDeletion'>;
      events: ClaimEvent;
    },
    guards: {
      protectedByFinalizer: () => on['pvc-protection'],
      noFinalizerLeft: ({ context: { phase, pvTerminating, attachedTo, awaitsDiskDeletion } }) =>
        pvTerminating &&
        !(phase === 'Bound' && on['pvc-protection']) &&
        attachedTo.length === 0 &&
        !awaitsDiskDeletion,
      phaseIsFailed: ({ event }) => event.type === 'SET_PHASE' && event.phase === 'Failed',
    },
    actions: {
      setClaim: assign((_, claim: ClaimState) => ({ claim })),
      setPhase: assign((_, phase: PvPhase) => ({ phase })),
      stopScheduling: ({ context: { volume } }) =>
        tell(toScheduler.scheduler(), { type: 'CLAIM_DELETED', volume }),
      notifyClaim: ({ context: { volume, claim } }) =>
        send(
          toPvController.claimInformer(volume),
          { type: 'CLAIM', claim },
          ms.watchLatency,
          watched({ actor: 'pv-controller', kind: 'claim-update', volume, detail: claim }, 'claims'),
        ),
      notifyPv: ({ context: { volume, phase } }) =>
        send(
          toPvController.claimInformer(volume),
          { type: 'PV', phase },
          ms.watchLatency,
          watched({ actor: 'pv-controller', kind: 'pv-update', volume, detail: phase }, 'pvs'),
        ),
      notifyProvisioner: ({ context: { volume } }) =>
        csi
          ? send(
              toCsi.provisioner(volume),
              { type: 'RELEASED' },
              ms.watchLatency,
              watched({ actor: 'provisioner', kind: 'pv-update', volume }, 'pvs of the provisioner'),
            )
          : [],
      answer: ({ context: { volume, phase } }, kind: 'pv-read' | 'pv-written') =>
        reply(
          toPvController.reclaim(volume),
          { type: 'API_REPLY', phase },
          ms.apiLatency,
          flexible({ actor: 'pv-controller', kind, volume }),
        ),
    },
  }).createMachine({
    id: 'claim',
    context: ({ input }) => ({
      ...input,
      claim: 'bound',
      phase: 'Bound',
      pvTerminating: false,
      attachedTo: [],
    }),
    type: 'parallel',
    states: {
      claim: {
        initial: 'bound',
        on: {
          LIST_FOR_CONTROLLER: {
            actions: ({ context: { volume, claim, phase } }) => [
              tell(toPvController.claimInformer(volume), { type: 'PV', phase }),
              tell(toPvController.claimInformer(volume), { type: 'CLAIM', claim }),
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
        initial: 'exists',
        states: {
          exists: {
            initial: 'bound',
            always: { guard: 'noFinalizerLeft', target: 'gone' },
            on: {
              DELETE_PV: { actions: assign({ pvTerminating: true }) },
              REMOVE_PV: { actions: assign({ pvTerminating: true, awaitsDiskDeletion: false }) },
              ATTACHER_FINALIZER: {
                actions: assign({
                  attachedTo: ({ context, event }) => withMember(context.attachedTo, event.node, event.held),
                }),
              },
            },
            states: {
              bound: { on: { SET_PHASE: 'released' } },
              released: {
                entry: [{ type: 'setPhase', params: 'Released' }, 'notifyPv', 'notifyProvisioner'],
                on: {
                  SET_PHASE: { guard: 'phaseIsFailed', target: 'failed' },
                  LIST_FOR_PROVISIONER: {
                    actions: ({ context }) => tell(toCsi.provisioner(context.volume), { type: 'RELEASED' }),
                  },
                },
              },
              failed: { entry: [{ type: 'setPhase', params: 'Failed' }, 'notifyPv'] },
            },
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
  return defineActor(toApi.claim, createMachine(config), {
    input: ([volume], world) => ({
      volume,
      awaitsDiskDeletion:
        config.csi !== null &&
        config.on['honor-pv-reclaim-policy'] &&
        world.volume(volume).reclaimPolicy === 'Delete',
    }),
    view: ({ context: { volume, claim, phase, pvTerminating } }) => ({
      of: 'claim',
      volume,
      claim,
      phase,
      pvTerminating,
    }),
  });
}
