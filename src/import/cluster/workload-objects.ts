import { listAt, textAt, valueAt } from '../read/wrappers/loose-data.ts';
import {
  annotation,
  changedMsOf,
  conditionOf,
  countAt,
  diskIn,
  hasStatus,
  isDeleted,
  namespaceOf,
} from './fields.ts';
import type {
  BudgetObject,
  DriverObject,
  OtherPodObject,
  PodObject,
  Template,
  WorkloadObject,
} from './object-types.ts';
import { labelsAt, selectorOf } from './selector.ts';
import { claimSpecOf } from './storage-objects.ts';

function templateOf(data: unknown): Template {
  const volumes = listAt(data, 'spec.volumes');
  return {
    labels: labelsAt(data, 'metadata.labels'),
    claims: volumes.flatMap((volume) => textAt(volume, 'persistentVolumeClaim.claimName') ?? []),
    ephemerals: volumes.flatMap((volume) =>
      valueAt(volume, 'ephemeral') ? (textAt(volume, 'name') ?? []) : [],
    ),
    disks: volumes.flatMap((volume) => diskIn(textAt(volume, 'awsElasticBlockStore.volumeID')) ?? []),
    graceSeconds: countAt(data, 'spec.terminationGracePeriodSeconds'),
    node: textAt(data, 'spec.nodeName'),
  };
}

export function hasVolumes({ claims, ephemerals, disks }: Template): boolean {
  return claims.length + ephemerals.length + disks.length > 0;
}

/** Other drivers have the same sidecars, so these count only beside the EBS driver's own image. */
export function driverOf(template: unknown, name: string, namespace: string): DriverObject | null {
  const images = listAt(template, 'spec.containers').flatMap((each) => textAt(each, 'image') ?? []);
  const tagOf = (pattern: RegExp) => images.flatMap((image) => pattern.exec(image)?.[1] ?? [])[0];
  const driver = tagOf(/aws-ebs-csi-driver:([^@]+)/);
  if (driver === undefined) return null;
  const attacher = tagOf(/(?:csi|external)-attacher:([^@]+)/);
  const provisioner = tagOf(/(?:csi|external)-provisioner:([^@]+)/);
  return { kind: 'Driver', name, namespace, driver, attacher, provisioner };
}

function ownerOf(data: unknown, { labels }: Template): PodObject['owner'] {
  const owners = listAt(data, 'metadata.ownerReferences');
  const owner = owners.find((each) => valueAt(each, 'controller') === true) ?? owners[0];
  const [kind, name] = [textAt(owner, 'kind'), textAt(owner, 'name')];
  if (!kind || !name) return undefined;
  const config = annotation(data, 'openshift.io/deployment-config.name');
  if (kind === 'ReplicationController') return { kind: 'Deployment', name: config ?? name };
  if (kind !== 'ReplicaSet') return { kind, name };
  const suffix = `-${labels['pod-template-hash']}`;
  return { kind: 'Deployment', name: name.endsWith(suffix) ? name.slice(0, -suffix.length) : name };
}

/** The kubelet gives these reasons until it has the volumes. Any other, such as a failed pull, comes after. */
const AWAITING_VOLUMES = ['ContainerCreating', 'PodInitializing'];

function stateOf(data: unknown): PodObject['state'] {
  const phase = textAt(data, 'status.phase');
  if (phase === undefined) return undefined;
  if (phase === 'Succeeded' || phase === 'Failed') return 'stopped';
  const states = ['initContainerStatuses', 'containerStatuses']
    .flatMap((list) => listAt(data, `status.${list}`))
    .map((status) => valueAt(status, 'state'));
  if (phase === 'Pending') {
    const waits = (state: unknown) => AWAITING_VOLUMES.includes(textAt(state, 'waiting.reason') ?? '');
    return states.every(waits) ? 'waiting' : 'running';
  }
  const haveExited = states.length > 0 && !states.some((state) => valueAt(state, 'running'));
  return haveExited && isDeleted(data) ? 'stopped' : 'running';
}

/** Most pods have no claim. Little is kept of those, so that a dump of a large cluster stays small. */
export function podOf(data: unknown, name: string): PodObject | DriverObject | OtherPodObject {
  const [template, namespace] = [templateOf(data), namespaceOf(data)];
  if (!hasVolumes(template))
    return driverOf(data, name, namespace) ?? { kind: 'OtherPod', name: '', namespace };
  return {
    kind: 'Pod',
    name,
    namespace,
    ...template,
    owner: ownerOf(data, template),
    state: stateOf(data),
    isUnready: hasStatus(conditionOf(data, 'Ready'), false),
    isDeleting: isDeleted(data),
    changedMs: changedMsOf(data),
  };
}

function hasOwnPace(spec: unknown): boolean {
  const paces = ['maxSurge', 'maxUnavailable'].map((key) => valueAt(spec, `strategy.rollingUpdate.${key}`));
  return (
    paces.some((pace) => pace !== undefined && pace !== '25%') ||
    textAt(spec, 'podManagementPolicy') === 'Parallel' ||
    textAt(spec, 'updateStrategy.type') === 'OnDelete' ||
    Boolean(countAt(spec, 'updateStrategy.rollingUpdate.partition'))
  );
}

export function workloadOf(
  kind: WorkloadObject['kind'],
  data: unknown,
  name: string,
): WorkloadObject | DriverObject {
  const [spec, namespace] = [valueAt(data, 'spec'), namespaceOf(data)];
  return (
    driverOf(valueAt(spec, 'template'), name, namespace) ?? {
      kind,
      name,
      namespace,
      replicas: countAt(spec, 'replicas') ?? 1,
      template: templateOf(valueAt(spec, 'template')),
      claimTemplates: listAt(spec, 'volumeClaimTemplates').map((claim) => ({
        name: textAt(claim, 'metadata.name') ?? '',
        ...claimSpecOf(claim),
      })),
      recreates: textAt(spec, 'strategy.type') === 'Recreate',
      hasOwnPace: hasOwnPace(spec),
      isManifest: valueAt(data, 'status.observedGeneration') === undefined,
    }
  );
}

export function budgetOf(data: unknown, name: string): BudgetObject {
  const amountAt = (path: string) => countAt(data, path) ?? /^\d+%$/.exec(textAt(data, path) ?? '')?.[0];
  return {
    kind: 'PodDisruptionBudget',
    name,
    namespace: namespaceOf(data),
    selector: selectorOf(valueAt(data, 'spec.selector')),
    maxUnavailable: amountAt('spec.maxUnavailable'),
    minAvailable: amountAt('spec.minAvailable'),
    expectedPods: countAt(data, 'status.expectedPods'),
  };
}
