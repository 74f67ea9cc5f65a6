import { assign, setup } from 'xstate';
import type { VolumeSpec } from '../../scenario/types.ts';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, watched } from '../events.ts';
import { withMember } from '../lists.ts';
import { toProvisioning } from '../provisioning/addresses.ts';
import { toPvController } from '../pv-controller/addresses.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import { reply, send, tell, tellAll } from '../wiring.ts';
import { toApi } from './addresses.ts';

export type ClaimState = 'absent' | 'pending' | 'bound' | 'terminating' | 'gone';
/** `none`: it has not been provisioned. */
export type PvPhase = 'none' | 'Pending' | 'Bound' | 'Released' | 'Failed' | 'gone';

export type ClaimEvent =
  | { type: 'DELETE_CLAIM' | 'REMOVE_CLAIM_FINALIZER' | 'LIST_FOR_CONTROLLER' }
  | { type: 'CREATE' | 'REQUEST_VOLUME' | 'CREATE_PV' | 'BIND' | 'STRIP_PV_FINALIZERS' }
  | { type: 'SELECT_NODE'; node: string }
  | { type: 'DELETE_PV' | 'REMOVE_PV' | 'GET_PV' | 'LIST_FOR_PROVISIONER' }
  | { type: 'ATTACHER_FINALIZER'; node: string; held: boolean }
  | { type: 'SET_PHASE'; phase: 'Released' | 'Failed' };

interface Context {
  readonly volume: string;
  readonly claim: ClaimState;
  readonly phase: PvPhase;
  readonly awaitsConsumer: boolean;
  readonly selectedNode: string | null;
  /** The PV controller has annotated the claim with its provisioner. */
  readonly isRequested: boolean;
  /** The PV is deleted, but a finalizer still holds it. */
  readonly pvTerminating: boolean;
  /** The nodes whose VolumeAttachment keeps the attacher's finalizer on the PV. */
  readonly attachedTo: readonly string[];
  /** The provisioner's finalizer, which comes off once the disk is deleted. */
  readonly awaitsDiskDeletion: boolean;
}

export function firstStateOf({ bindingMode }: VolumeSpec): Pick<Context, 'claim' | 'phase'> {
  return bindingMode ? { claim: 'absent', phase: 'none' } : { claim: 'bound', phase: 'Bound' };
}

export function awaitsConsumer({ bindingMode }: VolumeSpec, { delaysBinding }: Config): boolean {
  return bindingMode === 'WaitForFirstConsumer' && delaysBinding;
}

export function isDeleted(claim: ClaimState): boolean {
  return claim === 'terminating' || claim === 'gone';
}

export function awaitsDiskDeletion({ reclaimPolicy }: VolumeSpec, { csi, on }: Config): boolean {
  return csi !== null && on['honor-pv-reclaim-policy'] && reclaimPolicy === 'Delete';
}

function claimUpdate({ claim, awaitsConsumer, selectedNode, isRequested }: Context) {
  const isDue = claim === 'pending' && !isRequested && (!awaitsConsumer || selectedNode !== null);
  return { type: 'CLAIM', claim, isDue } as const;
}

function wantsDisk({ claim, phase, isRequested }: Context): boolean {
  return isRequested && claim !== 'gone' && phase === 'none';
}

