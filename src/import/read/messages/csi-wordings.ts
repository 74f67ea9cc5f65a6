import { CAUTIONS } from '../../../cluster/logs/cautions.ts';
import type { Wording } from './wording.ts';

export const ATTACHER: readonly Wording[] = [
  ['attach-failed', /Error processing.{0,400}failed to attach/],
  ['detach-failed', /Error processing.{0,400}failed to detach/],
  [
    'detach-succeeded',
    /Detached "csi-\w+" with error|"Detached" .{0,200}err="/,
    { caution: CAUTIONS.detachedWithError },
  ],
  ['attach-started', /Attaching "csi-|"Attaching" .{0,80}VolumeAttachment=/],
  ['attach-succeeded', /Attached "csi-|"Attached" .{0,80}VolumeAttachment=/],
  ['detach-started', /Detaching "csi-|"Detaching" .{0,80}VolumeAttachment=/],
  ['detach-succeeded', /Detached "csi-|"Detached" .{0,80}VolumeAttachment=/],
];

export const PROVISIONER: readonly Wording[] = [
  ['delete-started', /delete "(?<pv>[^"]+)": started/],
  ['delete-failed', /delete "(?<pv>[^"]+)": volume deletion failed|"Volume deletion failed"/],
  ['delete-succeeded', /delete "(?<pv>[^"]+)": volume deleted|"Volume deleted"/],
  ['delete-failed', /persistentvolume (?<pv>[\w.-]+) is still attached to node/],
  ['delete-failed', /(?:reason: '|reason=")VolumeFailedDelete/],
];

export const DRIVER: readonly Wording[] = [
  ['attach-started', /ControllerPublishVolume: (?:attaching|called)/],
  ['attach-succeeded', /ControllerPublishVolume: (?:attached|volume \S+ attached to node)/],
  ['detach-started', /ControllerUnpublishVolume: (?:detaching|called)/],
  ['detach-succeeded', /ControllerUnpublishVolume: (?:detached|volume \S+ detached from node)/],
  [
    'already-detached',
    /ControllerUnpublishVolume: attachment not found|DetachDisk:? called on non-attached volume/,
  ],
  ['delete-started', /DeleteVolume: called/],
  ['attachment-polled', /Waiting for volume state".{0,200}actual="(?<state>\w+)/],
  [
    'attachment-polled',
    /attachment stuck in attaching state, detaching/,
    { state: 'attaching', cause: 'still-attaching' },
  ],
  [
    'attachment-polled',
    /WaitForAttachmentState: device mismatch"(?: device="(?<device>[^"]+))?/,
    { cause: 'device-mismatch' },
  ],
  [
    'attachment-polled',
    /Expected device \S+ \w+ for volume \S+, but found device (?<device>\S+?) (?<state>(?:at|de)tach(?:ed|ing)|busy)/,
    { cause: 'device-mismatch' },
  ],
  ['describe-failed', /Ignoring error from describe volume/],
  ['attach-failed', /Could not attach volume "|Attachment limit exceeded for volume "/],
  [
    'attach-failed',
    /GRPC error.{0,12}rpc error: code = (?:AlreadyExists desc = Resource|FailedPrecondition desc = i-)/,
    { caution: CAUTIONS.hiddenInUse },
  ],
  ['detach-failed', /Could not detach volume "/],
  ['delete-failed', /Could not delete volume ID "/],
  ['mount-failed', /Failed to find device path/],
  ['throttled', /Throttle error from AWS API|Error from AWS API.{0,400}RequestLimitExceeded/],
];
