import type { PodOwner } from '../scenario/types.ts';
import type { ClaimState, PvPhase } from './api-server/claim.ts';
import type { NodeObject } from './api-server/node-object.ts';
import type { PodPhase } from './api-server/pod.ts';
import type { InstanceState, VolumeRecord } from './cloud/records.ts';
import type { AsowEntry } from './controller/asow-entry.ts';
import type { DesiredPod } from './controller/desired-state.ts';
import type { AttacherState } from './csi/attacher.ts';
import type { VolumeAttachment } from './csi/volume-attachment.ts';
import type { Mount } from './node/host.ts';
import type { KubeletCaches } from './node/volume-plan.ts';
import type { Slot } from './operation-slot.ts';

/** What an actor holds, as plain data. The analysis reads these and never a machine's context. */
export type View = Readonly<
  | { of: 'fault'; index: number; active: boolean }
  | { of: 'volume'; volume: string; record: VolumeRecord }
  | { of: 'instance'; node: string; state: InstanceState; guestUp: boolean; unreleased: readonly string[] }
  | {
      of: 'pod';
      pod: string;
      uid: string;
      node: string | null;
      volumes: readonly string[];
      owner: PodOwner | null;
      phase: PodPhase;
      running: boolean;
    }
  | { of: 'node-object'; node: string; object: NodeObject | null; hasCsiNode: boolean }
  | { of: 'claim'; volume: string; claim: ClaimState; phase: PvPhase; pvTerminating: boolean }
  | { of: 'controller'; running: boolean }
  | { of: 'va'; volume: string; node: string; va: VolumeAttachment | null }
  | { of: 'attacher'; volume: string; node: string; state: AttacherState; backoffMs: number }
  | { of: 'sidecars'; attacherRunning: boolean; provisionerRunning: boolean }
  | { of: 'node-plugin'; node: string; registered: boolean }
  | { of: 'desired'; volume: string; pods: readonly DesiredPod[] }
  | { of: 'asow'; volume: string; node: string; entry: AsowEntry | null }
  | ({ of: 'controller-slot'; volume: string; backoffMs: number } & Slot)
  | { of: 'kubelet-slot'; volume: string; node: string; backoffMs: number }
  | {
      of: 'host';
      node: string;
      state: 'off' | 'kubeletRunning' | 'kubeletStopped';
      mounts: readonly Mount[];
      containers: readonly string[];
    }
  | {
      of: 'device';
      volume: string;
      node: string;
      state: 'absent' | 'lingering' | 'appearing' | 'free' | 'mounted' | 'held';
    }
  | ({ of: 'kubelet-volume'; volume: string; node: string } & KubeletCaches)
>;

export type ViewOf<Of extends View['of']> = Extract<View, { of: Of }>;
