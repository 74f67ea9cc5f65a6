import { ANY, before, between, since } from '../../versions/releases.ts';
import { CAUTIONS } from '../log/cautions.ts';
import { always, messagesOf, onlyRead, type Particulars } from '../log/message.ts';
import {
  CONTROLLER_LOG,
  FROM_1_7,
  FROM_NODE,
  ON_NODE,
  OPERATIONS_FILE,
  SPEC,
  STRUCTURED,
  TO_1_6,
  WITH_NAMES,
  WITH_STRUCTS,
} from '../log/phrases.ts';

const LOGGER = 'logger="persistentvolume-attach-detach-controller"';
const DETACHING = 'node="{node}" volumeName="{unique}"';
const TO_ATTACH = 'volume={VolumeToAttach:{… VolumeName:{unique} … NodeName:{node} …}}';
const ATTACHED = 'volume={AttachedVolume:{VolumeName:{unique} … NodeName:{node} …} …}';
const AS_JSON = 'volume={… "VolumeName":"{unique}" … "NodeName":"{node}" …}';
const STARTED_DETACH = 'Started DetachVolume for volume "{unique}" from node "{node}"';
const NOT_SAFE =
  'This volume is not safe to detach, but maxWaitForUnmountDuration 6m0s expired, force detaching';
const ATTACH_FAILED_EVENT = 'AttachVolume.Attach failed for volume "{pv}" : {error}';
const POSTED = { log: 'attachdetach-controller', event: ['Warning', 'FailedAttachVolume'] } as const;
const FORCED = { means: 'force-detach', file: 'reconciler', caution: CAUTIONS.forceDetach } as const;
const MISNAMED_WARNING = { severity: 'W', caution: CAUTIONS.attachFromNode } as const;

function structured<Message extends string, Structs extends string, Names extends string>(
  message: Message,
  structs: Structs,
  names: Names,
  particulars?: Particulars,
) {
  return [
    [WITH_STRUCTS, `"${message}" ${structs}`, particulars],
    [WITH_NAMES, `"${message}" ${names}`, particulars],
    [STRUCTURED, `"${message}" ${LOGGER} ${names}`, particulars],
  ] as const;
}

/** The two ways in which the Multi-Attach guard words its reason, before and with `waiting-for-detach-wording`. */
export const MULTI_ATTACH_WORDS = {
  error: {
    prefix: 'Multi-Attach error',
    logged: "exclusively attached and can't be attached to another node",
    posted: "exclusively attached to one node and can't be attached to another",
    used: 'already used by pods',
  },
  waiting: {
    prefix: 'Waiting for detach',
    logged: 'exclusively attached, waiting on detach before it can be attached to another node',
    posted: 'exclusively attached to one node, waiting on detach before it can be attached to another node',
    used: 'in use by pods',
  },
};

