import { events, type KubernetesEvent } from '../../../objects/events.ts';
import type { Moment } from '../../../objects/object.ts';
import { kindOf, since } from './kind.ts';

/** Such as `5s (x3 over 2m)`. */
export function lastSeen({ count, firstTimestamp, lastTimestamp }: KubernetesEvent, moment: Moment): string {
  return (
    since(lastTimestamp, moment) + (count !== 1 ? ` (x${count} over ${since(firstTimestamp, moment)})` : '')
  );
}

export const EVENTS = kindOf({
  kind: 'Event',
  plural: 'events',
  short: 'ev',
  isNamespaced: true,
  fields: ['involvedObject.kind', 'involvedObject.name', 'involvedObject.uid', 'reason', 'type'],
  list: events,
  columns: (event, moment, isWide) => ({
    'LAST SEEN': since(event.lastTimestamp, moment),
    TYPE: event.type,
    REASON: event.reason,
    OBJECT: `${event.involvedObject.kind.toLowerCase()}/${event.involvedObject.name}`,
    ...(isWide && { SUBOBJECT: '', SOURCE: event.source.component }),
    MESSAGE: event.message.trim(),
    ...(isWide && {
      'FIRST SEEN': since(event.firstTimestamp, moment),
      COUNT: event.count,
      NAME: event.metadata.name,
    }),
  }),
});
