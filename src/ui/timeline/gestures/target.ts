import type { Interval, RunEvent } from '../../../judge/types.ts';
import { useWorkbench } from '../../state/store.ts';

// Marks say what they stand for in attributes, and the plot listens for all of them. So a gesture outlives its mark.

function attribute(target: EventTarget | null, name: string): string | null {
  return target instanceof Element ? (target.closest(`[${name}]`)?.getAttribute(name) ?? null) : null;
}

function eventNamed(id: string | null): RunEvent | undefined {
  return id === null ? undefined : useWorkbench.getState().analysis.event(id);
}

/** The event of a dot, or of its label. */
export function eventUnder(target: EventTarget | null): RunEvent | undefined {
  return eventNamed(attribute(target, 'data-event-id') ?? attribute(target, 'data-label-of'));
}

export function intervalAttributes({ fromMs, untilMs }: Interval, eventId: string | null = null) {
  return { 'data-from-ms': fromMs, 'data-until-ms': untilMs, 'data-begun-by': eventId };
}

export function intervalUnder(target: EventTarget | null): Interval | undefined {
  const [from, until] = [attribute(target, 'data-from-ms'), attribute(target, 'data-until-ms')];
  return from === null ? undefined : { fromMs: Number(from), untilMs: until === null ? null : Number(until) };
}

/** The event at which a span or a band begins. */
export function beginningUnder(target: EventTarget | null): RunEvent | undefined {
  return eventNamed(attribute(target, 'data-begun-by'));
}