function createMachine({ ms, on, csi }: Config) {
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'claim' | 'phase' | 'awaitsConsumer' | 'awaitsDiskDeletion'>;
      events: ClaimEvent;
    },
    guards: {
      existedAtStart: ({ context }) => context.claim === 'bound',
      hasPv: ({ context }) => context.phase === 'Pending',
      isAnotherNode: ({ context, event }) =>
        event.type === 'SELECT_NODE' && event.node !== context.selectedNode,
      isUnrequested: ({ context }) => !context.isRequested,
      protectedByFinalizer: () => on['pvc-protection'],
      noFinalizerLeft: ({ context: { phase, pvTerminating, attachedTo, awaitsDiskDeletion } }) =>
        pvTerminating &&
        !(phase === 'Bound' && on['pvc-protection']) &&
        attachedTo.length === 0 &&
        !awaitsDiskDeletion,
      pvTerminating: ({ context }) => context.pvTerminating,
      phaseIsFailed: ({ event }) => event.type === 'SET_PHASE' && event.phase === 'Failed',
    },
    actions: {
      setClaim: assign((_, claim: ClaimState) => ({ claim })),
      setPhase: assign((_, phase: PvPhase) => ({ phase })),
      stopScheduling: ({ context: { volume } }) =>
        tell(toScheduler.scheduler(), { type: 'CLAIM_DELETED', volume }),
      wakePods: ({ context: { volume } }) => tellAll(toApi.pod, { type: 'CLAIM_CHANGED', volume }),
      notifyClaim({ context }) {
        const { volume, claim } = context;
        const route = watched(
          { actor: 'pv-controller', kind: 'claim-update', volume, detail: claim },
          'claims',
        );
        return send(toPvController.claimInformer(volume), claimUpdate(context), ms.watchLatency, route);
      },
      notifyCreator({ context }) {
        const { volume, phase, isRequested } = context;
        const isWanted = wantsDisk(context);
        const about = {
          actor: csi ? 'provisioner' : 'pv-controller',
          kind: 'claim-request',
          volume,
          detail: isWanted ? 'wanted' : 'gone',
        } as const;
        return isRequested && phase === 'none'
          ? send(
              toProvisioning.provision(volume),
              { type: 'CLAIM', isWanted },
              ms.watchLatency,
              watched(about, 'claims of the provisioner'),
            )
          : [];
      },
      listForCreator: ({ context }) =>
        wantsDisk(context)
          ? tell(toProvisioning.provision(context.volume), { type: 'CLAIM', isWanted: true })
          : [],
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
      selectedNode: null,
      isRequested: false,
      pvTerminating: false,
      attachedTo: [],
    }),
    type: 'parallel',
    states: {
      claim: {
        initial: 'absent',
        on: {
          LIST_FOR_CONTROLLER: {
            actions: [
              ({ context }) => [
                tell(toPvController.claimInformer(context.volume), { type: 'PV', phase: context.phase }),
                tell(toPvController.claimInformer(context.volume), claimUpdate(context)),
              ],
              'listForCreator',
            ],
          },
          LIST_FOR_PROVISIONER: { actions: 'listForCreator' },
        },
        states: {
          absent: { always: { guard: 'existedAtStart', target: 'live.bound' }, on: { CREATE: 'live' } },
          live: {
            initial: 'pending',
            exit: 'stopScheduling',
            on: {
              DELETE_CLAIM: [{ guard: 'protectedByFinalizer', target: 'terminating' }, { target: 'gone' }],
            },
            states: {
              pending: {
                entry: [{ type: 'setClaim', params: 'pending' }, 'notifyClaim', 'wakePods'],
                exit: 'wakePods',
                on: {
                  SELECT_NODE: {
                    guard: 'isAnotherNode',
                    actions: [assign({ selectedNode: ({ event }) => event.node }), 'notifyClaim'],
                  },
                  REQUEST_VOLUME: {
                    guard: 'isUnrequested',
                    actions: [assign({ isRequested: true }), 'notifyCreator'],
                  },
                  BIND: { guard: 'hasPv', target: 'bound', actions: { type: 'setClaim', params: 'bound' } },
                },
              },
              bound: {},
            },
          },
          terminating: {
            entry: [{ type: 'setClaim', params: 'terminating' }, 'notifyClaim'],
            on: { REMOVE_CLAIM_FINALIZER: 'gone' },
          },
          gone: { entry: [{ type: 'setClaim', params: 'gone' }, 'notifyClaim', 'notifyCreator'] },
        },
      },
      pv: {
        initial: 'none',
        states: {
          none: {
            always: { guard: 'existedAtStart', target: 'exists' },
            on: { CREATE_PV: 'exists.pending' },
          },
          exists: {
            initial: 'bound',
            always: { guard: 'noFinalizerLeft', target: 'gone' },
            on: {
              DELETE_PV: { actions: assign({ pvTerminating: true }) },
              REMOVE_PV: { actions: assign({ pvTerminating: true, awaitsDiskDeletion: false }) },
              // The controllers put their own back on a PV that is not being deleted, but the attacher only does when it attaches.
              STRIP_PV_FINALIZERS: [
                { guard: 'pvTerminating', target: 'gone' },
                { actions: assign({ attachedTo: [] }) },
              ],
              ATTACHER_FINALIZER: {
                actions: assign({
                  attachedTo: ({ context, event }) => withMember(context.attachedTo, event.node, event.held),
                }),
              },
            },
            states: {
              pending: {
                entry: [{ type: 'setPhase', params: 'Pending' }, 'notifyPv'],
                on: {
                  BIND: { target: 'bound', actions: [{ type: 'setPhase', params: 'Bound' }, 'notifyPv'] },
                  SET_PHASE: 'released',
                },
              },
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
      ...firstStateOf(world.volume(volume)),
      awaitsConsumer: awaitsConsumer(world.volume(volume), config),
      awaitsDiskDeletion: awaitsDiskDeletion(world.volume(volume), config),
    }),
    view: ({ context: { awaitsConsumer: _, attachedTo, ...own } }) => ({
      of: 'claim',
      ...own,
      hasAttacherFinalizer: attachedTo.length > 0,
    }),
  });
}
