import type { LoggedError } from '../../../model/log/meanings.ts';
import type { KeptError } from '../../observations.ts';
import { cutShort } from '../line-counts.ts';
import { openStackError, openStackReason } from './openstack.ts';
import { spaced } from './spaced.ts';

/** The first that fits is taken, so EC2's own codes come before the words that wrap them. */
const WORDINGS: readonly (readonly [LoggedError, RegExp])[] = [
  ['RequestLimitExceeded', /RequestLimitExceeded|Request limit exceeded/],
  ['VolumeInUse', /VolumeInUse|is already attached to an instance/],
  ['InvalidVolume.NotFound', /InvalidVolume\.NotFound/],
  ['InvalidVolume.ZoneMismatch', /InvalidVolume\.ZoneMismatch/],
  ['InvalidInstanceID.NotFound', /InvalidInstanceID\.NotFound/],
  ['InvalidAttachment.NotFound', /InvalidAttachment\.NotFound/],
  ['AttachmentLimitExceeded', /AttachmentLimitExceeded|Attachment limit exceeded/],
  ['IncorrectState', /IncorrectState/],
  ['UnauthorizedOperation', /UnauthorizedOperation/],
  ['IdempotentParameterMismatch', /IdempotentParameterMismatch|on this idempotent request are inconsistent/],
  [
    'AccessDenied',
    /AccessDenied|AuthFailure|InvalidIdentityToken|InvalidClientTokenId|ExpiredToken|is not authorized to perform/,
  ],
  ['no-credentials', /NoCredentialProviders|no EC2 IMDS role found|EC2RoleRequestError/],
  // A credential that cannot be fetched for want of a network is the network's fault.
  [
    'RequestError',
    /RequestError|send request failed|request send failed|attempting to contact AWS API|amazonaws\.com.{0,200}(?:dial tcp|TLS handshake)/,
  ],
  [
    'RequestCanceled',
    /RequestCanceled|operation error (?:EC2|STS): .{0,300}(?:deadline exceeded|context canceled)/,
  ],
  ['no-credentials', /WebIdentityErr|failed to (?:refresh cached|retrieve) credentials/],
  ['not-found', /code = NotFound desc = Volume (?:"vol-[^"]+" )?not found/],
  [
    'no-device-name',
    /there are no (?:more )?names available|no devices are available|Too many EBS volumes attached/,
  ],
  ['no-slot', /exceed max volume count|MaxVolumeCount/],
  [
    'other-zone',
    /volume node affinity conflict|match PersistentVolume's node affinity|no available volume zone|NoVolumeZoneConflict/,
  ],
  [
    'no-csi-node',
    /does not contain driver|CSI driver is not installed|cannot find NodeID for driver|csinode[\w.]* "[^"]+" not found|has no NodeID annotation/,
  ],
  ['plugin-down', /not found in the list of registered CSI drivers|csi\.sock: connect: /],
  ['claim-deleted', /(?:PVC|persistentvolumeclaim "[^"]+") is being deleted/],
  ['claim-absent', /persistentvolumeclaims? "[^"]+" not found|bound to non-existent persistentvolume/],
  [
    'claim-unbound',
    /unbound (?:immediate )?PersistentVolumeClaims|PVC is not bound|has non-bound phase|PersistentVolumeClaim is not bound|VolumeBinding": binding volumes/,
  ],
  ['pv-terminating', /PersistentVolume "[^"]+" is marked for deletion/],
  ['pv-deleted', /persistentvolumes? "[^"]+" not found/],
  ['va-missing', /no relationship found between node|volumeattachments\.storage\.k8s\.io "[^"]+" not found/],
  ['va-being-deleted', /volume attachment is being deleted/],
  [
    'va-timeout',
    /waiting for external-attacher|(?:[aA]ttach|Detach|attachment|detachment) timeout for volume/,
  ],
  ['wrong-serial', /because it claims to be/],
  ['device-open', /the device is in use when it was no longer expected/],
  ['still-referenced', /is still mounted by other references/],
  ['device-in-use', /Attachment point \S+ is already in use/],
  // Older drivers put EC2's refusal in words of their own.
  ['VolumeInUse', /code = AlreadyExists|code = FailedPrecondition desc = (?:i-|…)/],
  ['dangling', /since volume is currently attached to/],
  ['still-attached', /is still attached to node/],
  ['still-in-use', /still in use by node/],
  ['still-attaching', /to be attached but was attaching|stuck in attaching/],
  ['still-detached', /to be attached but was detached/],
  ['empty-device-path', /devicePath is empty/],
  [
    'device-not-found',
    /ould not find attached AWS Volume|Failed to find device path|special device \S+ does not exist/,
  ],
  ['device-mismatch', /device mismatch|requested device \S+ but found|Expected device \S+ \w+ for volume/],
  ['node-not-found', /nodes? "[^"]+" not found|[iI]nstance (?:"[^"]+" )?not found/],
  // The CSI specification keeps Aborted for an operation that is pending on the volume.
  [
    'call-in-flight',
    /code = Aborted|operation with the given|request to stage volume.{0,40}is already in progress/,
  ],
  ['deadline-exceeded', /DeadlineExceeded|deadline exceeded|context canceled/],
  ['timeout', /[tT]imed out|[tT]imeout/],
  ['unavailable', /code = Unavailable|connection refused/],
];
const ERRORS = WORDINGS.map(
  ([error, pattern]) => [error, new RegExp(spaced(pattern).source.replaceAll('\\S+', '\\S{1,99}?'))] as const,
);

