import { ANY, since } from '../../versions/releases.ts';
import { CAUTIONS } from '../log/cautions.ts';
import type { EventKind } from '../log/meanings.ts';
import { always, messagesOf, onlyRead } from '../log/message.ts';
import { FROM_1_20, PROVISIONER_EVENTS, STRUCTURED } from '../log/phrases.ts';

const ATTACHER_STRUCTURED = since('4.6', 'attacher');
const PROVISIONER_STRUCTURED = since('5.0', 'provisioner');

function progress<Verb extends 'Attaching' | 'Attached' | 'Detaching' | 'Detached'>(
  verb: Verb,
  means: EventKind,
) {
  const pattern = new RegExp(`${verb} "csi-|"${verb}" .{0,80}VolumeAttachment=`);
  return {
    means,
    wordings: [
      [ANY, pattern],
      [ANY, `${verb} "{attachment}"`],
      [ATTACHER_STRUCTURED, `"${verb}" VolumeAttachment="{attachment}"`],
    ],
  } as const;
}

export const ATTACHER = messagesOf(
  'attacher',
  { log: 'csi-attacher', file: 'csi_handler' },
  {
    failed: {
      wordings: [
        [ANY, /Error processing.{0,400}failed to attach/, { means: 'attach-failed' }],
        [ANY, /Error processing.{0,400}failed to detach/, { means: 'detach-failed' }],
        [ANY, 'Error processing "{attachment}": {error}'],
        [ATTACHER_STRUCTURED, '"Error processing" VolumeAttachment="{attachment}" err="{error}"'],
      ],
    },
    detachedWithError: {
      means: 'detach-succeeded',
      caution: CAUTIONS.detachedWithError,
      wordings: [
        [ANY, /Detached "csi-\w+" with error|"Detached" .{0,200}err="/],
        [ANY, 'Detached "{attachment}" with error {error}'],
        [ATTACHER_STRUCTURED, '"Detached" VolumeAttachment="{attachment}" err="{error}"'],
      ],
    },
    attaching: progress('Attaching', 'attach-started'),
    attached: progress('Attached', 'attach-succeeded'),
    detaching: progress('Detaching', 'detach-started'),
    detached: progress('Detached', 'detach-succeeded'),
    /** `ReconcileVA`. How it was worded before the attacher's log was structured is not known. */
    mismatch: {
      severity: 'E',
      wordings: [
        [
          ATTACHER_STRUCTURED,
          '"VolumeAttachment attached status and actual state do not match. Adding back to VolumeAttachment queue for forced reprocessing" VolumeAttachment="{attachment}" volumeHandle="{disk}" attachedStatus={attached} found={found}',
        ],
      ],
    },
    pvDeleted: always('PersistentVolume "{pv}" is marked for deletion'),
    pvGone: always('persistentvolume "{pv}" not found'),
    noCsiNode: { wordings: [[since('2.0', 'attacher'), 'CSINode {node} does not contain driver {driver}']] },
  },
);

export const PROVISIONER = messagesOf(
  'provisioner',
  { log: 'csi-provisioner', file: 'controller' },
  {
    started: onlyRead('delete-started', /delete "(?<pv>[^"]+)": started/),
    failed: {
      means: 'delete-failed',
      severity: 'E',
      wordings: [
        [ANY, /delete "(?<pv>[^"]+)": volume deletion failed|"Volume deletion failed"/],
        [ANY, 'delete "{pv}": volume deletion failed: {error}'],
        [PROVISIONER_STRUCTURED, '"Volume deletion failed" err="{error}" PV="{pv}"'],
      ],
    },
    deleted: {
      means: 'delete-succeeded',
      wordings: [
        [ANY, /delete "(?<pv>[^"]+)": volume deleted|"Volume deleted"/],
        [PROVISIONER_STRUCTURED, '"Volume deleted" PV="{pv}"'],
      ],
    },
    stillAttached: {
      means: 'delete-failed',
      wordings: [
        [ANY, /persistentvolume (?<pv>[\w.-]+) is still attached to node/],
        [ANY, 'persistentvolume {pv} is still attached to node {holder}'],
      ],
    },
    failedEvent: {
      means: 'delete-failed',
      log: PROVISIONER_EVENTS,
      event: ['Warning', 'VolumeFailedDelete'],
      wordings: [
        [ANY, /(?:reason: '|reason=")VolumeFailedDelete/],
        [ANY, '{error}'],
      ],
    },
  },
);

/** The model does not resize, so these are only read. */
export const RESIZER = messagesOf(
  'resizer',
  {},
  {
    failed: onlyRead(
      'resize-failed',
      /Error expanding volume "(?<claim>[^"]+)" of plugin/,
      /resize volume "(?<pv>[^"]+)" by resizer "[^"]+" failed|(?:reason: '|reason=")VolumeResizeFailed/,
    ),
    succeeded: onlyRead(
      'resize-succeeded',
      /(?:reason: '|reason=")(?:VolumeResizeSuccessful|FileSystemResizeRequired)/,
    ),
  },
);

/** What the libraries that all the sidecars share write. */
export const SIDECAR = messagesOf(
  'attacher',
  {},
  {
    /** client-go logs a wait of under a second only at higher verbosities, where it is routine. */
    queued: onlyRead(
      'client-throttled',
      /(?:Waited for|Throttling request took) (?:\d+m)?[1-9][\d.]*s\b.{0,300}?\/(?:persistentvolumes\/(?<pv>[a-z0-9.-]+)|volumeattachments|persistentvolume)/,
      /Waited before sending request" .{0,80}delay="(?:\d+m)?[1-9][\d.]*s" reason="client-side.{0,300}?\/(?:persistentvolumes\/(?<pv>[a-z0-9.-]+)|volumeattachments|persistentvolume)/,
    ),
    disconnected: onlyRead('sidecar-disconnected', /Lost connection to CSI driver, exiting/),
  },
);

/** The errors of Kubernetes' own CSI plugin, which the controller and the kubelet wrap. */
export const CSI_ERRORS = {
  rpc: always('rpc error: code = {code} desc = {description}'),
  attachTimeout: {
    wordings: [
      [ANY, 'attachment timeout for volume {disk}'],
      [since('1.21'), 'Attach timeout for volume {disk}'],
      [STRUCTURED, 'timed out waiting for external-attacher of {driver} CSI driver to attach volume {disk}'],
    ],
  },
  /** A detach has no PV at hand from which to learn the driver's name. */
  detachTimeout: {
    wordings: [
      [ANY, '… timeout for volume {disk}'],
      [since('1.21'), 'Detach timeout for volume {disk}'],
      [STRUCTURED, 'timed out waiting for external-attacher of unknown CSI driver to detach volume {disk}'],
    ],
  },
  beingDeleted: always('volume attachment is being deleted'),
  notAttached: {
    wordings: [[STRUCTURED, 'volume {disk} is not attached for volume attachment {attachment}']],
  },
  /** The Node authorizer answers for an object that does not exist as for one that belongs to another node. */
  forbidden: always(
    `volume {disk} has GET error for volume attachment {attachment}: volumeattachments.storage.k8s.io "{attachment}" is forbidden: User "system:node:{node}" cannot get resource "volumeattachments" in API group "storage.k8s.io" at the cluster scope: no relationship found between node '{node}' and this object`,
  ),
  unstageFailed: {
    wordings: [
      [ANY, '{error}'],
      [FROM_1_20, 'kubernetes.io/csi: attacher.UnmountDevice failed: {error}'],
    ],
  },
  notRegistered: always('… driver name {driver} not found in the list of registered CSI drivers'),
} as const;
