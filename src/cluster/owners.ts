import { rememberPer } from '../engine/remember.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import { changesOf, type TraceEvent } from '../model/trace.ts';
import { toWorkloads } from '../model/workloads/addresses.ts';
import { idsOf } from './identities.ts';
import { deliveriesTo } from './logs/deliveries.ts';

/** The Pod objects that an event makes. */
export function podsMadeIn(event: TraceEvent) {
  return changesOf(event, 'pod').flatMap(({ before, after }) =>
    before.phase === 'gone' && after.phase !== 'gone' ? after : [],
  );
}

/** By UID, the revision of each pod that the run makes. The pods of time 0 have revision 0. */
const revisionsOf = rememberPer(({ trace }: RunRecord) => {
  const [latest, revisions] = [new Map<string, number>(), new Map<string, number>()];
  for (const event of trace.events) {
    const [{ names, message } = {}] = deliveriesTo(toWorkloads.object, event);
    const workload = names?.[0] ?? '';
    if (message?.type === 'ROLL_OUT') latest.set(workload, (latest.get(workload) ?? 0) + 1);
    const predecessor = message?.type === 'WRITE' ? message.write.uid : '';
    for (const pod of podsMadeIn(event))
      revisions.set(
        pod.uid,
        (pod.isOutdated ? revisions.get(predecessor) : latest.get(pod.workload ?? '')) ?? 0,
      );
  }
  return revisions;
});

export interface Owner {
  readonly kind: 'StatefulSet' | 'ReplicaSet';
  readonly name: string;
}

/** The object that controls a pod. The model has no ReplicaSets, so a Deployment gets one for each rollout. */
export function ownerOf(uid: string, run: RunRecord): Owner | null {
  const { owner, workload } = run.history.pods.get(uid)?.[0]?.view ?? {};
  if (!owner || !workload) return null;
  return owner === 'statefulset'
    ? { kind: 'StatefulSet', name: workload }
    : { kind: 'ReplicaSet', name: idsOf(run).replicaSet(workload, revisionsOf(run).get(uid) ?? 0) };
}
