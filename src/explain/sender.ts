import type { About } from '../model/events.ts';
import { isInCloud } from '../model/providers/vocabulary.ts';
import type { TraceEvent } from '../model/trace.ts';

const API_SERVER = { actor: 'api' } as const;

/** The party that sent an event, if it is a message. Actions and watches reach everyone through the API server. */
export function senderOf({ route, cause }: TraceEvent): Pick<About, 'actor' | 'node'> | null {
  const { about, channel } = route;
  const isMessage =
    about.actor === 'api' ||
    about.kind.endsWith('-reply') ||
    about.kind === 'rpc' ||
    channel !== undefined ||
    (isInCloud(about.actor) && about.kind === 'call');
  if (!cause || !isMessage) return null;
  const sender = cause.route.about;
  return sender.actor === 'user' || (channel !== undefined && about.actor !== 'api') ? API_SERVER : sender;
}
