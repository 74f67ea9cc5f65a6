import type { FindingKind } from '../scenario/names.ts';
import { shortDevice } from './format.ts';
import { nodeIn, type Frame, type NodeFrame } from './history.ts';
import { overlap } from './stretches.ts';
import type { BeliefLane, BeliefSpan, Finding, ViewKind } from './types.ts';
import { podAwaitingMount } from './volume-findings.ts';

type Belief = Pick<BeliefSpan, 'label' | 'shortLabel' | 'tone'>;

function belief(tone: Belief['tone'], label: string, shortLabel = label): Belief {
  return { tone, label, shortLabel };
}

/** One lane can hold several things at once, such as a volume wanted on two nodes. */
function together(beliefs: readonly Belief[]): Belief | null {
  const [first] = beliefs;
  if (!first || beliefs.length === 1) return first ?? null;
  const join = (part: 'label' | 'shortLabel') => beliefs.map((each) => each[part]).join(' + ');
  return belief(first.tone, join('label'), join('shortLabel'));
}

function podsBelief({ pods }: Frame): Belief | null {
  return together(
    pods.map(({ pod, node, phase }) => {
      if (node === null) return belief('changing', `${pod}, not scheduled`, pod);
      if (phase !== 'active') return belief('wanted', `${pod} terminating on ${node}`, 'terminating');
      return belief('wanted', `${pod} on ${node}`, pod);
    }),
  );
}

/** With CSI, neither ASOW nor node status holds a device path. */
function place(node: string, device: string): string {
  return device === '' ? node : `${node} · ${shortDevice(device)}`;
}

function volumeAttachmentBelief({ nodes }: Frame): Belief | null {
  return together(
    nodes.flatMap(({ node, va }) => {
      if (!va) return [];
      if (va.attached && !va.deleting) return [belief('firm', `attached to ${place(node, va.device)}`, node)];
      const state = va.deleting ? 'deleting' : 'requested';
      const hasError = va.deleting ? va.detachError : va.attachError;
      return [
        belief(
          'changing',
          `${state} for ${node}${hasError ? ', with an error' : ''}`,
          nodes.filter((each) => each.va).length > 1
            ? `${node} ${hasError ? 'error' : state}`
            : hasError
              ? 'error'
              : state,
        ),
      ];
    }),
  );
}

function asowBelief({ controllerRunning, nodes }: Frame): Belief | null {
  if (!controllerRunning) return belief('empty', 'controller stopped: no memory', 'stopped');
  return together(
    nodes.flatMap(({ node, asow }) => {
      if (!asow) return [];
      if (!asow.confirmed) return [belief('changing', `uncertain on ${node}`, 'uncertain')];
      return [belief('firm', `attached to ${place(node, asow.device)}`, node)];
    }),
  );
}

function statusBelief({ nodes }: Frame): Belief | null {
  return together(
    nodes.flatMap(({ node, published }) =>
      published === null
        ? []
        : [belief('firm', place(node, published), published === '' ? node : shortDevice(published))],
    ),
  );
}

function awsBelief({ aws: { state, attachment } }: Frame): Belief {
  if (!attachment) return belief(state === 'deleting' ? 'changing' : 'empty', state);
  const { node, device } = attachment;
  if (attachment.state === 'attached')
    return belief('firm', `attached to ${node} · ${shortDevice(device)}`, node);
  const preposition = { attaching: 'to', detaching: 'from', busy: 'on' }[attachment.state];
  return belief('changing', `${attachment.state} ${preposition} ${node}`, attachment.state);
}

