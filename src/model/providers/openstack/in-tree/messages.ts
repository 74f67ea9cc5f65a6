import { ANY, since } from '../../../../versions/releases.ts';
import { CAUTIONS } from '../../../log/cautions.ts';
import { always, messagesOf } from '../../../log/message.ts';
import { CONTROLLER_LOG, KUBELET_LOG } from '../../../log/phrases.ts';

// `pkg/volume/cinder` and the OpenStack cloud provider, as they were in 1.3 and 1.5.

export const CINDER_PLUGIN = messagesOf(
  'controller',
  { log: CONTROLLER_LOG, file: 'attacher' },
  {
    attachAccepted: always('«Attach operation successful: volume "»{disk}" attached to node "{instance}".', {
      means: 'attach-accepted',
      caution: CAUTIONS.onlyAccepted,
    }),
    alreadyAttached: always(
      '«Attach operation is successful. volume "{disk}" is already attached» to node "{instance}".',
      { means: 'device-already-assigned' },
    ),
    attachFailed: always('«Attach volume "{disk}" to instance "{instance}" failed with» {error}', {
      means: 'attach-failed',
    }),
    /** The spelling is upstream's. */
    detachAccepted: always('«detatached volume "»{disk}" from instance "{instance}"', {
      means: 'detach-accepted',
      caution: CAUTIONS.onlyAccepted,
    }),
    alreadyDetached: always(
      'detach operation was successful. volume "{disk}" is already detached from node "{node}".',
    ),
    detachFailed: {
      means: 'detach-failed',
      severity: 'E',
      wordings: [
        [ANY, /Error detaching volume "[0-9a-f]{8}-/],
        [ANY, 'Error detaching volume "{disk}": {error}'],
      ],
    },
  },
);

export const CINDER_RECLAIM = messagesOf(
  'pv-controller',
  { log: CONTROLLER_LOG, file: 'cinder_util' },
  {
    deleted: always('«Successfully deleted cinder volume» {disk}', { means: 'delete-succeeded' }),
    failed: always('«Error deleting cinder volume» {disk}: {error}', { means: 'delete-failed' }),
    createFailed: always('«Error creating cinder volume:» {error}', { means: 'provision-failed' }),
  },
);

/** The kubelet's `WaitForAttach`. */
export const CINDER_DEVICE = messagesOf(
  'kubelet',
  { log: KUBELET_LOG, file: 'attacher' },
  {
    found: {
      means: 'device-found',
      wordings: [
        [ANY, '«Successfully found attached Cinder disk "»{disk}".'],
        [since('1.5'), 'Successfully found attached Cinder disk "{disk}" at ….'],
      ],
    },
    notFound: always(
      '«Could not find attached Cinder disk "»{disk}". Timeout waiting for mount paths to be created.',
      { means: 'mount-failed' },
    ),
    emptyPath: always('WaitForAttach failed for Cinder disk "{disk}": devicePath is empty.'),
  },
);

/** The errors that the provider makes itself. It calls a volume by its name where it has read one. */
export const PLUGIN_ERRORS = {
  noServer: always('Failed to find object'),
  /** It lists all volumes, and so never gets a 404. */
  noVolume: always('Unable to find disk: {disk} in region …'),
  heldElsewhere: always(
    'Disk "{disk}" is attached to a different compute: "{holder}", should be detached before proceeding',
  ),
  notListed: always('volume {disk} is not attached to {instance}'),
  nothingToDetach: always('Disk: … has no attachments or is not attached to compute: {instance}'),
  stillAttached: always(`Cannot delete the volume "{disk}", it's still attached to a node`),
} as const;
