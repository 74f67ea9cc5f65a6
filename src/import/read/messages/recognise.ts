import { CAUTIONS } from '../../../model/log/cautions.ts';
import type { EventKind } from '../../../model/log/meanings.ts';
import { patternOf } from '../../../model/log/message.ts';
import { INNER_ERRORS, MESSAGE_TABLES } from '../../../model/log/tables.ts';
import { commonMinors, minorsOf, type MinorRange } from '../../../versions/releases.ts';
import { durationMs } from '../wrappers/time.ts';
import type { Meaning } from '../mention.ts';
import { errorIn, reasonIn } from './errors.ts';
import { diskNames, namesIn } from './names.ts';
import { holdingServer, REFUSALS_ALONE } from './openstack.ts';
import { firstCapture, spaced } from './spaced.ts';

export const WORDINGS = [...MESSAGE_TABLES, REFUSALS_ALONE].flatMap((table) =>
  Object.values(table.messages).flatMap((message) =>
    message.wordings.flatMap((wording) => {
      const { means, error, state, caution } = { ...message, ...wording[2] };
      const pattern = patternOf(wording);
      if (!pattern || !means) return [];
      const era = minorsOf([wording[0]]);
      // An inner error at the start of a line is as likely to go on from the line before.
      const isInner = table === REFUSALS_ALONE || INNER_ERRORS.includes(table);
      return {
        isInner,
        component: table.speaker,
        kind: means,
        pattern: spaced(pattern),
        era,
        error,
        state,
        caution,
      };
    }),
  ),
);

/**
 * Every message, object and statement of a version has one of these, and most lines of a log have none. The name of a
 * unit or a container must not be one, since it stands on every line.
 */
