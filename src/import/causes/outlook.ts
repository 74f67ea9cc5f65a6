import type { CauseId } from '../../scenario/names.ts';
import { TIMINGS } from '../../scenario/timings.ts';
import { clauseOf } from '../words.ts';
import { clueOf, roughly } from './clues.ts';
import type { Blockage } from './evidence.ts';

const UNMOUNT_WAIT_MS = TIMINGS.maxWaitForUnmount.defaultMs;
/** Time for the forced detach and the attach that follow the wait, and for rounded ages. */
const OVERDUE_MS = UNMOUNT_WAIT_MS + 60_000;
const IF_OFF =
  'That clears it if the machine is off. One that still runs can keep the detach from finishing.';
const TAINTED = `The node has the out-of-service taint, so the controller forces the detach within a minute or so. ${IF_OFF}`;
const RETRIED = 'It is tried again and again, and clears only when that reason is gone.';

const RETRIED_BY = {
  person:
    'The error is from the openstack command, which does not try again. Run it again once that reason is gone.',
  unknown:
    'It gets through only when that reason is gone. The error does not say who made the call: Kubernetes tries its own again, and nothing repeats one typed by hand.',
};

function retried({ caller }: Blockage): string {
  return caller ? RETRIED_BY[caller] : RETRIED;
}

function untilForced({ streak, circumstance }: Blockage): string {
  if (circumstance === 'out-of-service') return TAINTED;
  const lastedMs = streak?.topic === 'guard' ? streak.lastedMs : 0;
  const unlessReady = 'From Kubernetes 1.25 that is done only if the node is not Ready.';
  if (lastedMs > OVERDUE_MS)
    return `The controller forces a detach after six minutes, but ${roughly(lastedMs)} have passed. ${circumstance ? 'A flag can turn that off.' : unlessReady}`;
  const left =
    lastedMs > 0
      ? `, at most ${roughly(Math.max(UNMOUNT_WAIT_MS - lastedMs, 1000))} after these lines end`
      : '';
  const forced = `six minutes after the pod went${left}`;
  return circumstance
    ? `The controller forces the detach ${forced}. ${IF_OFF}`
    : `The report takes seconds if the node is well. Otherwise the controller forces the detach ${forced}. ${unlessReady}`;
}

const OUTLOOKS: Readonly<Record<CauseId, string | ((blockage: Blockage) => string)>> = {
  'old-pod-holds-volume': ({ circumstance }) =>
    circumstance === 'pod-stopping'
      ? 'That pod has been told to stop, so it clears once the pod has stopped and the volume is unmounted.'
      : 'It clears only when that pod stops. If this is a rolling update, that never happens, since it waits for the new pod first.',
  'node-lost': ({ circumstance }) =>
    circumstance === 'out-of-service'
      ? TAINTED
      : 'It does not clear by itself. The pod stays until the node returns, is deleted or is tainted out of service.',
  'unmount-unconfirmed': untilForced,
  'unmount-failing': RETRIED,
  'detach-failing': (blockage) => {
    if (blockage.error) return retried(blockage);
    return blockage.circumstance === 'seen-once'
      ? 'A snapshot cannot tell a detach that is under way from one that is stuck. Look again in a few minutes.'
      : 'A detach takes seconds. One that takes minutes is mostly waiting for the instance to let go of the disk.';
  },
  'attached-elsewhere': ({ circumstance }) =>
    circumstance === 'maybe-same-server'
      ? 'If it is the same server, an earlier attach was accepted and may still be under way. If it is another, it clears once the volume is detached there.'
      : 'It clears once EC2 has detached the volume. If no detach is under way, that may need a person.',
  'attach-slow':
    'An attach takes seconds, and clears by itself if EC2 finishes it. One that stays in attaching for minutes seldom does.',
  'attach-failing': retried,
  'mount-slow': ({ circumstance }) =>
    circumstance === 'ownership'
      ? 'It clears by itself when the last file is done. It recurs at every mount, unless fsGroupChangePolicy is OnRootMismatch.'
      : 'It clears by itself if the node finishes the work. Formatting or checking a large disk can take minutes.',
  'mount-failing': RETRIED,
  'attach-limit': ({ step }) =>
    step === 'schedule'
      ? 'It clears when a node with a free slot comes, or a volume leaves one.'
      : 'It clears only when the node gets a free slot, or the pod is made again on another.',
  'zone-conflict':
    'A disk cannot change its zone, so it clears only when a node there can take the pod: one that gets room, is uncordoned or is added by an autoscaler.',
  'permission-denied': 'It does not clear by itself. Once the caller’s role allows it, a retry gets through.',
  'cloud-throttled': 'It clears by itself when the account makes fewer calls.',
  'cloud-unreachable': 'It clears once the caller can reach AWS, since it goes on trying.',
  'disk-missing': 'It does not clear by itself.',
  'device-missing': ({ error }) =>
    error === 'device-not-found'
      ? 'A device that is only late clears by itself. If it stays missing for minutes, the volume has to be attached anew.'
      : 'It seldom clears by itself: the volume has to be detached and attached anew.',
  'attacher-silent': 'It clears once the driver’s controller runs, and reaches the API server.',
  'node-plugin-missing': 'It clears once the plugin’s pod runs on that node.',
  'sidecar-rate-limited':
    'It clears by itself as the queue drains. Higher --kube-api-qps and --kube-api-burst shorten it.',
  'attachment-orphaned':
    'It does not clear by itself. Check that the disk is detached before you remove the VolumeAttachment’s finalizer.',
  'delete-blocked': ({ circumstance, error, caller }) => {
    if (caller) return RETRIED_BY[caller];
    if (circumstance === 'claim-in-use') return 'It clears when the last pod that uses the claim is gone.';
    if (circumstance === 'claim-unused')
      return 'It clears when the controller that owns the finalizer removes it.';
    return error === 'pv-terminating'
      ? 'The PV goes once its claim and its attachments have.'
      : 'The delete is tried again, and gets through once nothing is in its way. It never detaches the disk itself.';
  },
  'claim-missing': 'It does not clear until the claim exists and is bound.',
  'provisioning-failed': ({ error }) => {
    if (error === 'InvalidVolume.NotFound' || error === 'IdempotentParameterMismatch')
      return `${RETRIED} EC2 drops a disk that it has accepted if the caller may not use its KMS key, which is the usual reason.`;
    return error && error !== 'claim-unbound'
      ? RETRIED
      : 'Provisioning takes seconds if a provisioner runs. If none does, it never clears.';
  },
  'resize-failed': RETRIED,
};

/** Whether a cause clears by itself, and when. */
export function outlookOf(blockage: Blockage): string {
  const { id, step, streak, doubt, circumstance } = blockage;
  if (circumstance === 'forced')
    return `That wait is over: the controller forces the detach${id === 'node-lost' ? ', since the node has the out-of-service taint' : ' after six minutes'}.`;
  if (streak?.end) return `It is over: after ${roughly(streak.lastedMs)}, ${clauseOf(streak.end.kind)}.`;
  if (doubt) return `It may be over: ${clueOf(doubt).text}, and Volrace cannot tell which came first.`;
  if (circumstance === 'left-in-error')
    return `It does not clear by itself: in this status Cinder refuses another ${step}${step === 'delete' ? ' unless it is forced' : ''}. An operator of the cloud can reset the status.`;
  const outlook = OUTLOOKS[id];
  return typeof outlook === 'string' ? outlook : outlook(blockage);
}
