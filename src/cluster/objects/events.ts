import { groups } from 'd3-array';
import { recursUnseen } from '../../judge/omissions.ts';
import { GAP, type ObjectKind } from '../../model/log/message.ts';
import { idsOf, NAMESPACE } from '../identities.ts';
import { logsOf } from '../logs/run-logs.ts';
import type { Posting } from '../logs/types.ts';
import { CAUTION, timestamp, type Moment } from './object.ts';

const KINDS: Readonly<Record<ObjectKind, string>> = {
  pod: 'Pod',
  persistentvolume: 'PersistentVolume',
  persistentvolumeclaim: 'PersistentVolumeClaim',
  node: 'Node',
  statefulset: 'StatefulSet',
  replicaset: 'ReplicaSet',
  deployment: 'Deployment',
};

function keyOf({ object, reason, message }: Posting): string {
  return [object.kind, object.key, reason, message].join('\n');
}

/** Whether rounds that have been left out since a posting would have posted it again. */
function isRepeatedUnseen(posting: Posting, { run, atMs }: Moment): boolean {
  const { postings, dropped } = logsOf(run);
  const key = keyOf(posting);
  return recursUnseen(run.trace, posting.atMs, atMs, () =>
    [...postings, ...dropped].flatMap((each) => (keyOf(each) === key ? each.atMs : [])),
  );
}

/** Postings that say the same about one object are one Event, with a count. The one that was last seen comes last. */
export function events(moment: Moment) {
  const posted = logsOf(moment.run).postings.filter(({ eventIndex }) => eventIndex <= moment.index);
  const alike = groups(posted.entries(), ([, posting]) => keyOf(posting));
  return alike
    .flatMap(([, entries]) => {
      const [[place, first] = [], [lastPlace = 0, last] = []] = [entries[0], entries.at(-1)];
      if (!first || !last) return [];
      const count: number | typeof GAP = isRepeatedUnseen(first, moment) ? GAP : entries.length;
      const lastTimestamp = isRepeatedUnseen(last, moment) ? GAP : timestamp(moment, last.atMs);
      return { ...last, first, place, lastPlace, count, lastTimestamp };
    })
    .toSorted((a, b) => a.lastPlace - b.lastPlace)
    .map(({ object, type, reason, from, message, caution, first, place = 0, count, lastTimestamp }) => ({
      [CAUTION]: caution,
      metadata: {
        // A real name ends with the time of the first posting, so that an object's Events are listed in order.
        name: `${object.name}.${place.toString(16).padStart(16, '0')}`,
        namespace: NAMESPACE,
        creationTimestamp: timestamp(moment, first.atMs),
      },
      involvedObject: {
        kind: KINDS[object.kind],
        name: object.name,
        // The taint manager leaves out the UID, by which `describe` looks for a pod's Events.
        uid:
          object.kind === 'pod' && reason !== 'TaintManagerEviction'
            ? idsOf(moment.run).podUid(object.key)
            : undefined,
      },
      type,
      reason,
      message,
      count,
      source: { component: from },
      firstTimestamp: timestamp(moment, first.atMs),
      lastTimestamp,
    }));
}

export type KubernetesEvent = ReturnType<typeof events>[number];
