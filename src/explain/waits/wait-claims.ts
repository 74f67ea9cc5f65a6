import type { OfNode, OfPair, OfPod, OfVolume } from '../../judge/summary/state-claims.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { Rpc } from '../../model/csi/attacher.ts';
import type { Drainer } from '../../model/drains/eviction.ts';
import type { Operation } from '../../model/operation-slot.ts';
import { reasonFor, type ProviderError } from '../../model/providers/errors.ts';
import { claimsOf } from '../../model/statement.ts';
import { formatSpan, inWords } from '../../scenario/text.ts';

type OfOperation = OfPair & { readonly operation: Operation | null };

const WAITERS = { kubectl: 'the drain', karpenter: 'Karpenter' };

/** The statements that only waits make. They are apart from `state-claims.ts`, so that they load only with the waits. */
export const now = claimsOf({
  podExists: ({ uid, node, terminating }: OfPod & OfPair & { terminating: boolean }) =>
    `${podName(uid)} still exists on ${node}${terminating ? ', as Terminating' : ''}`,
  podGone: ({ uid }: OfPod) => `${podName(uid)} is gone`,
  podUsesClaim: ({ uid }: OfPod & OfVolume) => `${podName(uid)} does`,
  allMounted: (_: OfPod & OfNode) => 'its volumes are mounted',

  kubeletUnaware: ({ uid, node }: OfPod & OfPair) =>
    `the kubelet on ${node} has not seen ${podName(uid)} yet`,
  kubeletHasPath: ({ volume }: OfPair) => `the kubelet has the path of ${volume}`,
  kubeletHolds: ({ volume, node }: OfPair) => `the kubelet on ${node} has not let go of ${volume} yet`,
  kubeletBacksOff: ({ ms }: OfPair & { ms: number }) => `the kubelet backs off for ${formatSpan(ms)}`,
  unmountUnreported: ({ volume, node }: OfPair) =>
    `${volume} is unmounted, but ${node} says so only in its periodic status update`,
  notInUse: ({ volume, node }: OfPair) => `${node} does not list ${volume} as in use`,

  controllerUnaware: (_: OfPair) => 'the controller has not seen the pod yet',
  uncertain: ({ volume, node }: OfPair) => `${volume} may still be attached to ${node}`,
  operationRuns: ({ operation, node }: OfOperation) =>
    `the controller's ${operation} ${operation === 'attach' ? 'to' : 'from'} ${node} is under way`,
  operationFailed: ({ operation, volume, error }: OfOperation & { error: ProviderError }) =>
    `the last ${operation} of ${volume} failed, because ${reasonFor(error)}`,
  slotBacksOff: ({ ms }: OfVolume & { ms: number }) => `backs off for ${formatSpan(ms)}`,

  slotsTaken: ({ node, volumes }: OfNode & { volumes: readonly string[] }) =>
    `the attachment slots of ${node} are taken by ${inWords(volumes)}`,
  vaDeleting: ({ node }: OfPair) => `the VolumeAttachment for ${node} is being deleted`,
  attacherCalls: ({ rpc, node }: OfPair & { rpc: Rpc }) => `the driver's ${rpc} call for ${node}`,
  attacherFailed: ({ rpc, node, error }: OfPair & { rpc: Rpc; error: ProviderError }) =>
    `the attacher's last ${rpc} for ${node} failed, because ${reasonFor(error)}`,
  attacherBacksOff: ({ ms }: OfPair & { ms: number }) => `backs off for ${formatSpan(ms)}`,
  changesOwnership: ({ volume }: OfPair) =>
    `the kubelet is changing the ownership of every file on ${volume}`,
  shuttingDown: ({ node }: OfNode) => `${node} is shutting down`,
  kubeletSkipped: ({ volume }: OfPod & OfPair) =>
    `the kubelet has not looked at the claim ${volume} since it was bound`,
  budgetRefuses: ({ uid, workload }: OfPod & { workload: string }) =>
    `the disruption budget of ${workload} has refused the eviction of ${podName(uid)}`,
  budgetCounts: ({ healthy, expected }: { workload: string; healthy: number; expected: number }) =>
    `it counts ${healthy} of ${expected} pods as healthy`,
  drainAwaitsPods: ({ by, uids }: OfNode & { by: Drainer; uids: readonly string[] }) =>
    `${WAITERS[by]} waits for ${inWords(uids.map(podName))} to go`,
  drainAwaitsDetach: ({ by, volumes }: OfNode & { by: Drainer; volumes: readonly string[] }) =>
    `${WAITERS[by]} waits for the VolumeAttachment of ${inWords(volumes)} to go`,
  diskFree: (_: OfVolume) => 'the disk is free',
});
