import { sourceFrom } from './bytes/chunks.ts';
import { readFileSync } from 'node:fs';
import { observe, readSources } from './index.ts';

export const DISK = 'vol-0123456789abcdef0';
export const PV = 'pvc-7c1f0e52-3b9a-4d60-8e11-5a2c9f04b7d3';
export const NODE = 'ip-10-0-1-5.ec2.internal';
export const INSTANCE = 'i-0a1b2c3d4e5f60718';
export const UID = '4be0643f-1d98-473b-97cd-ca98a65347dd';
export const IN_TREE = `kubernetes.io/aws-ebs/aws://us-east-1a/${DISK}`;
export const CSI = `kubernetes.io/csi/ebs.csi.aws.com^${DISK}`;
/** Of DISK on `node-a`. */
export const ATTACHMENT = 'csi-5639e0461d255f4ca14d303e96002525b457a3ee77041a9b710ec0e6807ce104';

export const SAMPLES = new URL('../samples/', import.meta.url);
export const sample = (name) => readFileSync(new URL(name, SAMPLES), 'utf8');

export const klog = (time, message, pid = 1) =>
  `I${time}.250000 ${String(pid).padStart(7)} reconciler.go:42] ${message}`;

export const attaching = (disk = DISK, node = NODE) =>
  `"attacherDetacher.AttachVolume started" volumeName="kubernetes.io/csi/ebs.csi.aws.com^${disk}" nodeName="${node}"`;
export const mounted = `MountVolume.SetUp succeeded for volume "${PV}" (UniqueName: "${CSI}") pod "web-0" (UID: "${UID}") `;

export const reading = (...contents) =>
  readContents(contents.map((content, index) => ({ name: `${index}.log`, content })));

export async function read(...contents) {
  return observe(await reading(...contents));
}

export const readLines = (...lines) => read(lines.join('\n'));

export const kindsOf = ({ events }) => events.map(({ kind }) => kind);

/** What was observed, apart from where it stood. */
export function contentOf({ events, facts, volumes }) {
  const placeless = ({ source, file, line, text, clock, ...rest }) => rest;
  return { events: events.map(placeless), facts: facts.map(placeless), volumes };
}

export function wrapAt(width, text) {
  return text.replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
}

export function wrapAtWords(width, text) {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}|\\S+) +`, 'g'), '$1\n');
}

/** Reads text, bytes, a Blob, or the chunks of a generator. */
export function readContents(sources, options) {
  const asSource = ({ name, content }) =>
    content[Symbol.asyncIterator]
      ? { name, stream: ReadableStream.from(content) }
      : sourceFrom(name, content);
  return readSources(sources.map(asSource), options);
}
