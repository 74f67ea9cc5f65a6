import type { Objections } from './compare/objections.ts';

export interface Kept {
  readonly in: NonNullable<Objections['to']>;
  readonly reason: string;
  /** What the first objection says. */
  readonly first: RegExp;
  /** By recording, how many objections there are in all. */
  readonly counts: Readonly<Record<string, number>>;
}

/** The differences from real Kubernetes that the model keeps. docs/fidelity.md is written from this list. */
export const KEPT: readonly Kept[] = [
  {
    in: 'changes',
    reason:
      'The kubelet is killed 0.4 s after its containers stop. The real one had unstaged the volume but not yet removed the Pod object, and in the model it is the other way round. The race is finer than the loops that the lab can record',
    first: /pod web-0: exists=false is at 8\.3 s in the model/,
    counts: { '1.34/found-04': 6 },
  },
  {
    in: 'changes',
    reason:
      'Pod GC marks a pod Failed just before it deletes it, so its ReplicaSet replaces it some milliseconds sooner than in the model',
    first: /pod web-0-r1: exists=true came before pod web-0: exists=false/,
    counts: { '1.34/node-deleted': 1 },
  },
  {
    in: 'wording',
    reason:
      'A restarted controller that learns of an attachment from node status has no PV for it, and logs the name "nil". Volrace writes the name',
    first: /controller \w (operation_generator|nestedpendingoperations): .* for volume "<pv>"/,
    counts: { '1.34/controller-down': 2 },
  },
];
