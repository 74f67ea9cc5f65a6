import type { EventKind } from '../model/log/meanings.ts';
import { firstMs, isSetback, type Comparable } from './comparable.ts';
import { notableCause } from './words.ts';

/** An event, with the retries and the other reports of it that say the same. */
export interface Repeated<Event extends Comparable> {
  readonly event: Event;
  readonly repeats: readonly Event[];
}

/** After one of these the story has moved on, and a line that was seen before is news again. */
const MILESTONES: ReadonlySet<EventKind> = new Set([
  'attach-succeeded',
  'detach-succeeded',
  'mount-succeeded',
  'unmount-succeeded',
  'sync-found-missing',
]);

/** What an event says, apart from where and when. */
export function gistOf(event: Comparable): string {
  const stated = event.kind === 'pv-phase' || event.kind === 'attachment-polled';
  return [event.kind, notableCause(event), stated && event.state].filter(Boolean).join(':');
}

/** Folds repeats into the event that they repeat. Steps are in the order of their first occurrence. */
export function stepsOf<Event extends Comparable>(events: readonly Event[]): Repeated<Event>[] {
  const steps: { event: Event; repeats: Event[] }[] = [];
  const open = new Map<string, (typeof steps)[number]>();
  for (const event of events.toSorted((a, b) => firstMs(a) - firstMs(b))) {
    const key = [event.component, gistOf(event), event.node].join(' ');
    const known = open.get(key);
    if (known) {
      known.repeats.push(event);
      continue;
    }
    if (MILESTONES.has(event.kind)) open.clear();
    const step = { event, repeats: [] };
    steps.push(step);
    open.set(key, step);
  }
  return steps;
}

/** One failure is often written twice within moments, by the code that fails and by its caller. */
const SAME_OCCURRENCE_MS = 50;

export function timesOf({ event, repeats }: Repeated<Comparable>): number {
  const echoes = (repeat: Comparable, before: Comparable) =>
    repeat.timing !== 'ordered' &&
    repeat.count === before.count &&
    Math.abs(repeat.atMs - before.atMs) < SAME_OCCURRENCE_MS;
  return repeats.reduce(
    (total, repeat, place) => total + (echoes(repeat, repeats[place - 1] ?? event) ? 0 : repeat.count),
    event.count,
  );
}

const MOST_STEPS = 200;
const STEPS_AFTER_TROUBLE = 40;

/** As many steps as can be drawn and fitted. Of a longer history, those that lead up to its last setback. */
export function stepsInFocus<Event extends Comparable>(steps: readonly Repeated<Event>[]): Repeated<Event>[] {
  const trouble = steps.findLastIndex(({ event }) => isSetback(event));
  const end = trouble < 0 ? steps.length : Math.min(trouble + STEPS_AFTER_TROUBLE, steps.length);
  const start = Math.max(end - MOST_STEPS, 0);
  return steps.slice(start, start + MOST_STEPS);
}
