import { shortDevice } from '../../scenario/text.ts';
import { podAwaitingMount } from '../findings/volume-findings.ts';
import { nodeIn, type Frame, type NodeFrame } from '../history/history.ts';
import type { BeliefSpan } from '../types.ts';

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

function podsBelief({ pods, skipped }: Frame): Belief | null {
  return together(
    pods.map(({ pod, uid, node, phase }) => {
      if (node === null) return belief('changing', `${pod}, not scheduled`, pod);
      if (phase !== 'active') return belief('wanted', `${pod} terminating on ${node}`, 'terminating');
      if (skipped.some((each) => each.uid === uid))
        return belief('changing', `${pod} on ${node}, which the controller passes over`, 'passed over');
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

function cloudBelief({ cloud: { state, attachment, status } }: Frame): Belief {
  if (!attachment) return belief(state === 'deleting' || state === 'creating' ? 'changing' : 'empty', state);
  const { node, device } = attachment;
  if (attachment.state === 'attached')
    return belief('firm', `attached to ${node} · ${shortDevice(device)}`, node);
  if (status === 'reserved') return belief('changing', `reserved for ${node}`, status);
  const preposition = { attaching: 'to', detaching: 'from', busy: 'on' }[attachment.state];
  return belief('changing', `${attachment.state} ${preposition} ${node}`, attachment.state);
}

function kubeletBelief(at: NodeFrame | undefined, usesCsi: boolean): Belief | null {
  if (!at) return null;
  const { kubelet, mount, host } = at;
  if (mount?.preparing !== undefined && host === 'kubeletRunning')
    return belief('changing', 'changing the ownership of its files', 'fsGroup');
  if (podAwaitingMount(at) !== undefined && !mount?.pods.length) {
    if (usesCsi) return belief('changing', 'trying to mount', 'mounting');
    const path = kubelet?.device ?? '';
    return path === ''
      ? belief('changing', 'empty device path', 'no path')
      : belief('changing', `waiting for ${path}`, shortDevice(path));
  }
  if (mount) {
    if (mount.disk !== mount.volume) return belief('firm', `mounted ${mount.disk} instead`, 'wrong disk');
    if (mount.isStale) return belief('firm', 'in the mount table, with no disk', 'stale mount');
    if (at.isCutOff && host === 'kubeletRunning') return belief('firm', 'cut off, still mounted', 'mounted');
    if (host === 'kubeletStopped') return belief('firm', 'kubelet stopped, still mounted', 'mounted');
    const isForgotten = !kubelet || (!kubelet.globallyMounted && kubelet.desired.length === 0);
    return belief('firm', isForgotten ? 'mounted, unknown to the kubelet' : 'mounted', 'mounted');
  }
  if (at.device === 'held') return belief('changing', 'unmounted, but the device is still open', 'held');
  if (!kubelet?.desired.length) return null;
  const isOwnWait = at.published !== null && !kubelet.reportedInUse;
  return belief(
    'changing',
    isOwnWait ? 'has yet to see it attached' : 'waiting for the controller',
    'waiting',
  );
}

function pvBelief({ claim, phase, pvTerminating }: Frame): Belief {
  if (phase === 'gone') return belief('empty', 'deleted');
  if (phase === 'none')
    return claim === 'pending'
      ? belief('changing', 'none, claim Pending', 'claim Pending')
      : belief('empty', 'none');
  if (pvTerminating) return belief('changing', `${phase}, being deleted`, 'Terminating');
  if (phase !== 'Bound') return belief('changing', phase);
  return belief(
    'firm',
    claim === 'bound' ? 'Bound' : `Bound, claim ${claim === 'gone' ? 'gone' : 'terminating'}`,
    'Bound',
  );
}

/** How to read one lane from a frame. */
export interface Reader {
  readonly read: (frame: Frame) => Belief | null;
  /** True if nothing that it reads differs. Most events leave most lanes alone, and words are costly. */
  readonly isSame: (a: Frame, b: Frame) => boolean;
}

function isSameOnNodes(a: Frame, b: Frame, field: keyof NodeFrame): boolean {
  if (a.nodes === b.nodes) return true;
  for (let index = 0; index < b.nodes.length; index++) {
    const before = a.nodes[index];
    const at = b.nodes[index];
    if (before !== at && !(before && at && before[field] === at[field])) return false;
  }
  return true;
}

export const PODS: Reader = {
  read: podsBelief,
  isSame: (a, b) => a.pods === b.pods && a.skipped === b.skipped,
};
export const ASOW: Reader = {
  read: asowBelief,
  isSame: (a, b) => a.controllerRunning === b.controllerRunning && isSameOnNodes(a, b, 'asow'),
};
export const STATUS: Reader = {
  read: statusBelief,
  isSame: (a, b) => isSameOnNodes(a, b, 'published'),
};
export const VOLUME_ATTACHMENT: Reader = {
  read: volumeAttachmentBelief,
  isSame: (a, b) => isSameOnNodes(a, b, 'va'),
};
export const TRUTH: Reader = { read: cloudBelief, isSame: (a, b) => a.cloud === b.cloud };
export const PV: Reader = {
  read: pvBelief,
  isSame: (a, b) => a.claim === b.claim && a.phase === b.phase && a.pvTerminating === b.pvTerminating,
};

export function kubeletOn(node: string, usesCsi: boolean): Reader {
  return {
    read: (frame) => kubeletBelief(nodeIn(frame, node), usesCsi),
    isSame: (a, b) => a.nodes === b.nodes || nodeIn(a, node) === nodeIn(b, node),
  };
}

export const NO_ENTRY = belief('empty', 'no entry: believes it is detached', 'no entry');
