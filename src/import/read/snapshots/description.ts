import { OUT_OF_SERVICE } from '../../cluster/fields.ts';
import type { Block } from '../wrappers/block.ts';
import { hasLogHeader, separate } from '../wrappers/landmarks.ts';
import type { ReadContext } from '../wrappers/log-record.ts';
import { keptError } from '../messages/errors.ts';
import { cinderNames, diskNames, instanceIn, nodeNames } from '../messages/names.ts';
import type { Line, Names, SnapshotContent } from '../mention.ts';
import { INITIALIZING } from './states.ts';
import { isEventRow, isEventsHeader } from './event-rows.ts';

const START = /^\s*Name:\s+[a-z0-9]/;
const FIELD = /^(?:\s|[A-Z][\w -]{0,30}:|\.{3}|…)/;
const MOST_LINES = 5000;

/** Fields are found by their labels alone, so that it makes no difference if the lines were run together. */
function field(text: string, label: string): string | undefined {
  return new RegExp(String.raw`(?:^|\s)${label}:[ \t]+(?!\w+:\s)([^\s<]\S*)`).exec(text)?.[1];
}

const OF_CINDER = /Type:\s+Cinder\b|Driver:\s+cinder\.csi\.openstack\.org/;

function diskIn(text: string, id: string | undefined): Names {
  return { ...diskNames(id), ...(OF_CINDER.test(text) && cinderNames(id)) };
}

function pod(name: string, text: string): SnapshotContent[] {
  const status = field(text, 'Status') ?? 'Unknown';
  const waiting = /State:\s+Waiting\s+Reason:\s+(\w+)/.exec(text)?.[1];
  const hasRun = /State:\s+(?:Running|Terminated)/.test(text);
  const phase = status === 'Pending' ? (hasRun ? INITIALIZING : (waiting ?? status)) : status;
  const namespace = field(text, 'Namespace');
  const claims = [...text.matchAll(/ClaimName:\s+(\S+)/g)].map(([, claim]) => ({ claim }));
  const disks = [...text.matchAll(/VolumeID:\s+(\S+)/g)].map(([, id]) => diskIn(text, id));
  return [
    {
      names: { pod: name, namespace, ...nodeNames(field(text, 'Node')?.split('/')[0]) },
      body: { kind: 'pod', phase },
    },
    ...[...claims, ...disks].map((names) => ({ names: { ...names, pod: name, namespace }, body: null })),
  ];
}

function volume(pv: string, text: string): SnapshotContent[] {
  const names = { pv, claim: field(text, 'Claim'), ...diskIn(text, field(text, 'Volume(?:ID|Handle)')) };
  const [phase = 'Unknown', reclaimPolicy = null] = [field(text, 'Status'), field(text, 'Reclaim Policy')];
  return [{ names, body: { kind: 'pv', phase, reclaimPolicy } }];
}

function claim(name: string, text: string): SnapshotContent[] {
  const names = { claim: name, namespace: field(text, 'Namespace'), pv: field(text, 'Volume') };
  const [phase = 'Bound', user] = [field(text, 'Status'), field(text, '(?:Used|Mounted) By')];
  const hasNode = text.includes('/selected-node');
  return [
    {
      names,
      body:
        phase === 'Bound'
          ? null
          : {
              kind: 'claim',
              phase,
              hasNode,
              usedBy: user ?? (/(?:Used|Mounted) By:\s+<none>/.test(text) ? null : undefined),
            },
    },
    ...(user ? [{ names: { ...names, pod: user }, body: null }] : []),
  ];
}

function node(name: string, text: string): SnapshotContent[] {
  const ready = /\sReady\s+(True|False|Unknown)\s/.exec(text)?.[1];
  const instance = instanceIn(field(text, '(?:ProviderID|ExternalID)'));
  const names = { instance, ...nodeNames(name) };
  return [
    {
      names,
      body: ready
        ? { kind: 'node', ready: ready === 'True', outOfService: text.includes(OUT_OF_SERVICE) }
        : null,
    },
  ];
}

