import * as v from 'valibot';
import { DEFAULTS, name, volumeFields } from '../schema-values.ts';
import { action, CSI_ONLY, force } from './record.ts';

const OBJECT_WORDS = { 'volume-attachment': 'VolumeAttachment', pv: 'PV', claim: 'claim', node: 'Node' };

function finalized({
  object,
  volume,
  node,
}: {
  object: keyof typeof OBJECT_WORDS;
  volume?: string;
  node?: string;
}): string {
  if (object === 'node') return `the Node ${node}`;
  return `the ${OBJECT_WORDS[object]} of ${volume}${object === 'volume-attachment' ? ` on ${node}` : ''}`;
}

function attachByHand(cloud: string) {
  return action({
    menu: ['Volumes', 'Attach by hand', `in ${cloud}`],
    fields: { volume: name, node: name },
    effect: ({ volume, node }) => ['cloud', [], { type: 'ATTACH', volume, node }],
    words: ({ volume }) => [
      `attach ${volume} by hand`,
      `You attach ${volume} in ${cloud}, behind Kubernetes' back.`,
    ],
    intervention: ({ volume }) => `volume ${volume} is attached by hand`,
  });
}

interface Detach {
  readonly volume: string;
  readonly force?: boolean;
}

function detachByHand(cloud: string) {
  return {
    menu: ['Volumes', 'Detach by hand', `in ${cloud}`],
    effect: ({ volume, force: isForced = false }: Detach) =>
      ['cloud', [], { type: 'DETACH', volume, force: isForced }] as const,
    words: ({ volume }: Detach) =>
      [`detach ${volume} by hand`, `You detach ${volume} in ${cloud}, behind Kubernetes' back.`] as const,
    intervention: ({ volume, force: isForced }: Detach) =>
      `volume ${volume} is ${isForced ? 'force-' : ''}detached by hand`,
  } as const;
}

function deleteByHand(cloud: string) {
  return action({
    menu: ['Volumes', 'Delete disk by hand', `in ${cloud}`],
    fields: { volume: name },
    effect: ({ volume }) => ['cloud', [], { type: 'DELETE', volume }],
    words: ({ volume }) => [
      `delete disk ${volume}`,
      `You delete the disk of ${volume} in ${cloud}, behind Kubernetes' back.`,
    ],
    intervention: ({ volume }) => `the disk of ${volume} is deleted by hand`,
  });
}

export const VOLUME_ACTIONS = {
  'create-claim': action({
    menu: ['Volumes', 'Create claim', 'a new disk'],
    fields: {
      volume: name,
      bindingMode: v.optional(v.picklist(['WaitForFirstConsumer', 'Immediate']), DEFAULTS.bindingMode),
      ...volumeFields,
    },
    effect: ({ volume }) => ['apiServer.claim', [volume], { type: 'CREATE' }],
    words: ({ volume, bindingMode }, { behavior }) => [
      `create claim ${volume}`,
      `You create the claim ${volume}. Its disk is to be made ${bindingMode === 'Immediate' || !behavior.delaysBinding ? 'at once, whatever pod may use it' : 'once the scheduler has picked a node for a pod that uses it'}.`,
    ],
  }),
  'delete-claim': action({
    menu: ['Volumes', 'Delete claim'],
    fields: { volume: name },
    effect: ({ volume }) => ['apiServer.claim', [volume], { type: 'DELETE_CLAIM' }],
    words: ({ volume }) => [
      `delete claim ${volume}`,
      `You delete the claim on ${volume}. Once it is gone, the PV controller applies the reclaim policy.`,
    ],
  }),
  'delete-pv': action({
    menu: ['Volumes', 'Delete PV'],
    fields: { volume: name },
    effect: ({ volume }) => ['apiServer.claim', [volume], { type: 'DELETE_PV' }],
    words: ({ volume }) => [
      `delete PV ${volume}`,
      `You delete the PersistentVolume object of ${volume}. That does not delete the disk.`,
    ],
    intervention: ({ volume }) => `the PV of ${volume} is deleted`,
  }),
  'aws-attach': attachByHand('AWS'),
  'aws-detach': action({ ...detachByHand('AWS'), fields: { volume: name, force } }),
  'aws-delete': deleteByHand('AWS'),
  'openstack-attach': attachByHand('OpenStack'),
  'openstack-detach': action({ ...detachByHand('OpenStack'), fields: { volume: name } }),
  'openstack-delete': deleteByHand('OpenStack'),
  'delete-volume-attachment': action({
    menu: ['Volumes', 'Delete VolumeAttachment', CSI_ONLY],
    fields: { volume: name, node: name },
    effect: ({ volume, node }) => ['apiServer.volumeAttachment', [volume, node], { type: 'DELETE' }],
    words: ({ volume }) => [
      `delete VA of ${volume}`,
      `You delete the VolumeAttachment of ${volume}. The attacher detaches it, whatever the controller believes.`,
    ],
    intervention: ({ volume }) => `the VolumeAttachment of ${volume} is deleted`,
  }),
  'remove-finalizer': action({
    menu: ['Volumes', 'Remove finalizers'],
    fields: {
      object: v.picklist(['volume-attachment', 'pv', 'claim', 'node']),
      volume: v.optional(name),
      node: v.optional(name),
    },
    effect({ object, volume = '', node = '' }) {
      if (object === 'node') return ['apiServer.nodeObject', [node], { type: 'STRIP_FINALIZERS' }] as const;
      if (object === 'volume-attachment')
        return ['apiServer.volumeAttachment', [volume, node], { type: 'STRIP_FINALIZERS' }] as const;
      return [
        'apiServer.claim',
        [volume],
        { type: object === 'pv' ? 'STRIP_PV_FINALIZERS' : 'REMOVE_CLAIM_FINALIZER' },
      ] as const;
    },
    words: (subject) => [
      `strip ${subject.object === 'volume-attachment' ? 'VA' : OBJECT_WORDS[subject.object]} finalizers`,
      `You remove the finalizers of ${finalized(subject)}. The work that they stood for is no longer waited for.`,
    ],
    intervention: (subject) => `the finalizers of ${finalized(subject)} are removed`,
  }),
};
