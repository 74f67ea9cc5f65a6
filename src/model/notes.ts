import type { Unschedulable } from './api-server/scheduler.ts';
import type { CallFacts } from './cloud/call-facts.ts';
import type { Ec2Answer, Ec2Request } from './cloud/records.ts';
import type { EvictionPace } from './controller/eviction-queue.ts';
import type { DetachResult, ProviderError } from './controller/operation-results.ts';
import type { KubeletError } from './node/mount-operation.ts';
import type { Operation } from './operation-slot.ts';

interface Pair {
  readonly volume: string;
  readonly node: string;
}

interface KubeletOperation extends Pair {
  readonly operation: Operation;
  readonly pod: string;
  readonly device: string;
}

/** What a machine says it did or saw, beyond what its state shows. Notes change nothing in a run. */
export type Note =
  | ({ kind: 'ec2-served'; request: Ec2Request; answer: Ec2Answer } & Pick<
      CallFacts,
      'throttled' | 'replyLost' | 'staleFor'
    >)
  | { kind: 'ec2-replied'; answer: Ec2Answer; final: boolean }
  | { kind: 'request-held-back'; delayMs: number }
  | ({ kind: 'awaiting-unmount' | 'touched' | 'multi-attach' | 'attach-started' } & Pair)
  | ({ kind: 'safe-to-detach' | 'sync-dropped' | 'asow-restored' } & Pair)
  | ({ kind: 'detach-started'; forced: boolean; isInUse: boolean } & Pair)
  | ({ kind: 'device-assigned'; device: string; alreadyAttached: boolean } & Pair)
  | ({ kind: 'attach-succeeded'; device: string } & Pair)
  | ({
      kind: 'attach-failed';
      error: ProviderError;
      holder: { readonly node: string; readonly device: string } | null;
      recorded: 'attached' | 'uncertain' | null;
      /** What came of posting the failure as an event on the pod. */
      event: 'posted' | 'panicked' | null;
    } & Pair)
  | ({
      kind: 'detach-succeeded';
      skipped: NonNullable<Extract<DetachResult, { ok: true }>['skipped']> | null;
    } & Pair)
  | ({ kind: 'detach-failed'; error: ProviderError } & Pair)
  | ({ kind: 'rpc-started'; rpc: 'publish' | 'unpublish' } & Pair)
  /** The attacher's side of a call. `takenAsDetached` is for an error that it counts as success. */
  | ({
      kind: 'rpc-finished';
      rpc: 'publish' | 'unpublish';
      error: ProviderError | null;
      takenAsDetached: boolean;
    } & Pair)
  /** The driver's side. `skipped` is for an unpublish that found nothing to detach. */
  | ({
      kind: 'driver-finished';
      rpc: 'publish' | 'unpublish';
      error: ProviderError | null;
      device: string;
      skipped: boolean;
    } & Pair)
  | { kind: 'status-patch-sent'; node: string }
  | { kind: 'pod-removal-skipped' | 'requeued'; pod: string }
  | ({ kind: 'unschedulable'; pod: string } & Unschedulable)
  | { kind: 'eviction-pace'; zone: string; nodes: readonly string[]; pace: EvictionPace }
  | { kind: 'pod-replaced'; pod: string; by: string }
  | { kind: 'claim-protected'; volume: string }
  | { kind: 'delete-finished'; volume: string; error: ProviderError | null; staysReleased: boolean }
  | ({ kind: 'kubelet-started' } & KubeletOperation)
  | ({ kind: 'kubelet-finished'; error: KubeletError | null } & KubeletOperation)
  | ({ kind: 'kubelet-forgot' | 'device-pulled' } & Pair)
  | ({ kind: 'mount-reconstructed'; realName: boolean } & Pair);
