import { groups } from 'd3-array';
import type { ObjectKind } from '../../model/log/message.ts';
import { idsOf, NAMESPACE } from '../identities.ts';
import { logsOf } from '../logs/run-logs.ts';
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

/** Postings that say the same about one object are one Event, with a count. The one that was last seen comes last. */
export function events(moment: Moment) {
  const posted = logsOf(moment.run).postings.filter(({ eventIndex }) => eventIndex <= moment.index);
  const alike = groups(posted.entries(), ([, { object, reason, message }]) =>
    [object.kind, object.key, reason, message].join('\n'),
  );
  return alike
    .flatMap(([, entries]) => {
      const [[place, first] = [], [lastPlace = 0, last] = []] = [entries[0], entries.at(-1)];
      return first && last ? { first, last, place, lastPlace, count: entries.length } : [];
    })
    .toSorted((a, b) => a.lastPlace - b.lastPlace)
    .map(({ first, last: { object, atMs, type, reason, from, message, caution }, place = 0, count }) => ({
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
      lastTimestamp: timestamp(moment, atMs),
    }));
}

export type KubernetesEvent = ReturnType<typeof events>[number];
