import { ANY, before, since } from '../../../../versions/releases.ts';
import { CAUTIONS } from '../../../log/cautions.ts';
import { always, messagesOf, onlyRead } from '../../../log/message.ts';
import { CONTROLLER_LOG, FROM_1_7, KUBELET_LOG, TO_1_6 } from '../../../log/phrases.ts';

const ALREADY_ASSIGNED = 'Got assignment call for already-assigned volume: {letters}@{disk}';
const NOT_FOUND = 'not find attached AWS Volume "{inTreeId}". Timeout waiting for mount paths to be created';
const RETRY_HANDLER = { means: 'throttled', file: 'retry_handler', severity: 'W' } as const;

export const PROVIDER = messagesOf(
  'controller',
  { log: CONTROLLER_LOG, file: 'aws' },
  {
    assigned: {
      means: 'device-assigned',
      wordings: [
        [ANY, /Assigned mount device (?<device>\w+) -> volume/],
        [ANY, 'Assigned mount device {letters} -> volume {disk}'],
      ],
    },
    released: {
      means: 'device-released',
      wordings: [
        [before('1.4'), /Releasing mount device mapping: (?<device>\w+) -> volume/],
        [since('1.4'), /Releasing in-process attachment entry: (?<device>\w+) -> volume/],
        [before('1.4'), 'Releasing mount device mapping: {letters} -> volume {disk}'],
        [since('1.4'), 'Releasing in-process attachment entry: {letters} -> volume {disk}'],
      ],
    },
    alreadyAssigned: {
      means: 'device-already-assigned',
      severity: 'W',
      wordings: [
        [ANY, /Got assignment call for already-assigned volume: (?<device>\w+)@/],
        [ANY, ALREADY_ASSIGNED],
        [since('1.17'), `${ALREADY_ASSIGNED}, volume status: …`],
      ],
    },
    waiting: {
      means: 'attachment-polled',
      wordings: [
        [ANY, /Waiting for volume (?:"[^"]+" )?state: actual=(?<state>\w+)/],
        [before('1.5'), 'Waiting for volume state: actual={actual}, desired={want}'],
        [since('1.13'), 'Waiting for volume "{disk}" state: actual={actual}, desired={want}'],
      ],
    },
    oldPollDump: {
      means: 'attachment-polled',
      state: 'detached',
      caution: CAUTIONS.oldPollDump,
      wordings: [
        [ANY, /waitForAttachmentStatus returned non-nil attachment with state=detached/],
        [
          since('1.13'),
          'waitForAttachmentStatus returned non-nil attachment with state=detached: {\n  …\n  State: "{actual}",\n  …\n}',
        ],
      ],
    },
    attachFailed: {
      means: 'attach-failed',
      file: 'attacher',
      severity: 'E',
      wordings: [
        [ANY, /Error attaching volume "(?:aws:|vol-)/],
        [TO_1_6, 'Error attaching volume "{inTreeId}": {error}'],
        [FROM_1_7, 'Error attaching volume "{inTreeId}" to node "{node}": {error}'],
      ],
    },
    attachRefused: {
      means: 'attach-failed',
      wordings: [
        [ANY, /[eE]rror attaching EBS volume(?:: \w| "vol-)/],
        [before('1.5'), 'Error attaching EBS volume: {error}'],
      ],
    },
    attachInUse: {
      wordings: [
        [
          FROM_1_7,
          'Error attaching EBS volume "{disk}" to instance "{instance}": "{error}". The volume is currently attached to instance "{holder}"',
        ],
      ],
    },
    attachDangling: always(
      '"Error attaching EBS volume \\"{disk}\\"" to instance "{instance}" since volume is currently attached to "{holder}"',
    ),
    deleteRefused: { wordings: [[before('1.5'), 'error deleting EBS volumes: {error}']] },
    deleteDangling: always(
      'Error deleting EBS volume "{disk}" since volume is currently attached to "{holder}"',
    ),
    detachFailed: onlyRead(
      'detach-failed',
      /[eE]rror detaching (?:EBS volume|volumeID)(?:: \w| "(?:aws:|vol-))/,
    ),
    describeFailed: {
      means: 'describe-failed',
      severity: 'W',
      wordings: [
        [ANY, /[eE]rror describing volume "?(?:aws:|vol-)/],
        [ANY, 'Error describing volume {inTreeId} with {error}'],
      ],
    },
    alreadyDetached: {
      means: 'already-detached',
      file: 'attacher',
      wordings: [
        [before('1.9'), /detach operation was successful\. volume "[^"]+" is already detached/],
        [ANY, /DetachDisk called on non-attached disk/],
        [ANY, 'detach operation was successful. volume "{disk}" is already detached from node "{node}".'],
      ],
    },
    throttled: {
      ...RETRY_HANDLER,
      wordings: [
        [ANY, /Got RequestLimitExceeded error on AWS request/],
        [since('1.9'), 'Got RequestLimitExceeded error on AWS request (ec2::{call})'],
      ],
    },
    heldBack: {
      ...RETRY_HANDLER,
      wordings: [
        [ANY, /Inserting delay before AWS request/],
        [
          since('1.9'),
          'Inserting delay before AWS request (ec2::{call}) to avoid RequestLimitExceeded: {delay}',
        ],
      ],
    },
  },
);

export const EBS_RECLAIM = messagesOf(
  'pv-controller',
  { log: CONTROLLER_LOG, file: 'aws_util' },
  {
    deleted: always('«Successfully deleted EBS Disk volume» {inTreeId}', { means: 'delete-succeeded' }),
    failed: {
      means: 'delete-failed',
      wordings: [
        [ANY, /[eE]rror deleting EBS (?:Disk volume (?:aws:|vol-)|volumes: \w|volume "vol-)/],
        [ANY, 'Error deleting EBS Disk volume {inTreeId}: {error}'],
      ],
    },
  },
);

/** The kubelet's `WaitForAttach`. */
export const EBS_DEVICE = messagesOf(
  'kubelet',
  { log: KUBELET_LOG, file: 'attacher' },
  {
    found: always('«Successfully found attached AWS Volume "»{inTreeId}".', { means: 'device-found' }),
    notFound: {
      means: 'mount-failed',
      wordings: [
        [ANY, /[cC]ould not find attached AWS Volume "/],
        [ANY, `Could ${NOT_FOUND}.`],
        [since('1.13'), `could ${NOT_FOUND}`],
      ],
    },
    emptyPath: always('WaitForAttach failed for AWS Volume "{inTreeId}": devicePath is empty.'),
  },
);
