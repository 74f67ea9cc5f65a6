import type { LoggedError } from '../../../model/log/meanings.ts';
import { messagesOf, onlyRead, patternOf, type MessageTable } from '../../../model/log/message.ts';
import { CLOUD_TABLES } from '../../../model/log/tables.ts';
import type { Names } from '../mention.ts';
import { firstCapture, spaced } from './spaced.ts';

// OpenStack's ids are bare UUIDs, as those of pods and of other drivers' volumes are, and its errors have no codes. So
// both are read only from a text that shows in some other way that it is of OpenStack.

export const CINDER_DRIVER = 'cinder.csi.openstack.org';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const WHOLE_UUID = new RegExp(`^${UUID}$`);

export function isUuid(name: string): boolean {
  return WHOLE_UUID.test(name);
}

/** In these patterns, ID stands for a UUID, and I[D] for the word. */
function withUuids({ source }: RegExp): RegExp {
  return new RegExp(source.replaceAll('ID', UUID));
}

const withIds = (pattern: RegExp) => spaced(withUuids(pattern));

const OVER_QUOTA =
  /Maximum number of volumes allowed \(\d+\) exceeded|volume or snapshot exceeds allowed [\w-]{1,99} quota|Quota exceeded for [a-z_, ]{1,99}: Requested/;

/** Refusals as a client prints them, or as they are quoted alone. The last two do not tell which call drew them. */
export const REFUSALS_ALONE: MessageTable = messagesOf(
  'unknown-caller',
  {},
  {
    attach: onlyRead(
      'attach-failed',
      withUuids(
        /volume ID is (?:already attached to instances|not attached to ID)|olume '?ID'? status must be (?:available or downloading|'available'\. Currently)|Cannot 'attach_volume' instance|invalid state for 'attach_volume'|The maximum allowed number of disk devices|os-volume_attachments, Instance ID is locked/,
      ),
    ),
    detach: onlyRead(
      'detach-failed',
      withUuids(
        /Instance ID is not attached to volume|Cannot 'detach_volume' instance|invalid state for 'detach_volume'|Unable to detach volume\. Volume status must be|os-volume_attachments\/ID, Instance ID is locked/,
      ),
    ),
    delete: onlyRead(
      'delete-failed',
      /Failed to delete volume with name or ID '|Volume status must be available or error/,
    ),
    locked: onlyRead(
      { means: 'call-failed', error: 'server-busy', state: 'locked' },
      withUuids(/Instance ID is locked/),
    ),
    overQuota: onlyRead({ means: 'call-failed', error: 'over-quota', state: 'over-quota' }, OVER_QUOTA),
  },
);

const OWN_MESSAGES = [...CLOUD_TABLES.openstack, REFUSALS_ALONE]
  .flatMap(({ messages }) => Object.values(messages))
  .flatMap(({ wordings }) => wordings.flatMap((wording) => patternOf(wording) ?? []));
