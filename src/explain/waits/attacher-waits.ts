import { asOf, nodeIn, type Frame } from '../../judge/history/history.ts';
import { lastNote } from '../../judge/summary/blockers.ts';
import { that, type OfPair } from '../../judge/summary/state-claims.ts';
import type { Rpc } from '../../model/csi/attacher.ts';
import { meansNoSlot, isCloudError } from '../../model/providers/errors.ts';
import { opening, say } from '../../model/statement.ts';
import { formatSpan } from '../../scenario/text.ts';
import { once } from './releases.ts';
import { now } from './wait-claims.ts';
import { because, until, untilRetry, type Viewpoint, type Wait } from './wait.ts';

/** The other volumes that take up the attachment slots of a node. */
export function volumesOn(frames: Iterable<Frame | undefined>, node: string): Frame[] {
  return [...frames].flatMap((frame) => (frame?.cloud.attachment?.node === node ? [frame] : []));
}

export function sidecarDown(view: Viewpoint, sidecar: 'attacher' | 'provisioner'): Wait | undefined {
  if (asOf(view.analysis.run.history.sidecars, view.index)?.view[`${sidecar}Running`] !== false)
    return undefined;
  return until(view, say`${that.sidecarDown({ sidecar })}.`, once.sidecarLeads({ sidecar }));
}

function fullNode(view: Viewpoint, node: string, own: string): Wait[] {
  const all = [...view.analysis.run.history.frames.values()].map((frames) => asOf(frames, view.index));
  const volumes = volumesOn(all, node).flatMap(({ volume }) => (volume === own ? [] : [volume]));
  const limit = asOf(view.analysis.run.history.instances.get(node), view.index)?.view.slots ?? Infinity;
  // The error stays on the VolumeAttachment after a slot has come free.
  if (volumes.length === 0 || volumes.length < limit) return [];
  const otherwise = 'None comes free, and the scheduler never moves a pod that it has bound.';
  return [
    until(view, say`${now.slotsTaken({ node, volumes })}.`, once.slotComesFree({ node, volumes }), otherwise),
  ];
}

function callInFlight(view: Viewpoint, { volume, cloud }: Frame, node: string, rpc: Rpc): Wait {
  const pair = { volume, node };
  const deadline = formatSpan(view.analysis.run.config.ms.attacherTimeout);
  const { name } = view.analysis.run.config.cloud;
  const here = cloud.attachment?.node === node ? cloud.attachment : null;
  const done =
    rpc === 'publish'
      ? here?.state === 'attached' && that.inState({ ...pair, state: 'attached', cloud: name })
      : !here && that.notAttached({ ...pair, cloud: name });
  const unseen = done
    ? say` ${opening(done)}, but the driver learns that only by asking, at growing intervals.`
    : '';
  return untilRetry(
    view,
    say`The attacher waits up to ${deadline} on ${now.attacherCalls({ ...pair, rpc })}.${unseen}`,
    once.callEnds(pair),
  );
}

/** While a try is under way, the refusal of the one before says what to expect of it. */
function lastRefusal({ analysis, index }: Viewpoint, pair: OfPair, rpc: Rpc): Wait[] {
  const last = lastNote(
    analysis.run,
    'rpc-finished',
    (note) => note.volume === pair.volume && note.node === pair.node,
    index,
  );
  return last?.rpc === rpc && last.error && isCloudError(last.error)
    ? [because(say`${now.attacherFailed({ ...pair, rpc, error: last.error })}.`)]
    : [];
}

/** The two inner loops of CSI for one VolumeAttachment, which go on whatever the controller does. */
export function attacherWork(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const at = nodeIn(frame, node);
  if (!at?.va || (at.va.attached && !at.va.deleting)) return [];
  const down = sidecarDown(view, 'attacher');
  if (down) return [down];
  const pair = { volume: frame.volume, node };
  const { attacher, va } = at;
  const error = va.deleting ? va.detachError : va.attachError;
  const root = meansNoSlot(error) ? fullNode(view, node, frame.volume) : [];
  if (attacher?.state === 'publish' || attacher?.state === 'unpublish')
    return [
      ...lastRefusal(view, pair, attacher.state),
      callInFlight(view, frame, node, attacher.state),
      ...root,
    ];
  if (!error || attacher?.state !== 'backingOff')
    return [
      untilRetry(
        view,
        say`The attacher is working on the VolumeAttachment for ${node}.`,
        once.attacherActs(pair),
      ),
      ...root,
    ];
  const failed = now.attacherFailed({ ...pair, rpc: va.deleting ? 'unpublish' : 'publish', error });
  const pause = now.attacherBacksOff({ ...pair, ms: attacher.backoffMs });
  return [
    untilRetry(view, say`${failed}. It ${pause}, on a clock of its own.`, once.attacherActs(pair)),
    ...root,
  ];
}

/** Why a VolumeAttachment that is being deleted is still there. */
export function finalizerWaits(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const deleting = now.vaDeleting({ volume: frame.volume, node });
  return [
    because(say`${deleting}, and the attacher's finalizer holds it until an unpublish succeeds.`),
    ...attacherWork(view, frame, node),
  ];
}
