import { GAP } from '../../../../model/log/message.ts';
import { longTime } from '../../../../scenario/wall-clock.ts';
import type { Moment } from '../../../objects/object.ts';
import { userPods } from '../../../objects/pods.ts';
import { systemPods } from '../../../objects/system-pods.ts';
import {
  deployments,
  disruptionBudgets,
  replicaSets,
  statefulSets,
  type Workload,
} from '../../../objects/workloads.ts';
import { ageOf, fieldRows, kindOf, labelRows, NONE, pairsOf } from './kind.ts';

const IN_APPS = { group: 'apps', isNamespaced: true };

function selectorOf({
  spec,
}: Pick<Workload, 'metadata'> & { spec: Pick<Workload['spec'], 'selector'> }): string {
  return pairsOf(spec.selector.matchLabels).join(',');
}

function nameRows({ metadata }: Pick<Workload, 'metadata'>) {
  return fieldRows({ Name: metadata.name, Namespace: metadata.namespace });
}

function createdRows({ metadata }: Workload) {
  return fieldRows({ CreationTimestamp: longTime(metadata.creationTimestamp) });
}

function podsStatus({ metadata }: Workload, moment: Moment): string {
  const phases = [
    ...userPods(moment).filter((pod) => pod.metadata.ownerReferences?.[0]?.name === metadata.name),
    ...systemPods(moment).flatMap(({ program: { name, namespace }, object }) =>
      name === metadata.name && namespace === metadata.namespace ? object : [],
    ),
  ].map(({ status }) => (status.phase === 'Pending' ? 'Waiting' : status.phase));
  return ['Running', 'Waiting', 'Succeeded', 'Failed']
    .map((phase) => `${phases.filter((each) => each === phase).length} ${phase}`)
    .join(' / ');
}

const OF_TEMPLATE = { CONTAINERS: GAP, IMAGES: GAP };

export const DEPLOYMENTS = kindOf({
  ...IN_APPS,
  kind: 'Deployment',
  plural: 'deployments',
  short: 'deploy',
  list: deployments,

  columns: (own, moment, isWide) => ({
    READY: `${own.status.readyReplicas ?? 0}/${own.spec.replicas}`,
    'UP-TO-DATE': own.status.updatedReplicas ?? 0,
    AVAILABLE: own.status.availableReplicas ?? 0,
    AGE: ageOf(own, moment),
    ...(isWide && { ...OF_TEMPLATE, SELECTOR: selectorOf(own) }),
  }),

  describe(own, moment) {
    const { replicas, updatedReplicas = 0, availableReplicas = 0 } = own.status;
    const unavailable = Math.max(replicas, own.spec.replicas) - availableReplicas;
    const sets = replicaSets(moment)
      .filter(({ metadata }) => metadata.ownerReferences?.[0]?.name === own.metadata.name)
      .map(
        ({ metadata, spec, status }) =>
          `${metadata.name} (${status.replicas}/${spec.replicas} replicas created)`,
      );
    const isRolling = own.spec.strategy?.type === 'RollingUpdate';
    return [
      ...nameRows(own),
      ...createdRows(own),
      ...labelRows(own),
      ...fieldRows({
        Selector: selectorOf(own),
        Replicas: `${own.spec.replicas} desired | ${updatedReplicas} updated | ${replicas} total | ${availableReplicas} available | ${unavailable} unavailable`,
        StrategyType: own.spec.strategy?.type,
        MinReadySeconds: 0,
        RollingUpdateStrategy: isRolling ? '25% max unavailable, 25% max surge' : undefined,
        OldReplicaSets: sets.slice(0, -1).join(', ') || NONE,
        NewReplicaSet: sets.at(-1) ?? GAP,
      }),
    ];
  },
});

export const STATEFUL_SETS = kindOf({
  ...IN_APPS,
  kind: 'StatefulSet',
  plural: 'statefulsets',
  short: 'sts',
  list: statefulSets,
  columns: (own, moment, isWide) => ({
    READY: `${own.status.readyReplicas ?? 0}/${own.spec.replicas}`,
    AGE: ageOf(own, moment),
    ...(isWide && OF_TEMPLATE),
  }),
  describe: (own, moment) => [
    ...nameRows(own),
    ...createdRows(own),
    ...fieldRows({ Selector: selectorOf(own) }),
    ...labelRows(own),
    ...fieldRows({
      Replicas: `${own.spec.replicas} desired | ${own.status.replicas} total`,
      'Pods Status': podsStatus(own, moment),
    }),
  ],
});

export const REPLICA_SETS = kindOf({
  ...IN_APPS,
  kind: 'ReplicaSet',
  plural: 'replicasets',
  short: 'rs',
  list: replicaSets,
  columns: (own, moment, isWide) => ({
    DESIRED: own.spec.replicas,
    CURRENT: own.status.replicas,
    READY: own.status.readyReplicas ?? 0,
    AGE: ageOf(own, moment),
    ...(isWide && { ...OF_TEMPLATE, SELECTOR: `${selectorOf(own)},${GAP}` }),
  }),
  describe: (own, moment) => [
    ...nameRows(own),
    ...fieldRows({ Selector: `${selectorOf(own)},${GAP}` }),
    ...labelRows(own),
    ...fieldRows({
      'Controlled By': `Deployment/${own.metadata.ownerReferences?.[0]?.name}`,
      Replicas: `${own.status.replicas} current / ${own.spec.replicas} desired`,
      'Pods Status': podsStatus(own, moment),
    }),
  ],
});

export const DISRUPTION_BUDGETS = kindOf({
  kind: 'PodDisruptionBudget',
  plural: 'poddisruptionbudgets',
  short: 'pdb',
  group: 'policy',
  isNamespaced: true,
  list: disruptionBudgets,
  columns: (own, moment) => ({
    'MIN AVAILABLE': 'N/A',
    'MAX UNAVAILABLE': own.spec.maxUnavailable,
    'ALLOWED DISRUPTIONS': own.status.disruptionsAllowed,
    AGE: ageOf(own, moment),
  }),
  describe(own) {
    const { disruptionsAllowed, currentHealthy, desiredHealthy, expectedPods } = own.status;
    return [
      ...nameRows(own),
      ...fieldRows({ 'Max unavailable': own.spec.maxUnavailable, Selector: selectorOf(own) }),
      ['Status:'],
      ...fieldRows(
        {
          'Allowed disruptions': disruptionsAllowed,
          Current: currentHealthy,
          Desired: desiredHealthy,
          Total: expectedPods,
        },
        4,
      ),
    ];
  },
});
