import type { Trace } from '../../model/trace.ts';
import type { Frame, NodeFrame } from '../history/history.ts';
import { lengthMs, stretchesOnNodes, whenever, withoutCutOff, type Stretch } from '../history/stretches.ts';
import type { Interval } from '../types.ts';

export type GapKind = 'ghost-attachment' | 'forgotten-attachment';

/** A stretch in which ASOW and AWS differ about one volume on one node. */
export interface Gap extends Interval {
  readonly kind: GapKind;
  readonly node: string;
  readonly first: Frame;
  /** True for ordinary lag: an operation is closing it, or it is over within a second. */
  readonly harmless: boolean;
}

const SHORTEST_FINDING_MS = 1000;

function differs(kind: GapKind, frame: Frame, { node, asow }: NodeFrame): boolean {
  const attachment = frame.cloud.attachment?.node === node ? frame.cloud.attachment : null;
  if (kind === 'ghost-attachment') return asow?.confirmed === true && !attachment;
  return !asow && (attachment?.state === 'attached' || attachment?.state === 'busy');
}

/** An operation on this pair is running, or is in backoff and still wanted. */
function isBeingClosed(kind: GapKind, { slot, desired }: Frame, node: string): boolean {
  const isGhost = kind === 'ghost-attachment';
  if (slot.node !== node || slot.operation !== (isGhost ? 'detach' : 'attach')) return false;
  return slot.state === 'running' || desired.some((pod) => pod.node === node) !== isGhost;
}

function judge(kind: GapKind, whole: Stretch<Frame>, frames: readonly Frame[]): Gap[] {
  const { key: node, first, fromMs, next } = whole;
  // Stopping the controller for good does not mend an attachment that it had already forgotten.
  const outlivesController =
    kind === 'forgotten-attachment' &&
    next !== null &&
    !isBeingClosed(kind, whole.moments.at(-1) ?? first, node) &&
    frames
      .slice(frames.indexOf(next))
      .every((frame) => !frame.controllerRunning && frame.cloud.attachment?.node === node);
  // Whatever is retrying against a gap that never ends is failing for ever, and so is not closing it.
  if (next === null || outlivesController)
    return [{ kind, node, first, fromMs, untilMs: null, harmless: false }];
  const neglected = whenever(whole.moments, (frame) => !isBeingClosed(kind, frame, node))
    .map((part) => ({
      kind,
      node,
      first: part.first,
      fromMs: part.fromMs,
      untilMs: part.untilMs ?? next.atMs,
      harmless: false,
    }))
    .filter((part) => lengthMs(part) >= SHORTEST_FINDING_MS);
  return neglected.length > 0
    ? neglected
    : [{ kind, node, first, fromMs, untilMs: next.atMs, harmless: true }];
}

/** Gaps are judged only while the controller runs, since a stopped one believes nothing. */
export function gapsOf(frames: readonly Frame[], trace: Trace): Gap[] {
  return (['ghost-attachment', 'forgotten-attachment'] as const).flatMap((kind) => {
    const all = stretchesOnNodes(frames, (at, frame) => frame.controllerRunning && differs(kind, frame, at));
    return withoutCutOff(all, trace).flatMap((whole) => judge(kind, whole, frames));
  });
}
