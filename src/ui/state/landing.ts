import { bisector } from 'd3-array';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { RaceWindow } from '../../search/windows.ts';
import { windowAt } from './windowExtent.ts';
import { clamp } from '../kit/geometry/plotArea.ts';
import { roundestBetween } from '../kit/geometry/roundest.ts';
import type { TimeScale } from '../kit/geometry/timeScale.ts';

const NEIGHBOUR_SNAP_PX = 5;
const PLACE_SNAP_PX = 8;
const ROUNDING_PX = 2;
const KEY_STEP_MS = 1000;

/** Where a moved event comes to rest, and why there. */
export type Landing = { readonly atMs: number } & (
  | { readonly kind: 'free' | 'edge' | 'unedited' | 'suggested' }
  | { readonly kind: 'before' | 'after'; readonly neighbour: RunEvent }
);

/** The ids of an event and of all that follows from it. These move with it, so it can never pass them. */
export function consequencesOf(analysis: Analysis, event: RunEvent): ReadonlySet<string> {
  const ids = new Set([event.id]);
  for (const { id, causeId } of analysis.events.slice(event.index + 1)) {
    if (causeId !== null && ids.has(causeId)) ids.add(id);
  }
  return ids;
}

/** The events worth landing just before or just after: the major ones, and all on the event's own lane. */
export function neighboursOf(analysis: Analysis, event: RunEvent): RunEvent[] {
  const own = consequencesOf(analysis, event);
  return analysis.events.filter(
    (other) =>
      !other.repeat && !own.has(other.id) && (other.weight === 'major' || other.actor === event.actor),
  );
}

/** Keeps a landing between the event's edge and the end of virtual time. */
export function withinReach(event: RunEvent, landing: Landing): Landing {
  if (landing.atMs < event.earliest.atMs) return { kind: 'edge', atMs: event.earliest.atMs };
  if (landing.atMs > LIMITS.virtualTimeMs) return { kind: 'free', atMs: LIMITS.virtualTimeMs };
  return landing;
}

function beside(neighbour: RunEvent, kind: 'before' | 'after'): Landing {
  return { kind, neighbour, atMs: neighbour.atMs + (kind === 'before' ? -1 : 1) };
}

export interface DragField {
  readonly event: RunEvent;
  /** In order of time. */
  readonly neighbours: readonly RunEvent[];
  readonly scale: TimeScale;
  /** The place that the hint asks for, if it is about this event. */
  readonly suggestedMs: number | null;
}

/** Snapping and rounding stay within the race window under the pointer, so that a drop gives the verdict shown there. */
export function landingAt(
  { event, neighbours, scale, suggestedMs }: DragField,
  x: number,
  windows: readonly RaceWindow[] = [],
): Landing {
  const window =
    windowAt(windows, scale, x) ?? (x < scale.x(event.earliest.atMs) ? windows[0] : windows.at(-1));
  const fromMs = window?.fromMs ?? -Infinity;
  const toMs = window && window !== windows.at(-1) ? window.toMs : Infinity;
  const isInWindow = (ms: number) => fromMs <= ms && ms <= toMs;
  const distance = (ms: number) => Math.abs(scale.x(ms) - x);
  const snapsTo = (ms: number) => distance(ms) <= PLACE_SNAP_PX && isInWindow(ms);

  if (snapsTo(event.plannedMs)) return { kind: 'unedited', atMs: event.plannedMs };
  if (suggestedMs !== null && snapsTo(suggestedMs))
    return withinReach(event, { kind: 'suggested', atMs: suggestedMs });
  if (x < scale.x(event.earliest.atMs) && window === windows[0])
    return { kind: 'edge', atMs: event.earliest.atMs };

  const byX = bisector(({ atMs }: RunEvent) => scale.x(atMs));
  const [nearest] = neighbours
    .slice(byX.left(neighbours, x - NEIGHBOUR_SNAP_PX), byX.right(neighbours, x + NEIGHBOUR_SNAP_PX))
    .sort((a, b) => distance(a.atMs) - distance(b.atMs))
    .map((neighbour) => beside(neighbour, x < scale.x(neighbour.atMs) ? 'before' : 'after'))
    .filter(({ atMs }) => isInWindow(atMs));
  if (nearest) return withinReach(event, nearest);

  const shiftAt = (at: number) => clamp(scale.ms(at), fromMs, toMs) - event.plannedMs;
  const shiftMs = roundestBetween(shiftAt(x - ROUNDING_PX), shiftAt(x + ROUNDING_PX)).ms;
  return withinReach(event, { kind: 'free', atMs: event.plannedMs + shiftMs });
}

/** One key press moves a second, but stops just past the first neighbour on the way, and at the unedited time. */
export function landingByKey(event: RunEvent, neighbours: readonly RunEvent[], direction: -1 | 1): Landing {
  const ahead = (ms: number) => (ms - event.atMs) * direction;
  const stops: Landing[] = [
    { kind: 'unedited', atMs: event.plannedMs },
    ...neighbours.map((neighbour) => beside(neighbour, direction < 0 ? 'before' : 'after')),
  ];
  const step: Landing = { kind: 'free', atMs: event.atMs + direction * KEY_STEP_MS };
  const first = stops
    .filter(({ atMs }) => ahead(atMs) > 0)
    .reduce((best, stop) => (ahead(stop.atMs) < ahead(best.atMs) ? stop : best), step);
  return withinReach(event, first);
}
