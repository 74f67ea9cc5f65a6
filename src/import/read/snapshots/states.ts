import {
  annotation,
  conditionOf,
  hasStatus,
  isDeleted,
  isOutOfService,
  timeAt,
} from '../../cluster/fields.ts';
import { listAt, textAt, valueAt } from '../wrappers/loose-data.ts';
import { keptError } from '../messages/errors.ts';
import {
  cinderNames,
  diskNames,
  handleNames,
  instanceIn,
  isKnownDriver,
  nodeNames,
} from '../messages/names.ts';
import { withNames, type Names, type SnapshotContent } from '../mention.ts';

// What each kind of API object shows.

/** The phase of a pod whose init containers have begun, so that it has its volumes. */
export const INITIALIZING = 'Initializing';

function namespaced(data: unknown, name: string | undefined): string | undefined {
  const namespace = textAt(data, 'namespace', 'metadata.namespace');
  return name && namespace ? `${namespace}/${name}` : name;
}

export function node(data: unknown, subject: Names): SnapshotContent[] {
  const status = valueAt(data, 'status') ?? data;
  const instance = instanceIn(textAt(data, 'spec.providerID', 'spec.externalID'));
  const names = { instance, ...nodeNames(textAt(data, 'metadata.name') ?? subject.node) };
  const ready = conditionOf(data, 'Ready');
  const outOfService = isOutOfService(data);
  const listed: SnapshotContent[] = [
    ...listAt(status, 'volumesAttached').map((entry) => ({
      names: { ...names, ...diskNames(textAt(entry, 'name')) },
      body: { kind: 'volumes-attached', device: textAt(entry, 'devicePath') ?? null } as const,
    })),
    ...listAt(status, 'volumesInUse').map((name) => ({
      names: { ...names, ...diskNames(typeof name === 'string' ? name : '') },
      body: { kind: 'volumes-in-use' } as const,
    })),
  ];
  const isReady = hasStatus(ready, true);
  return [
    {
      names,
      body: ready
        ? { kind: 'node', ready: isReady, outOfService, heardAtMs: timeAt(ready, 'lastHeartbeatTime') }
        : null,
    },
    ...listed.filter((shown) => shown.names.disk),
  ];
}

export function csiNode(data: unknown): SnapshotContent[] {
  const driver = listAt(data, 'spec.drivers').find((each) => isKnownDriver(textAt(each, 'name')));
  const names = { node: textAt(data, 'metadata.name'), instance: textAt(driver, 'nodeID') };
  return [{ names, body: driver ? null : { kind: 'no-plugin' } }];
}

export function volumeAttachment(data: unknown): SnapshotContent[] {
  const attacher = textAt(data, 'spec.attacher');
  if (attacher !== undefined && !isKnownDriver(attacher)) return [];
  const handle = textAt(data, 'spec.source.inlineVolumeSpec.csi.volumeHandle');
  const deleting = isDeleted(data) || valueAt(data, 'status.detachError') !== undefined;
  const said = textAt(data, `status.${deleting ? 'detach' : 'attach'}Error.message`);
  const names = {
    attachment: textAt(data, 'metadata.name'),
    pv: textAt(data, 'spec.source.persistentVolumeName'),
    instance: annotation(data, 'csi.alpha.kubernetes.io/node-id'),
    ...(handle === undefined ? diskNames(said) : handleNames(attacher, handle)),
    ...nodeNames(textAt(data, 'spec.nodeName')),
  };
  const attached = valueAt(data, 'status.attached') === true;
  // An object that was cut down to some of its fields has no UID.
  const hasFinalizer =
    listAt(data, 'metadata.finalizers').length > 0 || (textAt(data, 'metadata.uid') ? false : undefined);
  return [
    {
      names,
      body: { kind: 'volume-attachment', attached, deleting, hasFinalizer, error: null, ...keptError(said) },
    },
  ];
}

export function persistentVolume(data: unknown): SnapshotContent[] {
  const disk = {
    ...handleNames(
      textAt(data, 'spec.csi.driver'),
      textAt(data, 'spec.csi.volumeHandle', 'spec.awsElasticBlockStore.volumeID'),
    ),
    ...cinderNames(textAt(data, 'spec.cinder.volumeID')),
  };
  if (!disk.disk) return [];
  const claim = namespaced(valueAt(data, 'spec.claimRef'), textAt(data, 'spec.claimRef.name'));
  const phase = textAt(data, 'status.phase');
  const reclaimPolicy = textAt(data, 'spec.persistentVolumeReclaimPolicy') ?? null;
  const names = { ...disk, pv: textAt(data, 'metadata.name'), claim };
  return [{ names, body: phase ? { kind: 'pv', phase, reclaimPolicy, deleting: isDeleted(data) } : null }];
}

export function claim(data: unknown): SnapshotContent[] {
  const names = {
    claim: namespaced(data, textAt(data, 'metadata.name')),
    pv: textAt(data, 'spec.volumeName'),
  };
  const phase = isDeleted(data) ? 'Terminating' : (textAt(data, 'status.phase') ?? 'Bound');
  const hasNode = Boolean(annotation(data, 'volume.kubernetes.io/selected-node'));
  const resizeError = keptError(
    textAt(conditionOf(data, 'ControllerResizeError', 'NodeResizeError'), 'message'),
  );
  return [
    {
      names,
      body: phase === 'Bound' && !resizeError ? null : { kind: 'claim', phase, hasNode, resizeError },
    },
  ];
}

export function pod(data: unknown): SnapshotContent[] {
  const names = {
    pod: textAt(data, 'metadata.name'),
    podUid: textAt(data, 'metadata.uid'),
    namespace: textAt(data, 'metadata.namespace'),
  };
  const scheduled = conditionOf(data, 'PodScheduled');
  const refusal = keptError(textAt(scheduled, 'message') ?? textAt(data, 'status.reason'));
  const containers = listAt(data, 'status.containerStatuses');
  const [init] = listAt(data, 'status.initContainerStatuses');
  const reason = textAt(containers[0], 'state.waiting.reason');
  const hasBegun = init !== undefined && textAt(init, 'state.waiting.reason') !== 'PodInitializing';
  const waiting = reason === 'PodInitializing' && hasBegun ? INITIALIZING : reason;
  const hasStopped =
    isDeleted(data) && containers.length > 0 && containers.every((each) => valueAt(each, 'state.terminated'));
  const phase = isDeleted(data) ? 'Terminating' : (waiting ?? textAt(data, 'status.phase'));
  const volumes = listAt(data, 'spec.volumes').map((volume) =>
    withNames({
      claim: namespaced(data, textAt(volume, 'persistentVolumeClaim.claimName')),
      ...diskNames(textAt(volume, 'awsElasticBlockStore.volumeID')),
      ...cinderNames(textAt(volume, 'cinder.volumeID')),
    }),
  );
  const host = nodeNames(textAt(data, 'spec.nodeName'));
  return [
    {
      names: { ...names, ...host },
      body: phase
        ? { kind: 'pod', phase, refusal, hasStopped, scheduledAtMs: timeAt(scheduled, 'lastTransitionTime') }
        : null,
    },
    ...volumes
      .filter((volume) => volume.claim ?? volume.disk)
      .map((volume) => ({ names: { ...names, ...volume }, body: null })),
  ];
}
