import type { BeliefSpan, ViewKind } from '../../judge/types.ts';
import type { EventKind } from '../../model/log/meanings.ts';
import { areDifferentNodes, type Comparable } from '../comparable.ts';
import type { Fact } from '../observations.ts';
import type { Certainty } from './types.ts';

/** What a line tells of one party's view of a volume. */
export interface BeliefUpdate {
  readonly view: ViewKind;
  readonly certainty: Certainty;
  readonly state: string;
  readonly tone: BeliefSpan['tone'];
  readonly node: string | null;
  readonly device: string | null;
  /** For where there is no room for the node, if the state alone would mislead. */
  readonly brief?: string;
  /** What must have held until then. */
  readonly before?: string;
}

type UpdateRow = readonly [
  ViewKind,
  Certainty,
  state: string,
  BeliefSpan['tone'],
  rest?: Partial<BeliefUpdate>,
];
type RowsByKind = Readonly<Partial<Record<EventKind, readonly UpdateRow[]>>>;

const WAS_ATTACHED = { before: 'attached' };
const LISTED: UpdateRow = ['node-status', 'observed', 'listed', 'firm'];
const MOUNTED: UpdateRow = ['kubelet', 'observed', 'mounted', 'firm'];
const UNMOUNTED: UpdateRow = ['kubelet', 'observed', 'unmounted', 'empty', { before: 'mounted' }];
const AWAITS_CONTROLLER: UpdateRow = ['kubelet', 'observed', 'waiting for the controller', 'changing'];
const IN_ASOW: UpdateRow = ['asow', 'observed', 'attached', 'firm'];
const DETACHING: readonly UpdateRow[] = [
  ['asow', 'inferred', 'attached', 'firm', WAS_ATTACHED],
  ['node-status', 'inferred', 'not listed', 'empty', { before: 'listed' }],
];
const DETACHED: readonly UpdateRow[] = [
  ['asow', 'observed', 'not attached', 'empty', WAS_ATTACHED],
  ['node-status', 'inferred', 'not listed', 'empty'],
];

const OF_CONTROLLER: RowsByKind = {
  'attach-succeeded': [IN_ASOW, ['node-status', 'inferred', 'listed', 'firm']],
  'believed-attached': [IN_ASOW],
  'detach-blocked': [IN_ASOW],
  'multi-attach-blocked': [['asow', 'inferred', 'attached elsewhere', 'firm', { node: null }]],
  'detach-started': DETACHING,
  'force-detach': DETACHING,
  'detach-succeeded': DETACHED,
  'sync-found-missing': DETACHED,
  'controller-started': [['asow', 'unknown', 'unknown', 'empty']],
};

const OF_ATTACHER: RowsByKind = {
  'attach-started': [['volume-attachment', 'inferred', 'requested', 'changing']],
  'attach-failed': [['volume-attachment', 'inferred', 'requested', 'changing']],
  'attach-succeeded': [['volume-attachment', 'observed', 'attached', 'firm']],
  'detach-started': [['volume-attachment', 'inferred', 'being deleted', 'changing', WAS_ATTACHED]],
  'detach-failed': [['volume-attachment', 'inferred', 'being deleted', 'changing', WAS_ATTACHED]],
  'detach-succeeded': [['volume-attachment', 'inferred', 'gone', 'empty']],
};

const OF_NODE: RowsByKind = {
  'verify-attached-started': [AWAITS_CONTROLLER],
  'verify-attached-failed': [AWAITS_CONTROLLER],
  'verify-attached-succeeded': [LISTED, ['kubelet', 'inferred', 'waiting for the device', 'changing']],
  'waiting-for-device': [['kubelet', 'observed', 'waiting for the device', 'changing']],
  'pod-prepared': [['kubelet', 'inferred', 'mounted', 'firm']],
  'pod-started': [['kubelet', 'inferred', 'mounted', 'firm']],
  'mount-failed': [['kubelet', 'observed', 'not mounted', 'changing']],
  'device-mounted': [MOUNTED],
  'mount-succeeded': [MOUNTED],
  'unmount-failed': [MOUNTED],
  'unmount-succeeded': [UNMOUNTED],
  'device-unmounted': [UNMOUNTED],
  'kubelet-stopped': [['kubelet', 'unknown', 'unknown', 'empty']],
  'node-not-ready': [['kubelet', 'unknown', 'unknown', 'empty']],
};

function ofPods({ kind, pod }: Comparable): UpdateRow[] {
  if (/^(pod-(scheduled|seen|started)|verify-attached|mount-)/.test(kind))
    return [['pods', pod === null ? 'inferred' : 'observed', pod ?? 'a pod', 'wanted', { device: null }]];
  if (/^(attach-(started|wanted|failed)|multi-attach-blocked)/.test(kind))
    return [['pods', 'inferred', 'a pod', 'wanted', { device: null }]];
  if (/^(pod-deleted|unmount-|detach-started|force-detach)/.test(kind)) {
    const certainty = kind === 'pod-deleted' ? 'observed' : 'inferred';
    return [['pods', certainty, 'no pod', 'empty', { before: pod ?? 'a pod', device: null }]];
  }
  return [];
}