export const ATTACH_DETACH = messagesOf(
  'controller',
  { log: CONTROLLER_LOG, file: OPERATIONS_FILE },
  {
    panic: always('«recovered from panic» "…". (err=<nil>) Call stack:\n…', { means: 'panic' }),
    attachWanted: {
      means: 'attach-wanted',
      wordings: [
        [TO_1_6, /Attempting to start AttachVolume for volume/],
        [FROM_1_7, /Starting attacherDetacher\.AttachVolume/],
      ],
    },
    attachStarted: {
      means: 'attach-started',
      file: 'reconciler',
      wordings: [
        [TO_1_6, '«Started AttachVolume for volume» "{unique}" to node "{node}"'],
        [FROM_1_7, /attacherDetacher\.AttachVolume started/],
        [
          FROM_1_7,
          `attacherDetacher.AttachVolume started for volume ${FROM_NODE}`,
          { caution: CAUTIONS.attachFromNode },
        ],
        ...structured(
          'attacherDetacher.AttachVolume started',
          TO_ATTACH,
          'volumeName="{unique}" nodeName="{node}" scheduledPods={pods}',
        ),
      ],
    },
    attachSucceeded: {
      means: 'attach-succeeded',
      wordings: [
        [ANY, `«AttachVolume.Attach succeeded for volume» ${SPEC} from node "{node}".`],
        [FROM_1_7, `AttachVolume.Attach succeeded for volume ${FROM_NODE}`],
      ],
    },
    attachSucceededEvent: {
      ...POSTED,
      event: ['Normal', 'SuccessfulAttachVolume'],
      wordings: [[since('1.10'), 'AttachVolume.Attach succeeded for volume "{pv}"']],
    },
    attachFailed: {
      means: 'attach-failed',
      wordings: [
        [
          before('1.4'),
          '«AttachVolume.Attach failed for volume "{unique}" (spec.Name»: "{pv}") from node "{node}" with: {error}',
        ],
        [FROM_1_7, `«AttachVolume.Attach failed for volume» ${FROM_NODE}: {error}`],
        [between('1.4', '1.7'), '«Failed to attach volume "{pv}" on node "{node}" with:» {error}'],
      ],
    },
    attachFailedEvent: {
      ...POSTED,
      wordings: [
        [ANY, '{logged}', { event: ['Warning', 'FailedMount'] }],
        [FROM_1_7, ATTACH_FAILED_EVENT, { event: ['Warning', 'FailedMount'] }],
        [since('1.9'), ATTACH_FAILED_EVENT],
      ],
    },
    touched: {
      means: 'believed-attached',
      wordings: [
        [TO_1_6, /Volume "[^"]+"\/Node "(?<node>[^"]+)" is attached--touching/],
        [FROM_1_7, /Volume attached--touching/],
      ],
    },
    multiAttach: {
      means: 'multi-attach-blocked',
      caution: CAUTIONS.multiAttach,
      file: 'reconciler',
      wordings: [
        [FROM_1_7, /Multi-Attach error(?: for volume|: volume is)/],
        [since('1.33'), /Waiting for detach(?: for volume|: volume is)/],
        [
          ANY,
          `{prefix} for volume ${FROM_NODE}Volume is already exclusively attached to …`,
          MISNAMED_WARNING,
        ],
        ...structured(
          '{prefix}: volume is already {why}',
          `attachedTo=[…] ${TO_ATTACH}`,
          `attachedTo={holders} ${AS_JSON}`,
          { caution: undefined },
        ),
      ],
    },
    /** Earlier releases name no pods. */
    usedByPods: {
      file: 'reconciler',
      wordings: [
        [since('1.9'), `{prefix} for volume ${FROM_NODE}Volume is already used by pods …`, MISNAMED_WARNING],
        ...structured(
          '{prefix}: volume is {why}',
          `… ${TO_ATTACH}`,
          `pods={pods} attachedTo={holders} ${AS_JSON}`,
        ),
      ],
    },
    multiAttachEvent: always('{prefix} for volume "{pv}" Volume is already {why}', {
      ...POSTED,
      caution: CAUTIONS.multiAttach,
    }),
    detachBlocked: {
      means: 'detach-blocked',
      error: 'still-in-use',
      wordings: [
        [between('1.4', '1.7'), /Cannot trigger detach for volume/],
        [FROM_1_7, /Cannot detach volume because it is still mounted/],
      ],
    },
    detachOutOfService: {
      ...FORCED,
      error: 'out-of-service',
      wordings: [
        [since('1.24'), /DetachVolume started: node has out-of-service taint/],
        ...structured(
          'attacherDetacher.DetachVolume started: node has out-of-service taint, force detaching',
          ATTACHED,
          DETACHING,
        ),
      ],
    },
    detachForced: {
      ...FORCED,
      error: 'unmount-wait-expired',
      wordings: [
        [TO_1_6, /Started DetachVolume for volume.{1,600}maxWaitForUnmountDuration/],
        [FROM_1_7, /attacherDetacher\.DetachVolume started.{1,600}maxWaitForUnmountDuration/],
        [before('1.4'), `${STARTED_DETACH} due to maxWaitForUnmountDuration expiry.`, { caution: undefined }],
        [since('1.4'), `${STARTED_DETACH}. ${NOT_SAFE}`],
        [
          FROM_1_7,
          `attacherDetacher.DetachVolume started for volume ${ON_NODE}${NOT_SAFE}`,
          { severity: 'W' },
        ],
        ...structured(
          'attacherDetacher.DetachVolume started: this volume is not safe to detach, but maxWaitForUnmountDuration expired, force detaching',
          `duration="6m0s" ${ATTACHED}`,
          `duration="6m0s" ${DETACHING}`,
        ),
      ],
    },
    detachStarted: {
      means: 'detach-started',
      file: 'reconciler',
      wordings: [
        [TO_1_6, '«Started DetachVolume for volume» "{unique}" from node "{node}"'],
        [FROM_1_7, `«attacherDetacher.DetachVolume started» for volume ${ON_NODE}`],
        ...structured('attacherDetacher.DetachVolume started', ATTACHED, DETACHING),
      ],
    },
    safeToDetach: {
      on: 'safe-to-detach',
      means: 'safe-to-detach',
      wordings: [
        [ANY, `«Verified volume is safe to detach» for volume ${SPEC} from node "{node}".`],
        [FROM_1_7, `Verified volume is safe to detach for volume ${ON_NODE}`],
      ],
    },
    detachSucceeded: {
      means: 'detach-succeeded',
      wordings: [
        [ANY, `«DetachVolume.Detach succeeded for volume» ${SPEC} from node "{node}".`],
        [FROM_1_7, `DetachVolume.Detach succeeded for volume ${ON_NODE}`],
      ],
    },
    detachFailed: {
      means: 'detach-failed',
      wordings: [
        [ANY, /DetachVolume(?:\.Detach)? failed(?: fetching node from API server)? for volume/],
        [ANY, `DetachVolume.Detach failed for volume ${SPEC} from node "{node}" with: {error}`],
        [FROM_1_7, `DetachVolume.Detach failed for volume ${ON_NODE}: {error}`],
      ],
    },
    stillInUse: always('… «volume is still in use by node, according to Node status»', {
      means: 'detach-failed',
    }),
    bulkSyncDropped: always(
      'VerifyVolumesAreAttached.«BulkVerifyVolumes failed for node "{node}" and volume "»{pv}"',
      { means: 'sync-found-missing' },
    ),
    syncDropped: always(
      `«VerifyVolumesAreAttached determined volume» ${SPEC} is no longer attached to node "{node}", therefore it was marked as detached.`,
      { means: 'sync-found-missing' },
    ),
    syncFailed: onlyRead('describe-failed', /BulkVerifyVolumes failed for node "[^"]+" and leaving volume "/),
    statusWritten: {
      means: 'node-status-written',
      file: 'node_status_updater',
      wordings: [
        [ANY, /Updating status (?:".{0,4000}" )?for node "(?<node>[^"]+)" succeeded/],
        [before('1.4'), 'Updating status for node "{node}" succeeded. patchBytes: …'],
        [
          between('1.13', '1.27'),
          'Updating status "…" for node "{node}" succeeded. VolumesAttached: [{list}]',
        ],
      ],
    },
    /** Written once, at start-up. Each later skip of the pod is logged only at `--v=10`. */
    skipped: always(
      'Error creating spec for volume "{volume}", pod "{namespace}"/"{pod}": error performing CSI migration checks and translation for PVC "{namespace}"/"{volume}": in-tree plugin {plugin} is migrated on node {node} but driver {driver} is not installed',
      { file: 'attach_detach_controller', severity: 'E' },
    ),
    skipRead: onlyRead(
      { means: 'pod-skipped', error: 'no-csi-node' },
      /translation for PVC "[^"]+"\/"(?<claim>[^"]+)": in-tree plugin \S+ is migrated on node (?<node>[\w.-]+?) but driver/,
    ),
    started: onlyRead('controller-started', /Starting [aA]ttach [dD]etach [cC]ontroller/),
  },
);
