import { listAt, textAt, valueAt } from '../read/wrappers/loose-data.ts';
import {
  conditionOf,
  countAt,
  diskIn,
  hasStatus,
  isEbs,
  isOutOfService,
  namespaceOf,
  timeAt,
} from './fields.ts';
import type { ClusterObject, CsiNodeObject, NodeObject } from './object-types.ts';
import { attachmentOf, claimOf, classOf, pvOf, zoneLabelOf } from './storage-objects.ts';
import { budgetOf, driverOf, podOf, workloadOf } from './workload-objects.ts';

/** Kubernetes, autoscalers and drivers put these on a node for a while. They do not say what it is for. */
const PASSING_TAINT =
  /^(?:node\.(?:cloudprovider\.)?kubernetes\.io|karpenter\.sh|ebs\.csi\.aws\.com)\/|Autoscaler$/;
/** Like a cordon, these keep every new pod off. */
const CLOSING_TAINT = /^karpenter\.sh\/disrupt|^ToBeDeletedByClusterAutoscaler$|^NodeWithImpairedVolumes$/;

function nodeOf(data: unknown, name: string): NodeObject {
  const labels = valueAt(data, 'metadata.labels');
  const kubeletVersion = textAt(data, 'status.nodeInfo.kubeletVersion');
  const isOpenShift = textAt(labels, 'node.openshift.io/os_id') !== undefined;
  const ready = conditionOf(data, 'Ready');
  const taints = listAt(data, 'spec.taints').flatMap((taint) =>
    textAt(taint, 'effect') === 'PreferNoSchedule' ? [] : (textAt(taint, 'key') ?? []),
  );
  return {
    kind: 'Node',
    name,
    namespace: '',
    zone: zoneLabelOf(data),
    instanceType: textAt(labels, 'node.kubernetes.io/instance-type', 'beta.kubernetes.io/instance-type'),
    kubeletVersion,
    platform: isOpenShift ? 'openshift' : kubeletVersion?.includes('-eks-') ? 'eks' : undefined,
    isReady: !ready || hasStatus(ready, true),
    heartbeatMs: timeAt(ready, 'lastHeartbeatTime'),
    isShutDown: taints.includes('node.cloudprovider.kubernetes.io/shutdown'),
    isCordoned: valueAt(data, 'spec.unschedulable') === true || taints.some((key) => CLOSING_TAINT.test(key)),
    isOutOfService: isOutOfService(data),
    isReserved: taints.some((key) => !PASSING_TAINT.test(key) && !CLOSING_TAINT.test(key)),
    attachLimit: countAt(data, 'status.allocatable.attachable-volumes-aws-ebs'),
    showsLists: ['nodeInfo', 'volumesAttached', 'volumesInUse'].some((key) => valueAt(data, `status.${key}`)),
    volumesAttached: listAt(data, 'status.volumesAttached').flatMap(
      (each) => diskIn(textAt(each, 'name')) ?? [],
    ),
    volumesInUse: listAt(data, 'status.volumesInUse').flatMap((each) => diskIn(each) ?? []),
  };
}

function csiNodeOf(data: unknown, name: string): CsiNodeObject {
  const driver = listAt(data, 'spec.drivers').find((each) => isEbs(textAt(each, 'name')));
  const attachLimit = countAt(driver, 'allocatable.count');
  return { kind: 'CSINode', name, namespace: '', hasDriver: driver !== undefined, attachLimit };
}

type Reader = (data: unknown, name: string) => ClusterObject | null;

/** The API server leaves `kind` out of a list's items. Then the first kind that has one of these fields is taken. */
const KINDS: readonly (readonly [kind: string, signs: readonly string[], Reader])[] = [
  ['Pod', ['spec.containers'], podOf],
  ['Node', ['status.nodeInfo', 'spec.providerID'], nodeOf],
  ['CSINode', ['spec.drivers'], csiNodeOf],
  ['VolumeAttachment', ['spec.attacher'], attachmentOf],
  ['PersistentVolume', ['spec.capacity', 'spec.persistentVolumeReclaimPolicy'], pvOf],
  ['PersistentVolumeClaim', ['spec.accessModes'], claimOf],
  ['StorageClass', ['provisioner'], classOf],
  ['PodDisruptionBudget', ['spec.maxUnavailable', 'spec.minAvailable'], budgetOf],
  [
    'StatefulSet',
    ['spec.volumeClaimTemplates', 'spec.podManagementPolicy'],
    (data, name) => workloadOf('StatefulSet', data, name),
  ],
  ['Deployment', ['spec.strategy'], (data, name) => workloadOf('Deployment', data, name)],
  ['DeploymentConfig', [], (data, name) => workloadOf('Deployment', data, name)],
  ['DaemonSet', [], (data, name) => driverOf(valueAt(data, 'spec.template'), name, namespaceOf(data))],
];

export function clusterObjectOf(data: unknown): ClusterObject | null {
  const [kind, name] = [textAt(data, 'kind'), textAt(data, 'metadata.name')];
  if (name === undefined) return null;
  const found = KINDS.find(([own, signs]) =>
    kind === undefined ? signs.some((path) => valueAt(data, path) !== undefined) : own === kind,
  );
  return found?.[2](data, name) ?? null;
}
