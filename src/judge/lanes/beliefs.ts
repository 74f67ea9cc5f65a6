import type { Config } from '../../model/config.ts';
import type { FindingKind } from '../../scenario/names.ts';
import type { Frame } from '../history/history.ts';
import { overlap } from '../history/stretches.ts';
import type { BeliefLane, BeliefSpan, Finding, ViewKind } from '../types.ts';
import {
  ASOW,
  TRUTH,
  kubeletOn,
  NO_ENTRY,
  PODS,
  PV,
  STATUS,
  VOLUME_ATTACHMENT,
  type Reader,
} from './belief-readers.ts';

/** The views that each finding is about, and so is marked on. */
const MARKED_VIEWS: Readonly<Record<FindingKind, readonly ViewKind[]>> = {
  'ghost-attachment': ['asow', 'node-status', 'volume-attachment'],
  'forgotten-attachment': ['asow'],
  'stale-device-path': ['kubelet'],
  'wrong-volume-mounted': ['kubelet'],
  'detach-while-mounted': ['kubelet'],
  'attachment-stuck': ['aws'],
  'pv-failed': ['pv'],
  'volume-leaked': [],
  'pod-delayed': [],
  'pod-stuck': [],
  'pod-not-replaced': [],
  'pod-down': [],
  'pod-not-removed': [],
  'cleanup-stuck': [],
  'retry-storm': [],
  'drain-stalled': [],
  'rollout-stalled': [],
  'claim-pending': [],
  'disk-orphaned': [],
};

function markOn(marks: readonly Finding[], fromMs: number, untilMs: number | null): FindingKind | null {
  // A belief that lasts no time is not drawn, but the event that ends it must not pass for the start of the next.
  const interval = { fromMs, untilMs: untilMs === fromMs ? fromMs + 0.5 : untilMs };
  return marks.find((mark) => overlap(mark, interval))?.kind ?? null;
}

function spansOf(
  allFrames: readonly Frame[],
  { read, isSame }: Reader,
  marks: readonly Finding[],
  isCopy: boolean,
): BeliefSpan[] {
  // A mark can begin or end at any frame.
  const frames = allFrames.filter((frame, index) => {
    const before = marks.length === 0 && index > 0 ? allFrames[index - 1] : undefined;
    return !before || !isSame(before, frame);
  });
  const spans: { -readonly [Key in keyof BeliefSpan]: BeliefSpan[Key] }[] = [];
  frames.forEach((frame, index) => {
    const fromMs = frame.atMs;
    const next = frames.at(index + 1);
    const untilMs = next?.atMs ?? null;
    const endEventId = next?.event?.id;
    const finding = marks.length > 0 ? markOn(marks, fromMs, untilMs) : null;
    const now = read(frame) ?? (finding === 'forgotten-attachment' ? NO_ENTRY : null);
    if (!now) return;
    const { label, shortLabel, tone } = now;
    // A copy of a wrong belief stays wrong until it is withdrawn, which is a moment after ASOW has dropped it.
    const isLeftOver = isCopy && finding === null && frame.controllerRunning && !frame.cloud.attachment;
    const last = spans.at(-1);
    if (last?.untilMs === fromMs && last.label === label && (last.finding === finding || isLeftOver)) {
      last.untilMs = untilMs;
      last.endEventId = endEventId;
    } else {
      spans.push({
        label,
        shortLabel,
        tone,
        fromMs,
        untilMs,
        endEventId,
        finding,
        eventId: frame.event?.id ?? null,
        eventIndex: frame.event?.index,
      });
    }
  });
  return spans.filter(({ fromMs, untilMs }) => untilMs !== fromMs);
}

/** The swimlanes of one volume: a lane for each party that has a view of it. */
export function beliefLanes(
  volume: string,
  frames: readonly Frame[],
  findings: readonly Finding[],
  config: Config,
): BeliefLane[] {
  const usesCsi = config.csi !== null;
  const lane = (
    view: ViewKind,
    title: string,
    subtitle: string,
    reader: Reader,
    node?: string,
  ): BeliefLane => {
    const marks = findings.filter(
      (each) => MARKED_VIEWS[each.kind].includes(view) && (node === undefined || each.node === node),
    );
    return {
      id: JSON.stringify([volume, view, node]),
      view,
      title,
      subtitle,
      spans: spansOf(frames, reader, marks, view === 'node-status'),
    };
  };
  const last = frames.at(-1);
  const kubelets = (last?.nodes ?? [])
    .map(({ node }) => lane('kubelet', 'kubelet', node, kubeletOn(node, usesCsi), node))
    .filter(({ spans }) => spans.length > 0);
  const showsPv = [frames[0], last].some(
    (frame) => frame && (frame.claim !== 'bound' || frame.phase !== 'Bound' || frame.pvTerminating),
  );
  return [
    lane('pods', 'Pods want', 'desired state', PODS),
    lane('asow', 'Controller believes', 'actual state (ASOW)', ASOW),
    lane('node-status', 'Node status', 'volumesAttached', STATUS),
    ...(usesCsi
      ? [lane('volume-attachment', 'VolumeAttachment', 'request and status', VOLUME_ATTACHMENT)]
      : []),
    lane('aws', config.cloud.name, 'what is true', TRUTH),
    ...kubelets,
    ...(showsPv ? [lane('pv', 'PersistentVolume', 'phase', PV)] : []),
  ];
}
