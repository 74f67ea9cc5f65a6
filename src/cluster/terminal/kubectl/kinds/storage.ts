import { GAP } from '../../../../model/log/message.ts';
import { profileOf } from '../../../../versions/profiles.ts';
import { isOlder } from '../../../../versions/releases.ts';
import { clusterCloudOf } from '../../../clouds.ts';
import { idsOf } from '../../../identities.ts';
import type { ApiObject, Moment } from '../../../objects/object.ts';
import { userPods } from '../../../objects/pods.ts';
import { claims, persistentVolumes, storageClasses, volumeAttachments } from '../../../objects/storage.ts';
import { ageOf, fieldRows, kindOf, labelRows, listRows, statusOf } from './kind.ts';

const STORAGE_GROUP = 'storage.k8s.io';

function attributesColumn({ run }: Moment) {
  return (
    !isOlder(profileOf(run.scenario).versions.kubernetes, '1.29') && { VOLUMEATTRIBUTESCLASS: '<unset>' }
  );
}

function finalizersOf({ metadata: { finalizers = [] } }: ApiObject): string {
  return `[${finalizers.join(' ')}]`;
}

export const CLAIMS = kindOf({
  kind: 'PersistentVolumeClaim',
  plural: 'persistentvolumeclaims',
  short: 'pvc',
  isNamespaced: true,
  list: claims,

  columns(claim, moment, isWide) {
    const { metadata, spec, status } = claim;
    const isBound = status.phase === 'Bound';
    return {
      STATUS: metadata.deletionTimestamp ? 'Terminating' : status.phase,
      VOLUME: spec.volumeName ?? '',
      CAPACITY: isBound ? GAP : spec.volumeName ? 0 : '',
      'ACCESS MODES': isBound ? 'RWO' : '',
      STORAGECLASS: spec.storageClassName,
      ...attributesColumn(moment),
      AGE: ageOf(claim, moment),
      ...(isWide && { VOLUMEMODE: spec.volumeMode }),
    };
  },

  describe(claim, moment) {
    const { metadata, spec, status } = claim;
    const isBound = status.phase === 'Bound';
    const users = userPods(moment).filter((pod) =>
      pod.spec.volumes?.some(({ name }) => name === metadata.name),
    );
    return [
      ...fieldRows({
        Name: metadata.name,
        Namespace: metadata.namespace,
        StorageClass: spec.storageClassName,
        Status: statusOf(claim, status.phase, moment),
        Volume: spec.volumeName ?? '',
      }),
      ...labelRows(claim),
      ...fieldRows({
        Finalizers: finalizersOf(claim),
        Capacity: isBound ? GAP : spec.volumeName ? 0 : '',
        'Access Modes': isBound ? 'RWO' : '',
        VolumeMode: spec.volumeMode,
      }),
      ...listRows('Used By', users.map((pod) => pod.metadata.name).toSorted()),
    ];
  },
});

export const PERSISTENT_VOLUMES = kindOf({
  kind: 'PersistentVolume',
  plural: 'persistentvolumes',
  short: 'pv',
  isNamespaced: false,
  list: persistentVolumes,

  columns: (pv, moment, isWide) => ({
    CAPACITY: GAP,
    'ACCESS MODES': 'RWO',
    'RECLAIM POLICY': pv.spec.persistentVolumeReclaimPolicy,
    STATUS: pv.metadata.deletionTimestamp ? 'Terminating' : pv.status.phase,
    CLAIM: `${pv.spec.claimRef.namespace}/${pv.spec.claimRef.name}`,
    STORAGECLASS: pv.spec.storageClassName ?? '',
    ...attributesColumn(moment),
    REASON: '',
    AGE: ageOf(pv, moment),
    ...(isWide && { VOLUMEMODE: pv.spec.volumeMode }),
  }),

  describe(pv, moment) {
    const { spec, status } = pv;
    const terms = spec.nodeAffinity.required.nodeSelectorTerms.flatMap(
      ({ matchExpressions }) => matchExpressions,
    );
    const source = spec.csi
      ? {
          Type: 'CSI (a Container Storage Interface (CSI) volume source)',
          Driver: spec.csi.driver,
          VolumeHandle: spec.csi.volumeHandle,
        }
      : {
          Type: clusterCloudOf(moment.run).objects.inTreeSource.type,
          VolumeID: idsOf(moment.run).inTreeId(spec.claimRef.name),
        };
    return [
      ...fieldRows({ Name: pv.metadata.name }),
      ...labelRows(pv),
      ...fieldRows({
        Finalizers: finalizersOf(pv),
        StorageClass: spec.storageClassName ?? '',
        Status: statusOf(pv, status.phase, moment),
        Claim: `${spec.claimRef.namespace}/${spec.claimRef.name}`,
        'Reclaim Policy': spec.persistentVolumeReclaimPolicy,
        'Access Modes': 'RWO',
        VolumeMode: spec.volumeMode,
        Capacity: GAP,
        'Node Affinity': '',
        '  Required Terms': '',
      }),
      ...terms.map(({ key, values }, place) => [`    Term ${place}:`, `${key} in [${values.join(', ')}]`]),
      ...fieldRows({ Message: status.message ?? '' }),
      ['Source:'],
      ...fieldRows({ ...source, ReadOnly: false }, 4),
    ];
  },
});

export const VOLUME_ATTACHMENTS = kindOf({
  kind: 'VolumeAttachment',
  plural: 'volumeattachments',
  group: STORAGE_GROUP,
  isNamespaced: false,
  list: volumeAttachments,
  columns: (attachment, moment) => ({
    ATTACHER: attachment.spec.attacher,
    PV: attachment.spec.source.persistentVolumeName,
    NODE: attachment.spec.nodeName,
    ATTACHED: attachment.status.attached,
    AGE: ageOf(attachment, moment),
  }),
});

export const STORAGE_CLASSES = kindOf({
  kind: 'StorageClass',
  plural: 'storageclasses',
  short: 'sc',
  group: STORAGE_GROUP,
  isNamespaced: false,
  list: storageClasses,
  columns: (own, moment) => ({
    PROVISIONER: own.provisioner,
    RECLAIMPOLICY: own.reclaimPolicy,
    VOLUMEBINDINGMODE: own.volumeBindingMode,
    ALLOWVOLUMEEXPANSION: false,
    AGE: ageOf(own, moment),
  }),
  describe: (own) =>
    fieldRows({
      Name: own.metadata.name,
      Provisioner: own.provisioner,
      ReclaimPolicy: own.reclaimPolicy,
      VolumeBindingMode: own.volumeBindingMode,
    }),
});
