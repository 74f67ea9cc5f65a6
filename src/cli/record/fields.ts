import { isRecord, listAt, textAt } from '../../import/read/wrappers/loose-data.ts';

/** What is kept of a value: all of it, what a function gives, or the named fields of it or of each of its items. */
type Shape = true | ((value: unknown) => unknown) | { readonly [field: string]: Shape };

function picked(value: unknown, shape: Shape): unknown {
  if (shape === true) return value;
  if (typeof shape === 'function') return shape(value);
  if (Array.isArray(value)) return value.map((item) => picked(item, shape));
  if (!isRecord(value)) return undefined;
  const present = Object.entries(shape).filter(([field]) => value[field] != null);
  return Object.fromEntries(present.map(([field, inner]) => [field, picked(value[field], inner)]));
}

function fields(names: string): Record<string, Shape> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, true]));
}

const STORAGE_IMAGE =
  /(?:^|\/)((?:aws-ebs-csi-driver|(?:csi|external)-(?:attacher|provisioner|resizer)):[\w.-]+)(?:@|$)/;
/** The events of other objects can quote a probe's output, a hook's command or a whole container with its environment. */
const SAFE_EVENT_KIND = /^(?:Node|NodeClaim|PersistentVolume|PersistentVolumeClaim|VolumeAttachment)$/;
const SAFE_EVENT_REASON =
  /Volume|Mount|Schedul|Evict|FileSystemResize|^(?:Started|Killing|Preempted|Nominated|NodeNotReady|NodeShutdown|NotTriggerScaleUp|TriggeredScaleUp|ScalingReplicaSet|SuccessfulCreate|SuccessfulDelete)$/;

const METADATA = {
  ...fields(`name namespace uid labels finalizers creationTimestamp deletionTimestamp
    deletionGracePeriodSeconds`),
  ownerReferences: fields('apiVersion kind name uid controller'),
  annotations: fields(`pv.kubernetes.io/migrated-to pv.kubernetes.io/provisioned-by
    volume.kubernetes.io/selected-node volume.kubernetes.io/storage-provisioner
    volume.beta.kubernetes.io/storage-provisioner volumes.kubernetes.io/controller-managed-attach-detach
    csi.alpha.kubernetes.io/node-id csi.volume.kubernetes.io/nodeid storage.alpha.kubernetes.io/migrated-plugins
    storageclass.kubernetes.io/is-default-class volume.beta.kubernetes.io/storage-class
    openshift.io/deployment-config.name karpenter.sh/do-not-disrupt`),
};
/** Without the times of heartbeats and probes, so that those change nothing. */
const CONDITIONS = fields('type status reason message lastTransitionTime');
const CLAIM_SPEC = fields('accessModes resources storageClassName volumeMode volumeName');
const CLAIM_TEMPLATE = { metadata: fields('name'), spec: CLAIM_SPEC };
/** Without its reference to a Secret. */
const IN_TREE_CINDER = fields('volumeID fsType');
const POD_VOLUME = {
  ...fields('name persistentVolumeClaim awsElasticBlockStore'),
  cinder: IN_TREE_CINDER,
  ephemeral: { volumeClaimTemplate: CLAIM_TEMPLATE },
};

/** Without its registry, whose address can hold an account's number. */
function storageImage(image: unknown): string | undefined {
  return typeof image === 'string' ? STORAGE_IMAGE.exec(image)?.[1] : undefined;
}

function isDisk(volume: unknown): boolean {
  return (
    isRecord(volume) &&
    Boolean(volume.persistentVolumeClaim ?? volume.awsElasticBlockStore ?? volume.cinder ?? volume.ephemeral)
  );
}