function kubeletBelief(at: NodeFrame | undefined, usesCsi: boolean): Belief | null {
  if (!at) return null;
  const { kubelet, mount, host } = at;
  if (podAwaitingMount(at) !== undefined && !mount?.pods.length) {
    if (usesCsi) return belief('changing', 'trying to mount', 'mounting');
    const path = kubelet?.device ?? '';
    return path === ''
      ? belief('changing', 'empty device path', 'no path')
      : belief('changing', `waiting for ${path}`, shortDevice(path));
  }
  if (mount) {
    if (mount.disk !== mount.volume) return belief('firm', `mounted ${mount.disk} instead`, 'wrong disk');
    if (host === 'kubeletStopped') return belief('firm', 'kubelet stopped, still mounted', 'mounted');
    const isForgotten = !kubelet || (!kubelet.globallyMounted && kubelet.desired.length === 0);
    return belief('firm', isForgotten ? 'mounted, unknown to the kubelet' : 'mounted', 'mounted');
  }
  if (at.device === 'held') return belief('changing', 'unmounted, but the device is still open', 'held');
  return kubelet?.desired.length ? belief('changing', 'waiting for the controller', 'waiting') : null;
}

function pvBelief({ claim, phase }: Frame): Belief {
  if (phase === 'gone') return belief('empty', 'deleted');
  if (phase !== 'Bound') return belief('changing', phase);
  return belief(
    'firm',
    claim === 'bound' ? 'Bound' : `Bound, claim ${claim === 'gone' ? 'gone' : 'terminating'}`,
    'Bound',
  );
}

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
  'retry-storm': [],
};

const NO_ENTRY = belief('empty', 'no entry: believes it is detached', 'no entry');

function spansOf(
  frames: readonly Frame[],
  read: (frame: Frame) => Belief | null,
  marks: readonly Finding[],
  isCopy: boolean,
): BeliefSpan[] {
  const spans: BeliefSpan[] = [];
  for (const [index, frame] of frames.entries()) {
    const fromMs = frame.atMs;
    const untilMs = frames[index + 1]?.atMs ?? null;
    const endEventId = frames[index + 1]?.event?.id;
    const last = spans.at(-1);
    const isOpen = last?.untilMs === fromMs;
    // A belief that lasts no time is not drawn, but the event that ends it must not pass for the start of the next.
    const finding =
      marks.find((mark) => overlap(mark, { fromMs, untilMs: untilMs === fromMs ? fromMs + 0.5 : untilMs }))
        ?.kind ?? null;
    const now = read(frame) ?? (finding === 'forgotten-attachment' ? NO_ENTRY : null);
    if (!now) continue;
    // A copy of a wrong belief stays wrong until it is withdrawn, which is a moment after ASOW has dropped it.
    const isLeftOver = isCopy && finding === null && frame.controllerRunning && !frame.aws.attachment;
    if (last && isOpen && last.label === now.label && (last.finding === finding || isLeftOver))
      Object.assign(last, { untilMs, endEventId });
    else spans.push({ ...now, fromMs, untilMs, endEventId, finding, eventId: frame.event?.id ?? null });
  }
  return spans.filter(({ fromMs, untilMs }) => untilMs !== fromMs);
}

/** The swimlanes of one volume: a lane for each party that has a view of it. */
export function beliefLanes(
  volume: string,
  frames: readonly Frame[],
  findings: readonly Finding[],
  usesCsi: boolean,
): BeliefLane[] {
  const lane = (
    view: ViewKind,
    title: string,
    subtitle: string,
    read: (frame: Frame) => Belief | null,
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
      spans: spansOf(frames, read, marks, view === 'node-status'),
    };
  };
  const last = frames.at(-1);
  const kubelets = (last?.nodes ?? [])
    .map(({ node }) =>
      lane('kubelet', 'kubelet', node, (frame) => kubeletBelief(nodeIn(frame, node), usesCsi), node),
    )
    .filter(({ spans }) => spans.length > 0);
  const showsPv = last !== undefined && (last.claim !== 'bound' || last.phase !== 'Bound');
  return [
    lane('pods', 'Pods want', 'desired state', podsBelief),
    lane('asow', 'Controller believes', 'actual state (ASOW)', asowBelief),
    lane('node-status', 'Node status', 'volumesAttached', statusBelief),
    ...(usesCsi
      ? [lane('volume-attachment', 'VolumeAttachment', 'request and status', volumeAttachmentBelief)]
      : []),
    lane('aws', 'AWS', 'what is true', awsBelief),
    ...kubelets,
    ...(showsPv ? [lane('pv', 'PersistentVolume', 'phase', pvBelief)] : []),
  ];
}
