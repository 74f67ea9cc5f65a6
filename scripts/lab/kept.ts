import type { Objections } from './compare/objections.ts';

export interface Kept {
  readonly in: NonNullable<Objections['to']>;
  readonly reason: string;
  /** What the first objection says. */
  readonly first: RegExp;
  /** By recording, how many objections there are in all. */
  readonly counts: Readonly<Record<string, number>>;
}

/** The differences from real Kubernetes that the model keeps. docs/reference/fidelity.md is written from this list. */
export const KEPT: readonly Kept[] = [
  {
    in: 'changes',
    reason:
      'The kubelet is killed within half a second of its containers. The real one had unstaged the volume and not yet removed the Pod object, and in the model it is the other way round',
    first: /pod web-0: exists=false is at|lacks volumeattachment data on node-a: exists=false/,
    counts: { '1.34/found-04': 6, '1.34/found-08': 4 },
  },
  {
    in: 'changes',
    reason:
      'The real kubelet takes 2 s to remove a pod that never started, where the model takes none. Its successor so misses a status update, and starts 10 s later',
    first: /node node-b: volumesInUse.* is at 2\.9 s in the model/,
    counts: { '1.34/generated-01': 2 },
  },
  {
    in: 'changes',
    reason:
      'A pod that names a node which does not exist yet is bound to it at once. In the model it waits for the Node',
    first: /pod new-2: node=node-added/,
    counts: { '1.34/generated-06': 1 },
  },
  {
    in: 'changes',
    reason:
      'Pod GC marks a pod Failed just before it deletes it, so its ReplicaSet replaces it some milliseconds sooner than in the model',
    first: /pod web-0-r1: exists=true came before pod web-0: exists=false/,
    counts: { '1.34/node-deleted': 1 },
  },
  {
    in: 'changes',
    reason:
      'In a rolling update of two pods, the real ReplicaSet takes the old ones for alike and removes the one with the lower UID. The model removes the one whose successor is ready',
    first: /pod db\|0: deleting=true is at/,
    counts: { '1.34/generated-21': 8 },
  },
  {
    in: 'wording',
    reason:
      'The real successor comes 1.7 s later, when the detach has begun, and so gets no Multi-Attach warning',
    first: /only Volrace has .*Multi-Attach error/,
    counts: { '1.34/found-02': 2 },
  },
  {
    in: 'wording',
    reason:
      'A restarted controller that learns of an attachment from node status has no PV for it, and logs the name "nil". Volrace writes the name',
    first: /controller \w (operation_generator|nestedpendingoperations): .* for volume "<pv>"/,
    counts: { '1.34/controller-down': 2 },
  },
];
