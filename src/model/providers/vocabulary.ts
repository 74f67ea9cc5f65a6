import type { OnPair } from '../component.ts';
import type { Rpc } from '../csi/attacher.ts';
import type { ProviderError } from './errors.ts';
import type { CloudAnswer, CloudRequest, Creation, InstanceState, VolumeRecord } from './records.ts';

// What every cloud says of itself. The rest of Volrace reads a run through these, whichever cloud it is on.

const CLOUD_PARTIES = ['ec2', 'nova', 'cinder'] as const;
export type CloudParty = (typeof CLOUD_PARTIES)[number];

const IN_CLOUD: ReadonlySet<string> = new Set(CLOUD_PARTIES);

/** Whether a party, or its lane, is one of a cloud's own services. */
export function isInCloud(party: string): boolean {
  return IN_CLOUD.has(party);
}

/** In an id these take the call's name: `AttachVolume`, `AttachVolume-reply`. */
export type CallKind = 'call' | 'call-reply';

export type InstanceKind = 'instance-booted' | 'instance-stopped' | 'instance-terminated';

export interface Served {
  readonly kind: 'cloud-served';
  readonly request: CloudRequest;
  readonly answer: CloudAnswer;
  readonly throttled: 'window' | 'edit' | 'bucket' | null;
  readonly replyLost: boolean;
  /** Set when a read gives something other than the truth: the volume as it really is. */
  readonly staleFor: VolumeRecord | 'instances' | null;
}

export type CloudNote =
  | Served
  | { kind: 'cloud-replied'; answer: CloudAnswer; final: boolean }
  | OnPair<'device-pulled'>
  | { kind: 'disk-orphaned'; volume: string };

export type DriverNote =
  | OnPair<'driver-called' | 'driver-cancelled', { rpc: Rpc }>
  /** `skipped` is for an unpublish that found nothing to detach. */
  | OnPair<'driver-finished', { rpc: Rpc; error: ProviderError | null; device: string; skipped: boolean }>
  | { kind: 'driver-deleted'; volume: string; error: ProviderError | null }
  | { kind: 'driver-created'; volume: string; error: ProviderError | null };

export type CloudView =
  | { of: 'volume'; volume: string; record: VolumeRecord; creation: Creation | null; isOverLimit: boolean }
  | {
      of: 'instance';
      node: string;
      state: InstanceState;
      guestUp: boolean;
      unreleased: readonly string[];
      interfaces: number;
      /** For volumes, used or not. */
      slots: number;
    };
