import { NAMESPACE } from '../../../src/cluster/identities.ts';
import { allVolumes } from '../../../src/scenario/inventory.ts';
import type { VolumeSpec } from '../../../src/scenario/types.ts';
import { DRIVER_NAME } from '../releases.ts';
import type { Cluster } from './cluster.ts';

const ZONE_LABEL = 'topology.kubernetes.io/zone';
/** CSI migration translates an in-tree PV's zone into this label. */
const DRIVER_ZONE_LABEL = `topology.${DRIVER_NAME}/zone`;
export const IN_TREE_PLUGIN = 'kubernetes.io/aws-ebs';
export const PROVISIONER_FINALIZER = 'external-provisioner.volume.kubernetes.io/finalizer';
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

export function zoneLabels({ names }: Cluster, zone: string): Readonly<Record<string, string>> {
  return { [ZONE_LABEL]: names.zones.real(zone), [DRIVER_ZONE_LABEL]: names.zones.real(zone) };
}

/** A claim that an action creates has a StorageClass of its own, under the same name. */
function sharedBy({ names, world }: Cluster, volume: string) {
  const storageClassName = world.volume(volume).bindingMode ? names.volumes.real(volume) : '';
  return { accessModes: ['ReadWriteOnce'], storageClassName };
}

/** A PV as the provisioner makes it. */
export function createPv(cluster: Cluster, volume: string, zone: string, claimUid?: string) {
  const { api, names, world, config } = cluster;
  const { reclaimPolicy, migrated } = world.volume(volume);
  const source = migrated
    ? { awsElasticBlockStore: { volumeID: names.ids.inTreeId(volume), fsType: 'ext4' } }
    : { csi: { driver: DRIVER_NAME, volumeHandle: names.ids.disk(volume), fsType: 'ext4' } };
  const inZone = { key: ZONE_LABEL, operator: 'In', values: [names.zones.real(zone)] };
  const awaitsDeletion = config.on['honor-pv-reclaim-policy'] && reclaimPolicy === 'Delete';
  return api.create('pvs', {
    metadata: {
      name: names.ids.pv(volume),
      annotations: { 'pv.kubernetes.io/provisioned-by': migrated ? IN_TREE_PLUGIN : DRIVER_NAME },
      finalizers: awaitsDeletion ? [PROVISIONER_FINALIZER] : [],
    },
    spec: {
      ...sharedBy(cluster, volume),
      capacity: { storage: '1Gi' },
      persistentVolumeReclaimPolicy: reclaimPolicy,
      claimRef: { namespace: NAMESPACE, name: names.volumes.real(volume), uid: claimUid },
      ...source,
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [inZone] }] } },
    },
  });
}

export function createClaim(cluster: Cluster, volume: string, volumeName?: string) {
  return cluster.api.create('claims', {
    metadata: { name: cluster.names.volumes.real(volume) },
    spec: { ...sharedBy(cluster, volume), volumeName, resources: { requests: { storage: '1Gi' } } },
  });
}

function createClass({ api, names }: Cluster, { name, bindingMode, reclaimPolicy, zone }: VolumeSpec) {
  const only = (own: string) => [
    { matchLabelExpressions: [{ key: ZONE_LABEL, values: [names.zones.real(own)] }] },
  ];
  return api.create('classes', {
    metadata: { name: names.volumes.real(name) },
    provisioner: DRIVER_NAME,
    volumeBindingMode: bindingMode,
    reclaimPolicy,
    allowedTopologies: zone === undefined ? [] : only(zone),
  });
}

export async function createStorage(cluster: Cluster): Promise<void> {
  const { api, scenario, config, names, world } = cluster;
  const periodMs = config.on['attach-limit-fails-pod'] && config.csi?.limitUpdatePeriodMs;
  const spec = {
    attachRequired: true,
    ...(periodMs && { nodeAllocatableUpdatePeriodSeconds: periodMs / 1000 }),
  };
  await api.create('csidrivers', { metadata: { name: DRIVER_NAME }, spec });
  for (const volume of allVolumes(scenario).filter(({ bindingMode }) => bindingMode))
    await createClass(cluster, volume);
  for (const { name } of scenario.volumes) {
    await createPv(cluster, name, world.volumeZone(name));
    await createClaim(cluster, name, names.ids.pv(name));
  }
}
