import { rememberPer } from '../../engine/remember.ts';
import { leftOutMs } from '../../engine/trace.ts';
import { tellingEvents } from '../../judge/lanes/telling.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { senderOf } from '../sender.ts';
import type { Moment } from './moment.ts';
import { placeOf } from './places.ts';
import { isSameThing, type Message, type Thing } from './types.ts';

/** Where an event comes from and where it occurs, and when it sets out. */
export function journeyOf({ run }: Analysis, event: RunEvent) {
  const traced = run.trace.events[event.index];
  if (!traced) throw new Error(`${event.id} is not an event of this run`);
  const to = placeOf(traced.route.about);
  const sender = senderOf(traced);
  const from = sender && placeOf(sender);
  const { cause } = traced;
  return from && cause && !isSameThing(from, to)
    ? { from, to, sent: { index: cause.index, atMs: cause.atMs } }
    : { from: null, to, sent: event };
}

const longestFlight = rememberPer(({ run }: Analysis) =>
  run.trace.events.reduce((most, each) => {
    const { cause, atMs } = each;
    if (!cause || !senderOf(each)) return most;
    return Math.max(most, atMs - cause.atMs - leftOutMs(run.trace, cause.atMs, atMs));
  }, 0),
);

/** The user has no box, and the other controllers share that of the attach/detach controller. */
function textOf({ actors }: Analysis, { actor, label }: RunEvent, to: Thing): string {
  const isGuest =
    actor === 'user' || actor === 'karpenter' || (to.kind === 'controller' && actor !== 'controller');
  const title = isGuest ? actors.find(({ id }) => id === actor)?.title : undefined;
  return title === undefined ? label : `${title}: ${label}`;
}

/** The event that has just occurred, and then the messages on their way, the soonest first. */
export function messagesAt(moment: Moment, showsPlumbing: boolean): Message[] {
  const { analysis, index, atMs } = moment;
  const isTelling = tellingEvents(analysis);
  const horizonMs = atMs + longestFlight(analysis);
  const messages: Message[] = [];
  for (let at = Math.max(index, 0); ; at++) {
    const event = analysis.events[at];
    if (!event || event.atMs > horizonMs) return messages;
    const hasArrived = at === index;
    if (hasArrived ? event.atMs < atMs : !showsPlumbing && !isTelling(event)) continue;
    const { from, to, sent } = journeyOf(analysis, event);
    if (sent.index > index) continue;
    const progress = hasArrived
      ? 1
      : event.atMs === sent.atMs
        ? 0
        : (atMs - sent.atMs) / (event.atMs - sent.atMs);
    messages.push({ event, text: textOf(analysis, event, to), from, to, progress });
  }
}