const POD_SPEC: Shape = {
  ...fields('nodeName nodeSelector terminationGracePeriodSeconds tolerations affinity'),
  securityContext: fields('fsGroup fsGroupChangePolicy'),
  containers: { name: true, image: storageImage },
  volumes: (volumes) => (Array.isArray(volumes) ? picked(volumes.filter(isDisk), POD_VOLUME) : undefined),
};
/** Without the messages, which can hold the end of the container's log. */
const CONTAINER_STATUS = {
  ...fields('name ready restartCount'),
  state: {
    waiting: fields('reason'),
    running: fields('startedAt'),
    terminated: fields('reason exitCode startedAt finishedAt'),
  },
};
/** Without the attributes and the references to Secrets, which any driver may fill as it likes. */
const PV_SPEC = {
  ...fields(`accessModes capacity storageClassName volumeMode persistentVolumeReclaimPolicy nodeAffinity
    awsElasticBlockStore`),
  cinder: IN_TREE_CINDER,
  csi: fields('driver volumeHandle fsType'),
  claimRef: fields('kind namespace name uid'),
};
const WORKLOAD = {
  spec: {
    ...fields('replicas selector strategy updateStrategy podManagementPolicy'),
    template: { metadata: fields('labels'), spec: POD_SPEC },
    volumeClaimTemplates: CLAIM_TEMPLATE,
  },
  status: fields('observedGeneration replicas readyReplicas updatedReplicas availableReplicas'),
};

/** All that can reach the file. A field that is not named here is dropped, whatever a later release adds. */
const SHAPES = {
  Pod: {
    spec: POD_SPEC,
    status: {
      ...fields('phase reason message startTime'),
      conditions: CONDITIONS,
      containerStatuses: CONTAINER_STATUS,
      initContainerStatuses: CONTAINER_STATUS,
    },
  },
  PersistentVolumeClaim: {
    spec: CLAIM_SPEC,
    status: {
      ...fields('phase capacity allocatedResources allocatedResourceStatuses'),
      conditions: CONDITIONS,
    },
  },
  PersistentVolume: { spec: PV_SPEC, status: fields('phase reason message lastPhaseTransitionTime') },
  Node: {
    spec: fields('providerID unschedulable taints'),
    status: {
      ...fields('volumesAttached volumesInUse'),
      conditions: CONDITIONS,
      allocatable: fields('attachable-volumes-aws-ebs'),
      nodeInfo: fields('kubeletVersion'),
    },
  },
  VolumeAttachment: {
    spec: {
      ...fields('attacher nodeName'),
      source: { persistentVolumeName: true, inlineVolumeSpec: PV_SPEC },
    },
    status: { ...fields('attached attachError detachError'), attachmentMetadata: fields('devicePath') },
  },
  CSINode: { spec: { drivers: fields('name nodeID topologyKeys allocatable') } },
  Event: {
    ...fields(
      'type reason message count firstTimestamp lastTimestamp eventTime series source reportingComponent',
    ),
    metadata: fields('name namespace uid creationTimestamp'),
    involvedObject: fields('kind namespace name uid'),
  },
  Deployment: WORKLOAD,
  ReplicaSet: WORKLOAD,
  StatefulSet: WORKLOAD,
  PodDisruptionBudget: {
    spec: fields('minAvailable maxUnavailable selector'),
    status: fields('currentHealthy desiredHealthy disruptionsAllowed expectedPods'),
  },
  StorageClass: {
    ...fields('provisioner reclaimPolicy volumeBindingMode allowVolumeExpansion allowedTopologies'),
    parameters: fields('type'),
  },
} satisfies Record<string, Record<string, Shape>>;

export type RecordedKind = keyof typeof SHAPES;

function isRecorded(kind: string): kind is RecordedKind {
  return Object.hasOwn(SHAPES, kind);
}

function matters(kind: RecordedKind, object: unknown): boolean {
  if (kind === 'Event')
    return (
      SAFE_EVENT_KIND.test(textAt(object, 'involvedObject.kind') ?? '') ||
      SAFE_EVENT_REASON.test(textAt(object, 'reason') ?? '')
    );
  // Every Deployment and StatefulSet is kept, since a webhook can give their pods disks that no template shows.
  if (kind !== 'Pod' && kind !== 'ReplicaSet') return true;
  const spec = kind === 'Pod' ? 'spec' : 'spec.template.spec';
  return (
    listAt(object, `${spec}.volumes`).some(isDisk) ||
    listAt(object, `${spec}.containers`).some((container) => storageImage(textAt(container, 'image'))) ||
    (textAt(object, 'metadata.name') ?? '').includes('ebs-csi')
  );
}

/** What is recorded of an API object. Undefined if it has no bearing on volumes. */
export function recordedPart(object: unknown): unknown {
  const kind = textAt(object, 'kind') ?? '';
  if (!isRecorded(kind) || !matters(kind, object)) return undefined;
  return picked(object, { apiVersion: true, kind: true, metadata: METADATA, ...SHAPES[kind] });
}
