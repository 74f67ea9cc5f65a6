import { formatSpan, inWords } from '../format.ts';
import { asOf, nodeIn, type Frame, type NodeFrame } from '../history.ts';
import { reasonFor } from '../narration/story.ts';
import { noteOf } from '../run-record.ts';
import { because, forEver, until, untilRetry, type Matcher, type Viewpoint, type Wait } from './wait.ts';

/** The other volumes that take up the attachment slots of a node. */
export function volumesOn(frames: Iterable<Frame | undefined>, node: string): Frame[] {
  return [...frames].flatMap((frame) => (frame?.aws.attachment?.node === node ? [frame] : []));
}

function fullNode(view: Viewpoint, node: string): Wait[] {
  const all = [...view.analysis.run.history.frames.values()].map((frames) => asOf(frames, view.index));
  const held = volumesOn(all, node).map(({ volume }) => volume);
  if (held.length === 0) return [];
  return [
    until(
      view,
      `The attachment slots of ${node} are taken by ${inWords(held)}.`,
      'One comes free',
      (about) => about.kind === 'detach-done' && about.node === node,
      'None comes free, and the scheduler never moves a pod that it has bound.',
    ),
  ];
}

function callInFlight(view: Viewpoint, { volume, aws }: Frame, { node, attacher }: NodeFrame): Wait {
  const deadline = formatSpan(view.analysis.run.config.csi?.callDeadlineMs ?? 0);
  const isPublish = attacher?.state === 'publish';
  const here = aws.attachment?.node === node ? aws.attachment : null;
  const isDoneInAws = isPublish ? here?.state === 'attached' : here === null;
  const unseen = isDoneInAws
    ? ` In AWS ${volume} is already ${isPublish ? 'attached' : 'off that node'}, but the driver learns that only by asking, at growing intervals.`
    : '';
  return untilRetry(
    view,
    `The attacher waits up to ${deadline} on the driver's ${attacher?.state} call for ${node}.${unseen}`,
    'The call ends',
    (about, event) => about.volume === volume && noteOf(event, 'rpc-finished')?.node === node,
  );
}

/** The two inner loops of CSI for one VolumeAttachment, which go on whatever the controller does. */
export function attacherWork(view: Viewpoint, frame: Frame, node: string | null): Wait[] {
  const at = nodeIn(frame, node);
  if (!at?.va || (at.va.attached && !at.va.deleting)) return [];
  if (asOf(view.analysis.run.history.sidecars, view.index)?.view.attacherRunning === false) {
    return [until(view, 'The attacher is down.', 'A new one takes over', ({ kind }) => kind === 'elected')];
  }
  const { attacher, va } = at;
  const error = va.deleting ? va.detachError : va.attachError;
  const root = error === 'AttachmentLimitExceeded' ? fullNode(view, at.node) : [];
  if (attacher?.state === 'publish' || attacher?.state === 'unpublish')
    return [callInFlight(view, frame, at), ...root];
  const onAttacher: Matcher = (about) =>
    about.actor === 'attacher' && about.volume === frame.volume && about.node === node;
  if (!error) {
    const guard = `The attacher is working on the VolumeAttachment for ${node}.`;
    return [untilRetry(view, guard, 'Its next step comes', onAttacher)];
  }
  const pause =
    attacher?.state === 'backingOff'
      ? `It backs off for ${formatSpan(attacher.backoffMs)}, on a clock of its own.`
      : 'It never gives up.';
  const guard = `The attacher's last ${va.deleting ? 'unpublish' : 'publish'} for ${node} failed, because ${reasonFor(error)}. ${pause}`;
  const triesAgain: Matcher = (about, event) => onAttacher(about, event) && about.kind !== 'va-written';
  return [untilRetry(view, guard, 'It tries again', triesAgain), ...root];
}

/** Why a VolumeAttachment that is being deleted is still there. */
export function finalizerWaits(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const guard = `The VolumeAttachment for ${node} is being deleted, and the attacher's finalizer holds it until an unpublish succeeds.`;
  const work = attacherWork(view, frame, node);
  return work.length > 0 ? [because(guard), ...work] : [forEver(guard)];
}