const KEYWORDS = new RegExp(
  [
    /olume|ttach(?!er[\]:[ ])|etach|vol-|pvc-|device|RequestLimit|AWS ?API|GRPC ?error|from ?panic|Updating ?status/,
    /Ready|SyncLoop[ (]{0,2}[ADR]|Phase:Pending|ssigned|bound ?pod|eleti(?:ng|on)|elete ?"|Removing|[eE]vict|Killing/,
    /Pull(?:ing|ed)|PodSandBox|tarted ?container|ontainer ?started|(?:ing|tart|stop) ?(?:[kK]ubelet|atomic|origin)|Stopped ?[kKAO]/,
    /rovision|Resize|Schedul|nodes ?are|PVC|first ?consumer|AWS|EC2|Unauthorized|hrottling|egister ?(?:new|P)|CSI ?driver|not ?format/,
    /[sS]hutdown|Spot|cordoned|drain|unresponsive|healthy ?again|deleted ?node|health ?check|(?:ebs|cinder)\.csi|is ?locked|Quota ?exceeded/,
    /Instances|claimName|nodeName|DisruptionBudget|StorageClass|CSINode|axUnavailable|inAvailable|"seenAt"/,
    /[sS]hift\S{0,7}\s{0,12}(?:[vV]ersion:? )?v?[34]\.|(?:OCP|OSE|EKS|[kK]8s)[- ]v?\d|netes[ /]v?1|[vV]ersion"?[:=]? "?v?(?:1|ersion)|csi-driver[-:]v?\d|CSI driver/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const MESSAGE_CHARS = 8000;
const GIST_CHARS = 100;

const SOURCE_CODE = /\b(?:[gk]log|fmt|logger)\.[A-Z][\w.()]*\((?:err, )?"/;
const OTHER_PLUGIN =
  /kubernetes\.io\/(?:csi\/(?!ebs\.csi\.aws\.com|cinder\.csi\.openstack\.org)[\w.-]+\^|(?:secret|configmap|projected|downward-api|empty-dir|host-path|local-volume|git-repo|nfs|iscsi|rbd|cephfs|glusterfs|gce-pd|azure-\w+|vsphere-volume|portworx-volume)\/)/;
const OTHER_PLUGIN_ERROR = spaced(
  /(?:secrets?|configmaps?) "[^"]+" not found|failed to sync (?:secret|configmap) cache|failed to fetch token|object "[^"]+"\/"[^"]+" not registered/,
);
const OTHER_DRIVER =
  /(?:driver name|external-attacher of|does not contain driver|external provisioner) ['"]?(?!ebs\.csi\.|cinder\.csi\.)[a-z0-9-]+\.(?!io\/(?:aws-ebs|cinder))[a-z0-9.-]+['" ]|"fs-[0-9a-f]{8}/;
const TOKEN = /^(?:[\w.-]+-token-\w{5}|kube-api-access(?:-\w{5})?|aws-iam-token|eks-pod-identity-token)$/;

const DEVICE = [
  /[dD]evice [pP]ath(?::|=)? "([^"]*)"/,
  /through device (\/dev\/\w+)/,
  /device path (\/dev\/\w+)/,
  /Attachment point (\/dev\/\w+?) is/,
].map(spaced);
const HOLDER = [
  /currently attached to (?:instance )?"?(i-[0-9a-f]+)/,
  /(?:still|exclusively) attached to node \[?"?([a-z0-9][a-z0-9.-]*[a-z0-9])/,
  /already used by pods [^"]{1,500} on node ([a-z0-9][a-z0-9.-]*[a-z0-9])/,
  /attachedTo=\["?([\w.-]+)/,
  /FailedPrecondition desc = (i-[0-9a-f]+)/,
].map(spaced);
const HOLDING_POD = [
  /(?:used|in use) by pod(?:\(s\)|s) (?:[a-z0-9-]+\/)?(?!on )([a-z0-9][a-z0-9.-]*[a-z0-9])/,
  /by pods".{0,100}?pods=\["?(?:[a-z0-9-]+\/)?([a-z0-9.-]+)/,
].map(spaced);
/** A pod in another namespace is counted and not named. */
const UNNAMED_POD = spaced(/by \d+ pod\(s\) in different namespaces/);
const CALL = [/\(ec2::(\w+)\)/, /operation error EC2: (\w+)/].map(spaced);
const BACKOFF = spaced(/durationBeforeRetry ([\w.]+)\)/);

/** Signs of a version in the parts that many messages share. */
const ERAS: readonly (readonly [RegExp, MinorRange])[] = [
  [/\(UniqueName:/, [7, null]],
  [/^(?!.*(?:VerifyVolumesAreAttached|UnmountDevice)).*\(spec\.Name:/, [null, 6]],
  [/\)\. ?Error: ?"/, [9, null]],
  [/logger="persistentvolume-/, [27, null]],
];

export type Recognised =
  | { readonly meanings: readonly Meaning[] }
  /** It is about a volume that is on neither EBS nor Cinder, such as a token or a secret. */
  | { readonly foreign: string | undefined };

export function mayMatter(text: string): boolean {
  return KEYWORDS.test(text);
}

/** In a cell of CSV every quote is doubled, up to the one that ends it. */
function undoubled(text: string): string {
  const [cell = ''] = /^(?:[^"]|"")*/.exec(text) ?? [];
  return /""\w/.test(cell) ? cell.replaceAll('""', '"') : text;
}

/** Undoes Go's quoting, however often it was applied. */
function plain(message: string): string {
  return undoubled(message.slice(0, MESSAGE_CHARS))
    .replace(/\\{1,15}(?:"|u0022)|&quot;/g, '"')
    .replace(/\\{1,15}u003e|&gt;/g, '>')
    .replace(/""(?=[\w/])|(?<=\w)""/g, '"')
    .replace(/(?:\s|\\{1,15}[nt])+/g, ' ');
}

function firstWording(text: string) {
  for (const wording of WORDINGS) {
    const match = wording.pattern.exec(text);
    if (match) return { wording, match };
  }
  return null;
}

export function startsWithMessage(line: string): boolean {
  if (!mayMatter(line)) return false;
  const text = plain(line).trim();
  return (
    text.startsWith('Operation for "') ||
    WORDINGS.some(({ pattern, isInner }) => !isInner && /^"?$/.test(text.slice(0, pattern.exec(text)?.index)))
  );
}

function isForeign(text: string, { names }: Meaning): boolean {
  if (names.disk) return false;
  const unmounted = /unmounted ?volumes=\[([^\]]+)\]/.exec(text)?.[1]?.split(' ');
  return (
    TOKEN.test(names.pv ?? '') ||
    OTHER_PLUGIN_ERROR.test(text) ||
    OTHER_DRIVER.test(`${text} `) ||
    (unmounted?.every((name) => TOKEN.test(name)) ?? false)
  );
}

function devicePath(written: string | undefined): string | null {
  if (written === undefined) return null;
  if (/^[a-z]{1,2}$/.test(written)) return `/dev/xvd${written}`;
  // With CSI the kubelet logs the name of the VolumeAttachment in this place.
  return written === '' || written.startsWith('/') ? written : null;
}

function cautionFor(kind: EventKind, state: string | null, text: string): string | null {
  if (kind === 'pv-phase' && state === 'Failed') return CAUTIONS.failedPv;
  if (/DevicePath ?"csi-/.test(text)) return CAUTIONS.attachmentAsPath;
  if (text.includes('NotFound desc = Volume "vol-')) return CAUTIONS.maybeInstance;
  if (text.includes('no relationship found between node')) return CAUTIONS.notPermissions;
  return kind.startsWith('attach-') && /\) ?from ?node ?"/.test(text) ? CAUTIONS.attachFromNode : null;
}

/** A write of node status lists all of the node's volumes. */
function perListedVolume(meaning: Meaning, text: string): Meaning[] {
  const { node, instance } = meaning.names;
  const listed = [
    ...(text.split(/VolumesAttached: ?\[/)[1] ?? '').matchAll(/\{([^\s{}]+?) ?(\/dev\/\w+)?\}/g),
  ]
    .map(([, name, device = null]) => ({ ...meaning, device, names: { node, instance, ...diskNames(name) } }))
    .filter(({ names }) => names.disk);
  return listed.length > 0 ? listed : [{ ...meaning, device: null, names: { node, instance } }];
}

export function recognise(message: string): Recognised | null {
  if (OTHER_PLUGIN.test(message) && !message.includes('vol-')) {
    const name = /for ?volume ?\\*"([\w.-]+)\\*"/.exec(message);
    if (name || /olume ?\\*"kubernetes/.test(message)) return { foreign: name?.[1] };
  }
  const text = plain(message);
  const found = firstWording(text);
  if (!found || SOURCE_CODE.test(text.slice(0, found.match.index).slice(-80))) return null;
  const { kind, component, era, ...given } = found.wording;
  const captured = found.match.groups ?? {};
  const state = captured.state ?? given.state ?? null;
  const hasError = kind.endsWith('-failed') || kind === 'throttled' || kind === 'claim-unready';
  const eras = ERAS.flatMap(([sign, signEra]) => (sign.test(text) ? [signEra] : []));
  const meaning: Meaning = {
    kind,
    component,
    // The volume that such a line names is only the pod's own name for it.
    names: namesIn(text, kind === 'claim-unready' ? { ...captured, pv: '' } : captured),
    device: devicePath(captured.device ?? firstCapture(DEVICE, text)),
    error: given.error ?? (hasError ? errorIn(text) : null),
    reason: hasError && !given.error ? reasonIn(text) : null,
    otherNode: firstCapture(HOLDER, text) ?? holdingServer(text) ?? null,
    ...(kind === 'multi-attach-blocked' && {
      otherPod: UNNAMED_POD.test(text) ? '' : firstCapture(HOLDING_POD, text),
    }),
    era: commonMinors(era ? [era, ...eras] : eras),
    state,
    call: firstCapture(CALL, text) ?? null,
    backoffMs: durationMs(BACKOFF.exec(text)?.[1] ?? ''),
    caution: given.caution ?? cautionFor(kind, state, text),
    opening: text.slice(found.match.index).replaceAll(' ', '').slice(0, GIST_CHARS),
  };
  if (isForeign(text, meaning)) return { foreign: meaning.names.pv };
  return { meanings: kind === 'node-status-written' ? perListedVolume(meaning, text) : [meaning] };
}
