export const VOLUME = '3f6c1b52-8d0e-4a77-9c14-5be2a90d7e31';
export const SERVER = 'a41d09c7-62f3-4b8e-8e55-0c7b3d2f19aa';
export const OTHER_SERVER = 'd7e2f480-1b95-4c06-a3d8-94f6e0c1b523';

const internal = (error) => `rpc error: code = Internal desc = ${error}`;
const volume = { volume: VOLUME };
const pair = { volume: VOLUME, node: SERVER };

/** The same for the in-tree Cinder plugin and the Cinder CSI driver. */
export const OPENSTACK_EXAMPLES = [
  ['device-found', `Successfully found attached Cinder disk "${VOLUME}".`, volume],
  [
    'mount-failed',
    `Could not find attached Cinder disk "${VOLUME}". Timeout waiting for mount paths to be created.`,
    { ...volume, error: 'device-not-found' },
  ],
  ['delete-succeeded', `Successfully deleted cinder volume ${VOLUME}`, volume],
  [
    'delete-failed',
    `Error deleting cinder volume ${VOLUME}: Cannot delete the volume "${VOLUME}", it's still attached to a node`,
    { ...volume, error: 'still-attached' },
  ],
  ['provision-failed', 'Error creating cinder volume: Authentication failed', { error: 'forbidden' }],
  ['attach-accepted', `Attach operation successful: volume "${VOLUME}" attached to node "${SERVER}".`, pair],
  [
    'device-already-assigned',
    `Attach operation is successful. volume "${VOLUME}" is already attached to node "${SERVER}".`,
    pair,
  ],
  [
    'attach-failed',
    `Attach volume "${VOLUME}" to instance "${SERVER}" failed with volume ${VOLUME} is not attached to ${SERVER}`,
    { ...pair, error: 'not-listed' },
  ],
  ['detach-accepted', `detatached volume "${VOLUME}" from instance "${SERVER}"`, pair],
  [
    'detach-failed',
    `Error detaching volume "${VOLUME}": Unable to find disk: ${VOLUME} in region one`,
    { ...volume, error: 'no-such-volume' },
  ],
  [
    'attach-failed',
    `Failed to AttachVolume: disk ${VOLUME} is attached to a different instance (${OTHER_SERVER})`,
    { ...volume, error: 'held-elsewhere', otherNode: OTHER_SERVER },
  ],
  [
    'attach-failed',
    `rpc error: code = NotFound desc = [ControllerPublishVolume] Volume ${VOLUME} not found`,
    { ...volume, error: 'no-such-volume' },
  ],
  [
    'detach-failed',
    `Failed to WaitDiskDetached: volume "${VOLUME}" failed to detach within the allotted time`,
    { ...volume, error: 'wait-timeout' },
  ],
  [
    'detach-failed',
    'rpc error: code = NotFound desc = ControllerUnpublishVolume Instance not found',
    { error: 'no-such-server' },
  ],
  ['delete-failed', 'Failed to DeleteVolume: Authentication failed', { error: 'forbidden' }],
  [
    'provision-failed',
    internal('CreateVolume failed with error Authentication failed'),
    { error: 'forbidden' },
  ],
  ['mount-failed', internal('Unable to find Device path for volume'), { error: 'device-not-found' }],
  ['attach-accepted', `Successfully attached ${VOLUME} volume to ${SERVER} compute`, pair],
  ['detach-accepted', `Successfully detached volume: ${VOLUME} from compute: ${SERVER}`, pair],
  ['attach-succeeded', `ControllerPublishVolume ${VOLUME} on ${SERVER} is successful`, pair],
  ['detach-succeeded', `ControllerUnpublishVolume ${VOLUME} on ${SERVER}`, pair],
  [
    'already-detached',
    `ControllerUnpublishVolume assuming volume ${VOLUME} is detached, because it does not exist`,
    volume,
  ],
  ['delete-succeeded', `DeleteVolume: Successfully deleted volume ${VOLUME}`, volume],
  [
    'attach-failed',
    `Volume "${VOLUME}" failed to be attached within the alloted time`,
    { ...volume, error: 'wait-timeout' },
  ],
  ['detach-failed', 'can not detach volume data, its status is reserved', { error: 'not-in-use' }],
  [
    'delete-failed',
    `cannot delete the volume "${VOLUME}", it's still attached to a node`,
    { ...volume, error: 'still-attached' },
  ],
  [
    'attach-failed',
    `Invalid volume: volume ${VOLUME} is already attached to instances: ${OTHER_SERVER} (HTTP 400)`,
    { ...volume, error: 'mapped-elsewhere', otherNode: OTHER_SERVER },
  ],
  [
    'detach-failed',
    `Instance ${SERVER} is not attached to volume ${VOLUME}`,
    { ...pair, error: 'no-such-mapping' },
  ],
  [
    'delete-failed',
    `Failed to delete volume with name or ID '${VOLUME}': Invalid volume: Volume status must be available or error`,
    { ...volume, error: 'wrong-status' },
  ],
  ['call-failed', `Instance ${SERVER} is locked (HTTP 409)`, { error: 'server-busy', state: 'locked' }],
  [
    'call-failed',
    "Maximum number of volumes allowed (10) exceeded for quota 'volumes'.",
    { state: 'over-quota' },
  ],
];
