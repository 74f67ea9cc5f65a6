import type { ReadContext } from '../wrappers/log-record.ts';
import type { Surroundings } from '../wrappers/surroundings.ts';
import { AGE, durationMs } from '../wrappers/time.ts';
import { diskNames, nodeNames } from '../messages/names.ts';
import type { RawRecord } from '../source-recorder.ts';
import type { SnapshotContent } from '../mention.ts';
import { EVENT_COLUMN } from './watch/version.ts';

type Cells = Partial<Record<string, string>>;

const NAME = '[a-z0-9][a-z0-9.-]{0,252}';
const MODES = '(?:R[WO][OX]P?,?)+';
const ROW_CHARS = 1000;

function mount({ device = '', path = '' }: Cells, { host }: Surroundings): SnapshotContent | null {
  const [, podUid, pv] =
    /\/pods\/([\w-]+)\/volumes\/kubernetes\.io~(?:aws-ebs|cinder|csi)\/([\w.-]+)/.exec(path) ?? [];
  const names = {
    ...diskNames(path),
    pv: pv ?? /\/csi\/pv\/([\w.-]+)/.exec(path)?.[1],
    podUid,
    ...nodeNames(host),
  };
  const isVolume =
    names.disk ?? names.pv ?? /\/(?:ebs\.csi\.aws\.com|cinder\.csi\.openstack\.org)\//.test(path);
  return isVolume ? { names, body: { kind: 'mount', device } } : null;
}

/** Rows are known by their own shape, since people often leave out the header. */
const SHAPES: readonly (readonly [string, (cells: Cells, around: Surroundings) => SnapshotContent | null])[] =
  [
    [
      String.raw`(?:(?<namespace>${NAME}) )?(?:pod/)?(?<pod>${NAME}) \d+/\d+ (?<phase>[A-Z][\w:/]+) \d+(?: \(\w+ ago\))? (?<age>${AGE})(?: (?:[\d.]+|[\da-f:]+|<none>) (?<node>${NAME}))?`,
      ({ namespace, pod, phase = '', age = '', node }) => ({
        names: { namespace, pod, ...nodeNames(node) },
        body: { kind: 'pod', phase, ageMs: durationMs(age) ?? undefined },
      }),
    ],
    [
      String.raw`(?:persistentvolume/)?(?<pv>${NAME}) \d+\w* ${MODES} (?:(?<policy>Delete|Retain|Recycle) )?(?<phase>Available|Bound|Released|Failed|Pending|Terminating)(?: (?<claim>${NAME}/${NAME}))?`,
      ({ pv, claim, phase = '', policy = null }) => ({
        names: { pv, claim },
        body: { kind: 'pv', phase, reclaimPolicy: policy },
      }),
    ],
    [
      String.raw`(?:(?<namespace>${NAME}) )?(?:persistentvolumeclaim/)?(?<claim>${NAME}) (?:(?<phase>Bound|Terminating|Lost) (?<pv>${NAME}) (?:\d+\w* ${MODES}|0 )|Pending (?:\S+ ){0,2}${AGE}(?: Filesystem| Block)?$)`,
      ({ pv, namespace, claim, phase = 'Pending' }) => ({
        names: { pv, claim, namespace },
        body: phase === 'Bound' ? null : { kind: 'claim', phase },
      }),
    ],
    [
      String.raw`(?<attachment>csi-[0-9a-f]{64}) ?(?:ebs\.csi\.(?:aws|eks\.amazonaws)\.com|cinder\.csi\.openstack\.org) (?:(?<pv>${NAME}) )?(?<node>${NAME}) (?<attached>true|false)`,
      ({ attachment, pv, node, attached }) => ({
        names: { attachment, pv, ...nodeNames(node) },
        body: { kind: 'volume-attachment', attached: attached === 'true', deleting: false, error: null },
      }),
    ],
    [
      String.raw`(?:node/)?(?<node>${NAME}) (?<status>Ready|NotReady)(?:,\w+)? (?:\S+ )?${AGE}(?: |$)`,
      ({ node, status }) => ({ names: nodeNames(node), body: { kind: 'node', ready: status === 'Ready' } }),
    ],
    // mount, and then /proc/mounts and df
    [String.raw`(?<device>/dev/[\w/-]+) on ?(?<path>/\S+)`, mount],
    [String.raw`(?<device>/dev/[\w/-]+) (?:\S+ ){0,5}?(?<path>/\S+)`, mount],
    // What is left of a Node's YAML after grep. Only the entries of volumesAttached have a key.
    [
      String.raw`(?:- (?<key>name: )?|(?<bareKey>name: ))(?<name>kubernetes\.io/(?:\S+vol-\w+|(?:csi/)?cinder\S+))$`,
      ({ name, key, bareKey }, { subject: { node } }) => ({
        names: { ...diskNames(name), node },
        body: (key ?? bareKey) ? { kind: 'volumes-attached', device: null } : { kind: 'volumes-in-use' },
      }),
    ],
    [String.raw`(?:NAMESPACE )?NAME (?:READY|CAPACITY|STATUS|ATTACHER) `, () => ({ names: {}, body: null })],
  ];
const ROWS = SHAPES.map(([shape, read]) => [new RegExp(`^${shape}`), read] as const);
const ANY_ROW = /\d\/\d|RW[OX]|ROX|csi-|Ready|Pending|Lost|\/dev\/|vol-|cinder|NAME/;

function rowIn(text: string) {
  if (!ANY_ROW.test(text)) return null;
  const row = text.slice(0, ROW_CHARS).replace(EVENT_COLUMN, '').replace(/\s+/g, ' ').trim();
  for (const [shape, read] of ROWS) {
    const match = shape.exec(row);
    if (match) return { cells: match.groups ?? {}, read };
  }
  return null;
}

export function isRow(text: string): boolean {
  return rowIn(text) !== null;
}

/** Reads a row of `kubectl get` or of `mount`. Says whether it was one. */
export function readRow(
  { recorder, surroundings, watches }: ReadContext,
  found: RawRecord,
  text: string,
): boolean {
  const row = rowIn(text);
  const shown = row?.read(row.cells, surroundings);
  if (!shown) return false;
  if (Object.keys(shown.names).length > 0) watches.row(found, text, shown);
  else watches.close();
  if (shown.body?.kind === 'mount') recorder.stack(text);
  if (shown.body?.kind === 'node') recorder.versions(found, `kubelet ${/\sv1\.\S+/.exec(text)?.[0] ?? ''}`);
  return true;
}
