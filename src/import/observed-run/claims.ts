import type { BeliefSpan, ViewKind } from '../../judge/types.ts';
import type { Comparable } from '../comparable.ts';
import type { Fact } from '../observations.ts';
import type { Certainty } from './types.ts';

/** What a line tells of one party's view of a volume. */
export interface Claim {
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

type Said = readonly [ViewKind, Certainty, state: string, BeliefSpan['tone'], rest?: Partial<Claim>];

const WAS_ATTACHED = { before: 'attached' };

function ofPods({ kind, pod }: Comparable): Said[] {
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

/** An error that names the holder, or a poll, is EC2's own word. A success is only the caller's. */
function ofAws({ kind, component, cause, state, node, otherNode }: Comparable): Said[] {
  const holder = { node: otherNode, device: null };
  const sent = component === 'ec2' ? 'observed' : 'inferred';
  if (cause === 'VolumeInUse') {
    // EC2 gives the same error when the holder is the very instance that asked.
    if (otherNode === null)
      return [
        ['aws', 'observed', 'attached, holder unknown', 'firm', { ...holder, brief: 'holder unknown' }],
      ];
    const brief = node === null || node === otherNode ? 'attached' : 'attached elsewhere';
    return [['aws', 'observed', 'attached', 'firm', { ...holder, brief }]];
  }
  if (cause === 'dangling') return [['aws', 'observed', 'said to be attached', 'firm', holder]];
  switch (kind) {
    case 'attachment-polled':
      if (state === null) return [];
      return [
        [
          'aws',
          'observed',
          state,
          state === 'attached' ? 'firm' : state === 'detached' ? 'empty' : 'changing',
        ],
      ];
    case 'attach-started':
      return component === 'ec2' ? [['aws', 'observed', 'attaching', 'changing']] : [];
    case 'attach-succeeded':
      return [['aws', 'inferred', 'attached', 'firm']];
    case 'detach-started':
    case 'force-detach':
      return [['aws', sent, 'detaching', 'changing', WAS_ATTACHED]];
    case 'detach-succeeded':
      return [['aws', 'inferred', 'detached', 'empty', WAS_ATTACHED]];
    case 'sync-found-missing':
      return [['aws', 'observed', 'not attached', 'empty', { node }]];
    case 'delete-succeeded':
      return [['aws', 'observed', 'deleted', 'empty', { node: null }]];
    default:
      return [];
  }
}

function ofController({ kind, cause, node, otherNode }: Comparable): Said[] {
  if (kind === 'attach-failed' && cause === 'dangling')
    return [['asow', 'inferred', 'dangling', 'firm', { node: otherNode ?? node, device: null }]];
  switch (kind) {
    case 'attach-succeeded':
      return [
        ['asow', 'observed', 'attached', 'firm'],
        ['node-status', 'inferred', 'listed', 'firm'],
      ];
    case 'believed-attached':
    case 'detach-blocked':
      return [['asow', 'observed', 'attached', 'firm']];
    case 'multi-attach-blocked':
      return [['asow', 'inferred', 'attached elsewhere', 'firm', { node: null }]];
    case 'detach-started':
    case 'force-detach':
      return [
        ['asow', 'inferred', 'attached', 'firm', WAS_ATTACHED],
        ['node-status', 'inferred', 'not listed', 'empty', { before: 'listed' }],
      ];
    case 'detach-succeeded':
    case 'sync-found-missing':
      return [
        ['asow', 'observed', 'not attached', 'empty', WAS_ATTACHED],
        ['node-status', 'inferred', 'not listed', 'empty'],
      ];
    case 'controller-started':
      return [['asow', 'unknown', 'unknown', 'empty']];
    default:
      return [];
  }
}

function ofAttacher({ kind }: Comparable): Said[] {
  if (kind === 'attach-started' || kind === 'attach-failed')
    return [['volume-attachment', 'inferred', 'requested', 'changing']];
  if (kind === 'attach-succeeded') return [['volume-attachment', 'observed', 'attached', 'firm']];
  if (kind === 'detach-started' || kind === 'detach-failed')
    return [['volume-attachment', 'inferred', 'being deleted', 'changing', WAS_ATTACHED]];
  return kind === 'detach-succeeded' ? [['volume-attachment', 'inferred', 'gone', 'empty']] : [];
}

function ofNode({ kind, cause, volume }: Comparable): Said[] {
  const waiting: Said = ['kubelet', 'observed', 'waiting for the controller', 'changing'];
  switch (kind) {
    case 'node-status-written':
      return volume === null ? [] : [['node-status', 'observed', 'listed', 'firm']];
    case 'verify-attached-started':
      return [waiting];
    case 'verify-attached-failed':
      return cause === 'not-in-node-status'
        ? [waiting, ['node-status', 'observed', 'not listed', 'empty']]
        : [waiting];
    case 'verify-attached-succeeded':
      return [
        ['node-status', 'observed', 'listed', 'firm'],
        ['kubelet', 'inferred', 'waiting for the device', 'changing'],
      ];
    case 'waiting-for-device':
      return [['kubelet', 'observed', 'waiting for the device', 'changing']];
    case 'pod-started':
      return [['kubelet', 'inferred', 'mounted', 'firm']];
    case 'mount-failed':
      return [['kubelet', 'observed', 'not mounted', 'changing']];
    case 'device-mounted':
    case 'mount-succeeded':
    case 'unmount-failed':
      return [['kubelet', 'observed', 'mounted', 'firm']];
    case 'unmount-succeeded':
    case 'device-unmounted':
      return [['kubelet', 'observed', 'unmounted', 'empty', { before: 'mounted' }]];
    case 'kubelet-stopped':
    case 'node-not-ready':
      return [['kubelet', 'unknown', 'unknown', 'empty']];
    default:
      return [];
  }
}

function ofPv({ kind, state }: Comparable): Said[] {
  const nowhere = { node: null, device: null };
  if (kind === 'pv-phase' && state !== null)
    return [['pv', 'observed', state, state === 'Bound' ? 'firm' : 'changing', nowhere]];
  return kind === 'claim-released'
    ? [['pv', 'inferred', 'Released', 'changing', { ...nowhere, before: 'Bound' }]]
    : [];
}

function claim(
  [view, certainty, state, tone, rest]: Said,
  node: string | null,
  device: string | null,
): Claim {
  return { view, certainty, state, tone, node, device, ...rest };
}

export function claimsOfEvent(event: Comparable): Claim[] {
  const { component, node, device } = event;
  return [
    ...[ofPods, ofAws, ofNode, ofPv].flatMap((read) => read(event)),
    ...(component === 'controller' ? ofController(event) : []),
    ...(component === 'attacher' ? ofAttacher(event) : []),
  ].map((said) => claim(said, node, device));
}

function saidByFact(fact: Fact): Said[] {
  switch (fact.kind) {
    case 'pv':
      return [['pv', 'observed', fact.phase, fact.phase === 'Bound' ? 'firm' : 'changing']];
    case 'pod':
      return [
        [
          'pods',
          'observed',
          fact.phase === 'Running' ? fact.pod : `${fact.pod} (${fact.phase})`,
          'wanted',
          { brief: `pod ${fact.phase}` },
        ],
      ];
    case 'volumes-attached':
      return [['node-status', 'observed', 'listed', 'firm']];
    case 'volumes-in-use':
      return [['kubelet', 'observed', 'reported in use', 'firm']];
    case 'volume-attachment': {
      const state = fact.deleting ? 'being deleted' : fact.attached ? 'attached' : 'requested';
      return [['volume-attachment', 'observed', state, state === 'attached' ? 'firm' : 'changing']];
    }
    case 'mount':
      return [['kubelet', 'observed', 'mounted', 'firm']];
    case 'ec2-attachment':
      return [
        [
          'aws',
          'observed',
          fact.state,
          fact.state === 'attached' ? 'firm' : fact.node ? 'changing' : 'empty',
        ],
      ];
    case 'node':
      return [];
  }
}

export function claimsOfFact(fact: Fact): Claim[] {
  return saidByFact(fact).map((said) =>
    claim(said, 'node' in fact ? fact.node : null, 'device' in fact ? fact.device : null),
  );
}
