import { ANY, before, since } from '../../../../versions/releases.ts';
import { CAUTIONS } from '../../../log/cautions.ts';
import { always, messagesOf, onlyRead } from '../../../log/message.ts';

// `pkg/csi/cinder` of cloud-provider-openstack. Only v1.16.0 and v1.36 were read, so 1.36 stands for "later".

const EARLY = before('1.36', 'driver');
const LATE = since('1.36', 'driver');

function thenAndNow<const Early extends string, const Late extends string>(early: Early, late: Late) {
  return {
    wordings: [
      [ANY, early],
      [LATE, late],
    ],
  } as const;
}

export const CINDER_NODE_PLUGIN = 'cinder-csi-plugin on {node}';

export const CINDER_DRIVER = messagesOf(
  'driver',
  { log: 'cinder-csi-plugin', file: 'controllerserver' },
  {
    publishFailed: onlyRead(
      'attach-failed',
      /Failed to (?:AttachVolume|WaitDiskAttached|GetAttachmentDiskPath): /,
      /desc = (?:\[ControllerPublishVolume\]|ControllerPublishVolume (?:Attach|Volume|Instance|Get|get|failed with))/,
    ),
    unpublishFailed: onlyRead(
      'detach-failed',
      /Failed to (?:DetachVolume|WaitDiskDetached): /,
      /desc = (?:\[ControllerUnpublishVolume\]|ControllerUnpublishVolume (?:Detach|Volume|Instance|Get|failed with))/,
    ),
    deleteFailed: onlyRead('delete-failed', /Failed to DeleteVolume: |desc = DeleteVolume failed with error/),
    createFailed: onlyRead(
      'provision-failed',
      /Failed to CreateVolume: |desc = CreateVolume failed (?:with error|due to exceeded quota)/,
    ),
    stageFailed: onlyRead('mount-failed', /desc = Unable to find Device path for volume/),
    grpcError: {
      ...thenAndNow('GRPC error: {error}', '[ID:…] GRPC error: {error}'),
      file: 'utils',
      severity: 'E',
    },
    stepFailed: {
      wordings: [
        [ANY, 'Failed to {step}: {error}'],
        [LATE, 'Failed to {step}: {error}', { severity: 'E' }],
      ],
    },
    attachAccepted: {
      means: 'attach-accepted',
      file: 'openstack_volumes',
      caution: CAUTIONS.onlyAccepted,
      wordings: [
        [ANY, /Successfully attached [0-9a-f-]{36} volume to/],
        [EARLY, 'Successfully attached {disk} volume to {instance} compute'],
      ],
    },
    detachAccepted: always('«Successfully detached volume: {disk} from compute:» {instance}', {
      means: 'detach-accepted',
      file: 'openstack_volumes',
      caution: CAUTIONS.onlyAccepted,
    }),
    published: {
      means: 'attach-succeeded',
      wordings: [
        [ANY, /ControllerPublishVolume [0-9a-f-]{36} on/],
        [ANY, 'ControllerPublishVolume {disk} on {instance}'],
        [LATE, 'ControllerPublishVolume {disk} on {instance} is successful'],
      ],
    },
    unpublished: {
      means: 'detach-succeeded',
      wordings: [
        [ANY, /ControllerUnpublishVolume [0-9a-f-]{36} on/],
        [ANY, 'ControllerUnpublishVolume {disk} on {instance}'],
      ],
    },
    assumedDetached: always('«ControllerUnpublishVolume assuming volume» {disk} is detached, because {why}', {
      means: 'already-detached',
    }),
    deleted: {
      means: 'delete-succeeded',
      wordings: [
        [ANY, /(?:DeleteVolume: Successfully deleted|Delete) volume [0-9a-f]{8}-[0-9a-f-]{27}/],
        [ANY, 'Delete volume {disk}'],
        [LATE, 'DeleteVolume: Successfully deleted volume {disk}'],
      ],
    },
  },
);

/** Why an unpublish takes a volume for detached, by the call that got a 404. */
export const ASSUMPTIONS = {
  'detach-lookup': always('node {instance} does not exist'),
  'detach-check': always('it does not exist'),
  'detach-poll': always('it was deleted in the meanwhile'),
} as const;