const OTHER_SIGNS = [
  /cinder\.csi\.openstack\.org|kubernetes\.io[/~]cinder|Cinder disk "|openstack:\/\/[\w-]*\/ID/,
  /os-volume_attachments|\[(?:GET|POST|DELETE) \S{1,300}\/volumes\b/,
  /is not attached to compute|Unable to find disk: ID|successful\. volume "ID"/,
];
const SIGNS = new RegExp(
  [...OWN_MESSAGES.map(spaced), ...OTHER_SIGNS.map(withIds)].map(({ source }) => source).join('|'),
);

/** A record as it was written may still have Go's quoting. */
export function isOfOpenStack(text: string): boolean {
  return SIGNS.test(text.includes('\\"') ? text.replace(/\\{1,15}"/g, '"') : text);
}

/** The name of the in-tree plugin alone is no sign, since the programs of every cluster list it among their plugins. */
const TRACES = new RegExp(
  [
    /cinder\.csi\.openstack\.org|kubernetes\.io[/~]cinder\/|openstack:\/\/|os-volume_attachments/,
    /\bopenstack (?:volume|server) [a-z]|\b(?:nova|cinder)\.(?:api|compute|exception|virt|volume)\b/,
    /\breq-ID|Exception: \d{3}: Client Error for url|Invalid volume: |No (?:Volume|Server) found for /,
    /(?:Instance|Volume) ID could not be found|instance ID while it is in /,
    /exceeds allowed gigabytes quota/,
    /OS-EXT-(?:STS|AZ):|os-vol-[a-z-]+-attr:|\| Attached to +\||\| Server I[D] +\| Volume I[D] |\| Networks +\| Image /,
  ]
    .map((pattern) => withUuids(pattern).source)
    .join('|'),
);

/** Whether a line that was not understood still comes from OpenStack or from its client. */
export function hasTraceOfOpenStack(text: string): boolean {
  return TRACES.test(text);
}

const UNIQUE_NAME = withIds(/kubernetes\.io\/(?:cinder\/|csi\/cinder\.csi\.openstack\.org\^)ID/);
const DISK = [
  /(?:cinder\/(?:mounts\/)?|openstack\.org\^)(ID)/,
  /attach(?:ed)? (ID) volume/,
  /(?:[vV]olume|[dD]isk):? ["']?(ID)/,
  /(?:os-volume_attachments|\/volumes)\/(ID)/,
  /delete volume with name or I[D] '(ID)/,
].map(withIds);
/** The server that the call is about, and not the one that has the volume. */
const SERVER = [
  /volume to (ID) compute/,
  /(?:(?:to|from) instance "|from compute:? |\/servers\/|because node |ublishVolume ID on )(ID)/,
  /is not attached to (?:compute: "?)?(ID)/,
  /(?:Instance|tach_volume' instance) (ID)/,
].map(withIds);
const HOLDER = [
  /attached to a different (?:compute: "|instance \()(ID)/,
  /is already attached to instances: (ID)/,
].map(withIds);
const ANY_UUID = new RegExp(UUID);

/** The volume and the server in a message, a unique name or a path. */
export function openStackNames(text: string): Names {
  if (!ANY_UUID.test(text) || !isOfOpenStack(text)) return {};
  return {
    disk: firstCapture(DISK, text),
    uniqueName: UNIQUE_NAME.exec(text)?.[0],
    instance: firstCapture(SERVER, text),
  };
}

/** Only `openstack volume delete` words a failure so. */
export function isTypedDelete(text: string): boolean {
  return text.includes("Failed to delete volume with name or ID '");
}

export function holdingServer(text: string): string | undefined {
  return firstCapture(HOLDER, text);
}

/** The first that fits is taken, so the words of Nova and Cinder come before those that wrap them. */
const WORDINGS: readonly (readonly [LoggedError, RegExp])[] = [
  [
    'mapped-here',
    /(?:\/servers\/|volume to |to instance ")(ID).{0,400}already attached to instances:(?: ID){0,9} \1|volume ID already attached/,
  ],
  ['mapped-elsewhere', /is already attached to instances|to reserve, but the current status is in-use/],
  ['held-elsewhere', /is attached to a different (?:compute|instance)/],
  ['too-many-disks', /The maximum allowed number of disk devices/],
  ['over-quota', OVER_QUOTA],
  ['wrong-status', /[sS]tatus must be '?(?:available|in-use)/],
  ['server-busy', /Cannot '(?:at|de)tach_volume' instance|Instance ID is (?:locked|in an invalid state)/],
  [
    'no-such-mapping',
    /Instance ID is not attached to volume|from compute ID (?:attached|:) Resource not found/,
  ],
  ['no-such-server', /Instance (?:ID )?(?:not found|could not be found)|Failed to find object/],
  [
    'no-such-volume',
    /Volume (?:ID )?(?:not found|could not be found)|Unable to find disk: |(?:tachVolume:|DiskDetached:|ublishVolume (?:(?:At|De)tach Volume )?failed with error) Resource not found/,
  ],
  ['forbidden', /Policy doesn't allow|Request forbidden|Authentication failed|but got 40[13] instead/],
  ['no-reply', /(?:Get|Post|Delete) "?\S{1,300}?\/(?:servers|volumes|tokens)\S{0,200}:(?!\s?context)/],
  ['wait-timeout', /within the allott?ed time/],
  ['not-in-use', /can not (?:detach|get device path of) volume/],
  ['not-listed', /is not attached to (?:ID|compute)|has no (?:[aA]ttachments|ServerId)/],
  ['still-attached', /it's still attached to a node/],
  ['device-not-found', /ould not find attached Cinder disk|Unable to find Device path for volume/],
];
const ERRORS = WORDINGS.map(([error, pattern]) => [error, withIds(pattern)] as const);

export function openStackError(text: string): LoggedError | undefined {
  return isOfOpenStack(text) ? ERRORS.find(([, pattern]) => pattern.test(text))?.[0] : undefined;
}

const BODY = spaced(/\{"[a-zA-Z]+": \{(?:"code": \d+, )?"message": "([^"]+)/);
const WRAPPING = spaced(
  /^.*(?:failed with(?: error)?|inder volume(?: [0-9a-f-]{36})?:|Failed to [A-Z]\w+:) /,
);
const CLIENT_FRAME = spaced(
  /^.*Client Error for url: \S+, |^.*?with name or ID '[^']*': | \(HTTP \d{3}\).*| \d+ of \d+ volumes failed to delete.*/g,
);

/** The message in the body of a refusal, or else the error without what OpenStack's clients put before it. */
export function openStackReason(text: string): string {
  return isOfOpenStack(text)
    ? (BODY.exec(text)?.[1] ?? text.replace(WRAPPING, '').replace(CLIENT_FRAME, ''))
    : text;
}