/** What the layers of an error put before its reason. Each only repeats the step and the names. */
const WRAPPING = new RegExp(
  [
    /rpc error: code = \S+ desc = /,
    /(?:[cC]ould not|[eE]rror|[fF]ailed to) (?:attach|detach|create|delet|resize|provision|expand|get)\w*(?: (?!desc)(?:[^:]|:\/\/){0,200}?)?: /,
    /failed for volume "[^"]*"(?: \([^()]*\)|[^:(])*?(?: with)?(?::| because) /,
    /error processing PVC \S+: |on node "[^"]+": attachment limit exceeded: /,
    /\berr(?:or)?=["<] ?|Error: |reason: '\w+' /,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** The SDK's own frame around a code. Its operation says which call it was, so that stays. */
const SDK_FRAME = /https response error StatusCode: \d+, RequestID: [\w-]*, |api error /g;
/** What follows a reason and tells nothing of it, or may be private. A line that was joined on may have lost its space. */
const TRAILER =
  /,? ?status code: \d|\.? Encoded authorization failure message|\.? preemption: |" \w+=| >$|"? ?\}$| request id:|[A-Z][a-z]{2} \d+ \d\d:\d\d| ?[│|]\s*$|(?:\.{3}|…)\s*$/;
/** mount and mkfs print their command before what went wrong. */
const COMMAND_ECHO = / ?Mounting command: .*?Output: (?:Running scope as unit\S* \S+ ?)?/;
/** Its middle is a hash or a UID, and would crowd out the reason. */
const KUBELET_PATH = /(\/var\/lib\/kubelet)\/[\w./~-]{40,400}(\/\w+)/g;
const REASON_CHARS = 240;

/** The innermost reason that an error states, in its own words. */
export function reasonIn(error: string): string | null {
  const text = openStackReason(error.replace(/\s+/g, ' ')).replace(KUBELET_PATH, '$1/…$2');
  const last = [...text.matchAll(WRAPPING)].at(-1);
  const inner = text.slice(last ? last.index + last[0].length : 0);
  const [reason = ''] = inner.replace(SDK_FRAME, '').replace(COMMAND_ECHO, ': ').split(TRAILER, 1);
  if (!/\w/.test(reason)) return null;
  const parted = reason.trim().replace(/ ?caused by: /g, ', caused by: ');
  const hasStrayQuote = parted.split('"').length % 2 === 0;
  return (
    cutShort(
      hasStrayQuote ? parted.replace(/^"|"$/, '') : parted.replace(/^"([^"]*)"$/, '$1'),
      REASON_CHARS,
    ) || null
  );
}

/** The error in a field of an object's status, if it is filled. */
export function keptError(said: string | undefined): KeptError | undefined {
  return said ? { error: errorIn(said), reason: reasonIn(said) } : undefined;
}

export function errorIn(error: string): LoggedError {
  return openStackError(error) ?? ERRORS.find(([, pattern]) => pattern.test(error))?.[0] ?? 'other';
}