/** What a gRPC error says around the error of each step. */
export const RPC_ERRORS = {
  getVolume: thenAndNow(
    'ControllerPublishVolume get volume failed with error {error}',
    '[ControllerPublishVolume] get volume failed with error {error}',
  ),
  getInstance: thenAndNow(
    '{rpc} GetInstanceByID failed with error {error}',
    '[{rpc}] GetInstanceByID failed with error {error}',
  ),
  noVolume: thenAndNow('{rpc} Volume not found', '[{rpc}] Volume {disk} not found'),
  noServer: thenAndNow('{rpc} Instance not found', '[{rpc}] Instance {instance} not found'),
  AttachVolume: thenAndNow(
    'ControllerPublishVolume Attach Volume failed with error {error}',
    '[ControllerPublishVolume] Attach Volume failed with error {error}',
  ),
  WaitDiskAttached: thenAndNow(
    'ControllerPublishVolume failed with error {error}',
    '[ControllerPublishVolume] failed to attach volume: {error}',
  ),
  GetAttachmentDiskPath: thenAndNow(
    'ControllerPublishVolume failed with error {error}',
    '[ControllerPublishVolume] failed to get device path of attached volume: {error}',
  ),
  DetachVolume: always('ControllerUnpublishVolume Detach Volume failed with error {error}'),
  WaitDiskDetached: always('ControllerUnpublishVolume failed with error {error}'),
  DeleteVolume: always('DeleteVolume failed with error {error}'),
  /** v1.16.0 only logs this error, and goes on to create the volume. */
  getVolumesByName: { wordings: [[LATE, 'Failed to get volumes: {error}']] },
  CreateVolume: always('CreateVolume failed with error {error}'),
  noDevice: thenAndNow(
    'Unable to find Device path for volume',
    "Unable to find Device path for volume: couldn't get device path from metadata service: …",
  ),
} as const;

/** The errors of its `openstack` package. A volume's name there is that of its PV. */
export const DRIVER_ERRORS = {
  attachRefused: always('failed to attach {disk} volume to {instance} compute: {error}'),
  detachRefused: thenAndNow(
    'failed to delete volume {disk} from compute {instance} attached {error}',
    'failed to detach volume {disk} from compute {instance} : {error}',
  ),
  heldElsewhere: always('disk {disk} is attached to a different instance ({holder})'),
  attachTimeout: thenAndNow(
    'Volume "{disk}" failed to be attached within the alloted time',
    'volume "{disk}" failed to be attached within the allotted time',
  ),
  detachTimeout: thenAndNow(
    'Volume "{disk}" failed to detach within the alloted time',
    'volume "{disk}" failed to detach within the allotted time',
  ),
  noPath: always('can not get device path of volume {pv}, its status is {status} '),
  pathElsewhere: thenAndNow(
    'disk "{disk}" is attached to a different compute: "{holder}", should be detached before proceeding',
    'disk "{disk}" is not attached to compute: "{instance}"',
  ),
  cannotDetach: always('can not detach volume {pv}, its status is {status}'),
  notListed: always('disk: {pv} is not attached to compute: {instance}'),
  stillAttached: thenAndNow(
    `Cannot delete the volume "{disk}", it's still attached to a node`,
    `cannot delete the volume "{disk}", it's still attached to a node`,
  ),
} as const;

/** The errors of the driver and of the in-tree provider that are read without the words before them. */
export const CINDER_ALONE = messagesOf(
  'driver',
  {},
  {
    attach: onlyRead(
      'attach-failed',
      /[fF]ailed to attach [0-9a-f-]{36} volume to [0-9a-f-]{36} compute: |is attached to a different (?:compute|instance)|failed to be attached within the allott?ed time/,
    ),
    detach: onlyRead(
      'detach-failed',
      /[fF]ailed to de(?:tach|lete) volume [0-9a-f-]{36} from compute|can not detach volume|failed to detach within the allott?ed time/,
    ),
    delete: onlyRead('delete-failed', /[cC]annot delete (?:the volume "|volume )[0-9a-f]{8}-/),
  },
);
