import { groups } from 'd3-array';
import { asOf, indexOf } from '../../judge/history/history.ts';
import type { ViewOf } from '../../model/components.ts';
import type { PodOwner } from '../../scenario/types.ts';
import { NAMESPACE } from '../identities.ts';
import { ownerOf } from '../owners.ts';
import { soFar, timestampOf, type Labels, type Metadata, type Moment } from './object.ts';
import { isReady, podViews } from './pods.ts';
import { programsOf, systemPods } from './system-pods.ts';

export interface Workload {
  readonly metadata: Metadata;
  readonly spec: {
    readonly replicas: number;
    readonly selector: { readonly matchLabels: Labels };
    readonly strategy?: { readonly type: string };
  };
  /** The API leaves out a count of 0, but for the first. */
  readonly status: {
    readonly replicas: number;
    readonly readyReplicas?: number;
    readonly availableReplicas?: number;
    readonly updatedReplicas?: number;
  };
}

type Pods = readonly ViewOf<'pod'>[];

/** No status is written while the controller is down. */
function lastControlled(moment: Moment): Moment {
  const last = soFar(moment.run.history.controller, moment).at(-1);
  return last?.view.running === false ? { ...moment, index: indexOf(last) } : moment;
}

/** A ReplicaSet no longer counts a pod that is being deleted. A StatefulSet does until it is gone. */
export function counted(pods: Pods): Pods {
  return pods.filter(({ owner, phase }) => (owner === 'statefulset' ? phase !== 'gone' : phase === 'active'));
}

function metadataOf(name: string, [first]: Pods, moment: Moment): Metadata {
  const creationTimestamp = timestampOf(moment, moment.run.history.pods.get(first?.uid ?? '')?.[0]);
  return { name, namespace: NAMESPACE, creationTimestamp, labels: { app: first?.workload ?? name } };
}

function workloadObject(name: string, all: Pods, replicas: number, moment: Moment): Workload {
  const then = lastControlled(moment);
  const pods = counted(podViews(then).filter(({ uid }) => all.some((pod) => pod.uid === uid)));
  const ready = pods.filter((pod) => isReady(pod, then)).length || undefined;
  const updated =
    pods.filter(({ isOutdated, phase }) => !isOutdated && phase === 'active').length || undefined;
  const metadata = metadataOf(name, all, moment);
  return {
    metadata,
    spec: { replicas, selector: { matchLabels: metadata.labels ?? {} } },
    status: {
      replicas: pods.length,
      readyReplicas: ready,
      availableReplicas: ready,
      updatedReplicas: updated,
    },
  };
}

function workloadsOf(kind: PodOwner, moment: Moment): Workload[] {
  const owned = podViews(moment).filter(({ owner }) => owner === kind);
  return groups(owned, ({ workload }) => workload ?? '').map(([name, pods]) =>
    workloadObject(name, pods, new Set(pods.map(({ line }) => line)).size, moment),
  );
}

export function statefulSets(moment: Moment): Workload[] {
  return [...workloadsOf('statefulset', moment), ...systemWorkloads('statefulset', moment)];
}

function systemWorkloads(kind: 'deployment' | 'statefulset', moment: Moment): Workload[] {
  const { plugin, controller } = programsOf(moment.run);
  return systemPods(moment)
    .filter(({ program }) => program !== plugin && program !== controller)
    .filter(({ program }) => (program.isStateful ? 'statefulset' : 'deployment') === kind)
    .map(({ program: { name, namespace, labels }, object: { metadata, status } }) => {
      const ready = status.containerStatuses?.every((each) => each.ready) ? 1 : undefined;
      return {
        metadata: { name, namespace, labels, creationTimestamp: metadata.creationTimestamp },
        spec: {
          replicas: 1,
          selector: { matchLabels: labels },
          ...(kind === 'deployment' && { strategy: { type: 'RollingUpdate' } }),
        },
        status: { replicas: 1, readyReplicas: ready, availableReplicas: ready, updatedReplicas: 1 },
      };
    });
}

export function deployments(moment: Moment): Workload[] {
  const own = workloadsOf('deployment', moment).map((object) => {
    const settings = moment.run.scenario.workloads.find(({ name }) => name === object.metadata.name);
    return { ...object, spec: { ...object.spec, strategy: { type: settings?.strategy ?? 'RollingUpdate' } } };
  });
  return [...own, ...systemWorkloads('deployment', moment)];
}

/** The model has no ReplicaSets, so each is taken to want the pods that it has. */
export function replicaSets(moment: Moment): Workload[] {
  const owned = podViews(moment).filter(({ owner }) => owner === 'deployment');
  return groups(owned, ({ uid }) => ownerOf(uid, moment.run)?.name ?? '').map(([name, pods]) => {
    const { metadata, spec, status } = workloadObject(name, pods, counted(pods).length, moment);
    const ownerReferences = [
      { controller: true, kind: 'Deployment', name: pods[0]?.workload ?? '' },
    ] as const;
    return {
      metadata: { ...metadata, ownerReferences },
      spec,
      status: { ...status, updatedReplicas: undefined },
    };
  });
}

export function disruptionBudgets(moment: Moment) {
  const { run, index } = moment;
  return run.scenario.workloads.flatMap(({ name, disruptionBudget: maxUnavailable }) => {
    const pods = podViews(moment).filter(({ workload }) => workload === name);
    if (maxUnavailable === undefined || pods.length === 0) return [];
    const { healthy = 0, expected = 0 } = asOf(run.history.budgets.get(name), index)?.view ?? {};
    const desiredHealthy = Math.max(0, expected - maxUnavailable);
    const disruptionsAllowed = Math.max(0, healthy - desiredHealthy);
    return {
      metadata: { ...metadataOf(name, pods, moment), labels: undefined },
      spec: { maxUnavailable, selector: { matchLabels: { app: name } } },
      status: { currentHealthy: healthy, desiredHealthy, disruptionsAllowed, expectedPods: expected },
    };
  });
}