function attachment(name: string, text: string): SnapshotContent[] {
  if (!/^(?:ebs|cinder\.csi)\./.test(field(text, 'Attacher') ?? 'ebs.')) return [];
  const names = {
    attachment: name,
    pv: field(text, 'Persistent Volume Name'),
    instance: field(text, 'csi.alpha.kubernetes.io/node-id'),
    ...nodeNames(field(text, 'Node Name')),
  };
  const deleting = text.includes('Deletion Timestamp:');
  const said = new RegExp(
    String.raw`${deleting ? 'De' : 'At'}tach Error:\s*(?:Message:)?([^]*?)(?:\sTime:|$)`,
  ).exec(text)?.[1];
  const attached = field(text, 'Attached') === 'true';
  const hasFinalizer = text.includes('external-attacher/');
  return [
    {
      names,
      body: { kind: 'volume-attachment', attached, deleting, hasFinalizer, error: null, ...keptError(said) },
    },
  ];
}

const KINDS: readonly (readonly [sign: RegExp, subject: keyof Names, typeof pod])[] = [
  [/Kind:\s+VolumeAttachment/, 'attachment', attachment],
  [/Reclaim Policy:/, 'pv', volume],
  [/Roles:|Kubelet Version:|ProviderID:/, 'node', node],
  [/(?:^|\s)Node:/, 'pod', pod],
  [/\sVolume:/, 'claim', claim],
  [/Containers:[^]*ClaimName:/, 'pod', pod],
];

/** The output of `kubectl describe`, up to its Events. */
export class Description implements Block {
  readonly #context: ReadContext;
  readonly #indent: number;
  readonly #lines: Line[] = [];

  constructor(context: ReadContext, indent: number) {
    this.#context = context;
    this.#indent = indent;
  }

  static startingAt({ text }: Line, context: ReadContext): Description | null {
    return START.test(text) ? new Description(context, text.search(/\S/)) : null;
  }

  take(line: Line): boolean {
    const text = line.text.slice(Math.min(this.#indent, line.text.search(/\S/)));
    if (this.#lines.length > 0) {
      const isNext =
        text.startsWith('Name:') || isEventsHeader(text) || isEventRow(text) || hasLogHeader(text);
      const isWrapped = (this.#lines.at(-1)?.text.length ?? 0) >= 72 && /^[a-z"(]/.test(text);
      if (isNext || !(FIELD.test(text) || isWrapped) || this.#lines.length >= MOST_LINES) return false;
      if (text.length > 200 && separate(text).length > 1) return false;
    }
    this.#lines.push(line);
    return true;
  }

  close(): void {
    const { recorder, surroundings } = this.#context;
    const lines = this.#lines;
    const text = lines.map((line) => line.text).join('\n');
    const name = field(text, 'Name') ?? '';
    const [, subject, read] = KINDS.find(([sign]) => sign.test(text)) ?? [];
    const isForeign =
      subject === 'pv' &&
      /Source:\s+Type:/.test(text) &&
      !/vol-|AWSElastic|ebs\.csi/.test(text) &&
      !OF_CINDER.test(text);
    surroundings.nextSection();
    if (subject) surroundings.subject = { [subject]: name, namespace: field(text, 'Namespace') };
    if (isForeign) recorder.foreign(name);
    else for (const shown of read?.(name, text) ?? []) recorder.snapshot({ lines }, shown);
    if (subject === 'pv') this.#readStatusMessage(name, text);
    recorder.versions({ lines }, text);
    recorder.counts.settle(lines, read !== undefined);
  }

  /** A Failed PV keeps its error after the Event has expired. */
  #readStatusMessage(pv: string, text: string): void {
    const { recorder, surroundings } = this.#context;
    const lines = this.#lines.filter((line) => line.text.includes('Message:'));
    const message = /Message:([^]*?)(?:Source:|$)/.exec(text)?.[1] ?? '';
    recorder.stack(text.slice(text.indexOf('Source:')));
    recorder.message({ lines }, message, () => ({
      ...surroundings.metadata('events', { timing: 'ordered' }),
      about: { pv },
    }));
  }
}