/** A poll, or an error that names the holder, comes from EC2 and is observed. A success is inferred. */
function ofAws({ kind, component, error, state, node, otherNode }: Comparable): UpdateRow[] {
  const holder = { node: otherNode, device: null };
  const sent = component === 'ec2' ? 'observed' : 'inferred';
  if (error === 'VolumeInUse') {
    // EC2 gives the same error when the holder is the very instance that asked.
    if (otherNode === null)
      return [
        ['aws', 'observed', 'attached, holder unknown', 'firm', { ...holder, brief: 'holder unknown' }],
      ];
    const brief = node === null || node === otherNode ? 'attached' : 'attached elsewhere';
    return [['aws', 'observed', 'attached', 'firm', { ...holder, brief }]];
  }
  if (error === 'held-elsewhere' || error === 'mapped-elsewhere') {
    const isElsewhere = error === 'held-elsewhere' || areDifferentNodes(node, otherNode);
    const brief = isElsewhere ? 'attached elsewhere' : 'attached';
    return [['aws', 'observed', 'attached', 'firm', { ...holder, brief }]];
  }
  if (error === 'dangling') return [['aws', 'observed', 'said to be attached', 'firm', holder]];
  switch (kind) {
    case 'attachment-polled': {
      const tone = state === 'attached' ? 'firm' : state === 'detached' ? 'empty' : 'changing';
      return state === null ? [] : [['aws', 'observed', state, tone]];
    }
    case 'attach-started':
      return component === 'ec2' ? [['aws', 'observed', 'attaching', 'changing']] : [];
    case 'attach-accepted':
      return [['aws', 'observed', 'attaching', 'changing']];
    case 'detach-accepted':
      return [['aws', 'observed', 'detaching', 'changing', WAS_ATTACHED]];
    case 'attach-succeeded':
      return [['aws', 'inferred', 'attached', 'firm']];
    case 'detach-started':
    case 'force-detach':
      return [['aws', sent, 'detaching', 'changing', WAS_ATTACHED]];
    case 'detach-succeeded':
      return [['aws', 'inferred', 'detached', 'empty', WAS_ATTACHED]];
    case 'sync-found-missing':
      return [['aws', 'observed', 'not attached', 'empty']];
    case 'delete-succeeded':
      return [['aws', 'observed', 'deleted', 'empty', { node: null }]];
    default:
      return [];
  }
}

function ofController({ kind, component, error, node, otherNode }: Comparable): readonly UpdateRow[] {
  if (component === 'attacher') return OF_ATTACHER[kind] ?? [];
  if (component !== 'controller') return [];
  if (kind === 'attach-failed' && error === 'dangling')
    return [['asow', 'inferred', 'dangling', 'firm', { node: otherNode ?? node, device: null }]];
  return OF_CONTROLLER[kind] ?? [];
}

function ofNode({ kind, error, volume }: Comparable): readonly UpdateRow[] {
  if (kind === 'node-status-written' && volume !== null) return [LISTED];
  if (kind === 'verify-attached-failed' && error === 'not-in-node-status')
    return [AWAITS_CONTROLLER, ['node-status', 'observed', 'not listed', 'empty']];
  return OF_NODE[kind] ?? [];
}

function ofPv({ kind, state }: Comparable): UpdateRow[] {
  const nowhere = { node: null, device: null };
  if (kind === 'pv-phase' && state !== null)
    return [['pv', 'observed', state, state === 'Bound' ? 'firm' : 'changing', nowhere]];
  return kind === 'claim-released'
    ? [['pv', 'inferred', 'Released', 'changing', { ...nowhere, before: 'Bound' }]]
    : [];
}

function updateOf([view, certainty, state, tone, rest]: UpdateRow, subject: Comparable | Fact): BeliefUpdate {
  const node = 'node' in subject ? subject.node : null;
  const device = 'device' in subject ? subject.device : null;
  return { view, certainty, state, tone, node, device, ...rest };
}

export function updatesOfEvent(event: Comparable): BeliefUpdate[] {
  return [ofPods, ofAws, ofNode, ofPv, ofController]
    .flatMap((read) => read(event))
    .map((row) => updateOf(row, event));
}

function rowsOfFact(fact: Fact): UpdateRow[] {
  switch (fact.kind) {
    case 'pv':
      return [['pv', 'observed', fact.phase, fact.phase === 'Bound' ? 'firm' : 'changing']];
    case 'pod': {
      const state = fact.phase === 'Running' ? fact.pod : `${fact.pod} (${fact.phase})`;
      return [['pods', 'observed', state, 'wanted', { brief: `pod ${fact.phase}` }]];
    }
    case 'volumes-attached':
      return [LISTED];
    case 'volumes-in-use':
      return [['kubelet', 'observed', 'reported in use', 'firm']];
    case 'volume-attachment': {
      const state = fact.deleting ? 'being deleted' : fact.attached ? 'attached' : 'requested';
      return [['volume-attachment', 'observed', state, state === 'attached' ? 'firm' : 'changing']];
    }
    case 'mount':
      return [MOUNTED];
    case 'ec2-attachment': {
      const tone = fact.state === 'attached' ? 'firm' : fact.node ? 'changing' : 'empty';
      return [['aws', 'observed', fact.state, tone]];
    }
    case 'node':
    case 'no-plugin':
    case 'claim':
      return [];
  }
}

export function updatesOfFact(fact: Fact): BeliefUpdate[] {
  return rowsOfFact(fact).map((row) => updateOf(row, fact));
}
