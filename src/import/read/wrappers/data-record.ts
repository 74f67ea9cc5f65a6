import { textOf, type Line } from '../mention.ts';
import { mayMatter } from '../messages/recognise.ts';
import { readCinderVolume } from '../snapshots/cinder-volume.ts';
import { readObject } from '../snapshots/objects.ts';
import { disksIn, groupsIn, volumeIn } from '../snapshots/volume-values.ts';
import type { RawRecord } from '../source-recorder.ts';
import { insightsRow } from './cloudwatch.ts';
import { envelopeOf } from './json-records.ts';
import { readLogRecord, type ReadContext } from './log-record.ts';
import { isRecord, textAt, valueAt } from './loose-data.ts';

/** The API server leaves `kind` out of the items of a list, and `kubectl cluster-info dump` prints its lists so. */
const KIND_SIGNS: readonly (readonly [kind: string, path: string])[] = [
  ['Node', 'status.nodeInfo'],
  ['Pod', 'spec.containers'],
  ['Deployment', 'spec.strategy.type'],
  ['DaemonSet', 'status.desiredNumberScheduled'],
  ['StatefulSet', 'spec.podManagementPolicy'],
  ['Service', 'spec.sessionAffinity'],
];

const DEEPEST_LIST = 4;

function withKind(data: unknown): unknown {
  if (!isRecord(data) || 'kind' in data || !('metadata' in data)) return data;
  const [kind] = KIND_SIGNS.find(([, path]) => valueAt(data, path) !== undefined) ?? [];
  const isReplicaSet =
    valueAt(data, 'spec.selector.matchLabels') && valueAt(data, 'status.replicas') !== undefined;
  return kind || isReplicaSet ? { kind: kind ?? 'ReplicaSet', ...data } : data;
}

/** What `--query` has left of `aws ec2 describe-volumes`. */
function readProjection({ recorder, surroundings }: ReadContext, found: RawRecord, data: unknown): boolean {
  const isOther =
    ['kind', 'metadata', 'eventName', 'detail'].some((key) => valueAt(data, key)) || envelopeOf(data);
  const shown = isOther ? [] : volumeIn(groupsIn(data), surroundings.askedDisk);
  for (const each of shown) recorder.snapshot(found, each);
  return shown.length > 0;
}

/** Whether a record is worth parsing. */
export function mayHoldData({ surroundings }: ReadContext, text: string): boolean {
  return surroundings.describesVolumes || mayMatter(text) || /kind"?: ?"?Secret\b/.test(text);
}

/** Reads one parsed item of JSON or YAML, whatever its type. Says whether it was understood. */
export function readData(context: ReadContext, found: RawRecord, data: unknown, depth = 0): boolean {
  if (typeof data === 'string') return readLogRecord(context, found, data);
  // Called understood, so that its lines are not kept and shown among those that were not.
  if (textAt(data, 'kind') === 'Secret') return true;
  if (!Array.isArray(data))
    return (
      readCinderVolume(context, found, data) ||
      readObject(context, found, withKind(data)) ||
      readProjection(context, found, data)
    );
  const row = insightsRow(data);
  if (row) return readObject(context, found, row);
  const isOneVolume = data.some((value) => typeof value === 'string') && disksIn(groupsIn(data)).length <= 1;
  if (isOneVolume && readProjection(context, found, data)) return true;
  return depth < DEEPEST_LIST && data.map((item) => readData(context, found, item, depth + 1)).includes(true);
}

/** Reads the lines of one row of a log store's output, and counts them. Most do not matter, and are never taken apart. */
export function readRecordOfFields(
  context: ReadContext,
  lines: readonly Line[],
  fieldsIn: (text: string) => unknown,
): void {
  const text = textOf(lines);
  context.recorder.counts.settle(lines, mayMatter(text) && readObject(context, { lines }, fieldsIn(text)));
}
