import { DRIVER_NAME, NAMESPACE } from '../../../src/cluster/identities.ts';
import type { VolumeSpec } from '../../../src/scenario/types.ts';
import type { Cluster } from './cluster.ts';

export const ZONE_LABEL = 'topology.kubernetes.io/zone';
export const PROVISIONER_FINALIZER = 'external-provisioner.volume.kubernetes.io/finalizer';

/** A PV and its claim, as the provisioner would have left them. */
async function createVolume({ api, names, world, config }: Cluster, { name, reclaimPolicy }: VolumeSpec) {
  const claim = names.volumes.real(name);
  const shared = { accessModes: ['ReadWriteOnce'], storageClassName: '' };
  const inZone = { key: ZONE_LABEL, operator: 'In', values: [names.zones.real(world.volumeZone(name))] };
  const awaitsDeletion = config.on['honor-pv-reclaim-policy'] && reclaimPolicy === 'Delete';
  await api.create('pvs', {
    metadata: {
      name: names.ids.pv(name),
      annotations: { 'pv.kubernetes.io/provisioned-by': DRIVER_NAME },
      finalizers: awaitsDeletion ? [PROVISIONER_FINALIZER] : [],
    },
    spec: {
      ...shared,
      capacity: { storage: '1Gi' },
      persistentVolumeReclaimPolicy: reclaimPolicy,
      claimRef: { namespace: NAMESPACE, name: claim },
      csi: { driver: DRIVER_NAME, volumeHandle: names.ids.disk(name), fsType: 'ext4' },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [inZone] }] } },
    },
  });
  await api.create('claims', {
    metadata: { name: claim },
    spec: { ...shared, volumeName: names.ids.pv(name), resources: { requests: { storage: '1Gi' } } },
  });
}

export async function createStorage(cluster: Cluster): Promise<void> {
  await cluster.api.create('csidrivers', { metadata: { name: DRIVER_NAME }, spec: { attachRequired: true } });
  for (const volume of cluster.scenario.volumes) await createVolume(cluster, volume);
}
