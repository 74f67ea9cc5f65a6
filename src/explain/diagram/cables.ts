import { indexOf, type Frame, type NodeFrame } from '../../judge/history/history.ts';
import { isFound, spanAt, type Moment } from './moment.ts';
import type { Cable, CableKind, Disk } from './types.ts';

/** What each kind of cable says, the longest wording first. */
export const CABLE_WORDS: Readonly<Record<CableKind, readonly string[]>> = {
  attached: ['attached'],
  attaching: ['attaching'],
  detaching: ['detaching'],
  busy: ['will not come off', 'busy'],
  unknown: ['attached, and the controller does not know', 'the controller does not know', 'not known'],
  ghost: ['believed, not true', 'not true'],
  lag: ['still believed', 'lag'],
  uncertain: ['uncertain'],
  wanted: ['wanted'],
};

export function diskOf({ volume, cloud }: Frame, moment: Moment): Disk {
  const isWrong = Boolean(spanAt(volume, 'aws', moment)?.finding);
  return {
    volume,
    state: cloud.status === 'reserved' ? cloud.status : (cloud.attachment?.state ?? cloud.state),
    isGone: cloud.state === 'deleted' || cloud.state === 'absent',
    isWrong,
  };
}

/** With CSI no belief names a path, so it is drawn to the port that the volume last really had. */
function lastDevice(frame: Frame, node: string, { analysis }: Moment): string {
  const held = analysis.run.history.frames
    .get(frame.volume)
    ?.findLast((each) => indexOf(each) <= indexOf(frame) && each.cloud.attachment?.node === node);
  return held?.cloud.attachment?.device ?? '';
}

function cableTo(
  frame: Frame,
  { node, asow, published }: NodeFrame,
  moment: Moment,
): Pick<Cable, 'kind' | 'device'> | undefined {
  const { volume, cloud, desired } = frame;
  if (cloud.attachment?.node === node) {
    const { state, device } = cloud.attachment;
    return {
      device,
      kind: !asow && isFound('forgotten-attachment', volume, node, moment) ? 'unknown' : state,
    };
  }
  if (asow || published !== null) {
    const device = asow?.device || published || lastDevice(frame, node, moment);
    if (asow && !asow.confirmed) return { device: asow.device, kind: 'uncertain' };
    // Node status can go on listing what ASOW has already dropped.
    const isWrong = asow
      ? isFound('ghost-attachment', volume, node, moment)
      : spanAt(volume, 'node-status', moment)?.finding;
    return { device, kind: isWrong ? 'ghost' : 'lag' };
  }
  return desired.some((pod) => pod.node === node) ? { device: '', kind: 'wanted' } : undefined;
}

/** At most one cable to each node: the real one, or else the one that Kubernetes believes in, or else the one it wants. */
export function cablesOf(frame: Frame, moment: Moment): Cable[] {
  return frame.nodes.flatMap((at) => {
    const cable = cableTo(frame, at, moment);
    return cable ? [{ volume: frame.volume, node: at.node, ...cable }] : [];
  });
}
