import type { PodOwner } from '../../scenario/types.ts';
import type { Component } from '../component.ts';
import { toApi } from './addresses.ts';
import { claimActor, type ClaimState, type PvPhase } from './claim.ts';
import { nodeObjectActor, type NodeObject } from './node-object.ts';
import type { PodFailure, PodPhase } from './pod-update.ts';
import { podActor } from './pod.ts';
import { stories } from './stories.ts';
import { volumeAttachmentActor, type VolumeAttachment } from './volume-attachment.ts';

export interface Vocabulary {
  readonly events: {
    api:
      | 'replace-pod'
      | 'pod-status'
      | 'delete-pod'
      | 'register-node'
      | 'volumes-in-use'
      | 'volumes-attached'
      | 'get-node'
      | 'node-not-ready'
      | 'taint-node'
      | 'delete-node'
      | 'release-claim'
      | 'pv-phase'
      | 'create-va'
      | 'delete-va'
      | 'va-finalizer'
      | 'va-status'
      | 'get-va'
      | 'get-pv'
      | 'delete-pv';
  };
  readonly note: { kind: 'pod-replaced'; pod: string; by: string; isSurge: boolean };
  readonly view:
    | {
        of: 'pod';
        pod: string;
        uid: string;
        /** The UID of the first pod of those that it succeeds, or else its own. */
        line: string;
        node: string | null;
        /** The node that the scheduler keeps for it while its volumes are provisioned. */
        assumedNode: string | null;
        volumes: readonly string[];
        owner: PodOwner | null;
        workload: string | null;
        isOutdated: boolean;
        gracePeriodMs: number;
        phase: PodPhase;
        failure: PodFailure | null;
        running: boolean;
        /** It stays so when a reboot has stopped the containers. */
        hasRun: boolean;
        /** Its phase is Succeeded or Failed, so the scheduler no longer counts it. */
        finished: boolean;
      }
    | {
        of: 'node-object';
        node: string;
        object: NodeObject | null;
        hasCsiNode: boolean;
        advertisedLimit: number | null;
      }
    | {
        of: 'claim';
        volume: string;
        claim: ClaimState;
        phase: PvPhase;
        pvTerminating: boolean;
        selectedNode: string | null;
        isRequested: boolean;
        hasAttacherFinalizer: boolean;
        awaitsDiskDeletion: boolean;
      }
    | { of: 'va'; volume: string; node: string; va: VolumeAttachment | null };
}

export const apiServer: Component<Vocabulary, typeof toApi> = {
  title: 'API server',
  addresses: toApi,
  actors: {
    pod: podActor,
    nodeObject: nodeObjectActor,
    volumeAttachment: volumeAttachmentActor,
    claim: claimActor,
  },
  parties: {
    api: {
      name: 'API server',
      owner: 'the API server’s',
      lane: { subtitle: () => 'Node, Pod, PV', isAlwaysShown: true },
    },
  },
  stories,
};
