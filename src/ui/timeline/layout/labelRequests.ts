import { group } from 'd3-array';
import type { Disturbance, Fold } from '../../../judge/types.ts';
import { DETAIL_ZOOM, type Dot } from './dots.ts';
import { clamp, overlaps, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';
import { joined } from './joined.ts';
import type { LabelRequest, LabelTone } from './labels.ts';
import type { Move } from './moves.ts';

export interface LaneContents {
  readonly dots: readonly Dot[];
  readonly folds: readonly (Extent & { readonly fold: Fold })[];
  readonly disturbances: readonly (Extent & { readonly disturbance: Disturbance })[];
  readonly moves: readonly Move[];
  /** The place that the hint asks to drag an event to. */
  readonly target: { readonly x: number; readonly text: string } | null;
}

const INSET_PX = 11;
const FEW_WINDOWS = 3;

/** Labels are placed in this order, and the last are the first to be dropped. */
const PRIORITY = [
  'lit',
  'singled',
  'disturbance',
  'note',
  'action',
  'move',
  'trouble',
  'major',
  'fold',
  'minor',
] as const;

type Ranked = LabelRequest & { readonly priority: (typeof PRIORITY)[number] };

export function foldText({ label, events, endless, isAbridged }: Fold): string {
  return endless ? `${label}, for ever` : `${label} ×${events.length}${isAbridged ? '+' : ''}`;
}

/** On a `tight` lane, loops of minor events have no label until the user zooms in. */
export function labelRequests(lane: LaneContents, area: PlotArea, tight: boolean): LabelRequest[] {
  const foldFrom = new Map(lane.folds.map(({ fold }) => [fold.events[0]?.id, fold]));
  const toldAtDot = new Map(lane.moves.flatMap((move) => asLabelOfDot(move, lane.dots, area)));
  const note = (id: string, text: string, x: number): Ranked => {
    const at = clamp(x, 0, area.width);
    return {
      id,
      text,
      tone: 'accent',
      anchor: { left: at, right: at },
      eventId: null,
      pointed: false,
      priority: 'note',
    };
  };

  const requests: Ranked[] = [
    ...lane.dots
      .flatMap((dot) => dotRequest(dot, foldFrom.get(dot.event.id), area, tight))
      .map((request) => ({ ...request, text: toldAtDot.get(request.id) ?? request.text })),
    ...windowRequests(lane, area),
    ...lane.moves
      .filter(({ eventId }) => !toldAtDot.has(eventId))
      .map(({ eventId, text, ghostX, x }): Ranked => ({
        ...note(`move ${eventId}`, text, (ghostX + x) / 2),
        side: 'above',
        priority: 'move',
      })),
    ...(lane.target ? [{ ...note('target', lane.target.text, lane.target.x), pointed: true }] : []),
  ];
  return requests.sort((a, b) => PRIORITY.indexOf(a.priority) - PRIORITY.indexOf(b.priority));
}

/** A move's words lie over the middle of its arc. Where another edited dot is there, they join the name of their own. */
function asLabelOfDot(move: Move, dots: readonly Dot[], area: PlotArea): [id: string, text: string][] {
  const own = dots.find(({ event }) => event.id === move.eventId);
  const [middle, size] = [(move.ghostX + move.x) / 2, area.measure(move.text, true)];
  const isMistakable = dots.some((dot) => dot !== own && dot.edited && Math.abs(dot.x - middle) < size);
  const text = `${own?.event.label}, ${move.text}`;
  return own && isMistakable && area.measure(text, true) < area.width / 2 ? [[move.eventId, text]] : [];
}

/** Windows that cover the very same stretch share one label, and on a lane with many so do those that overlap. */
function windowRequests({ disturbances, dots, folds, moves }: LaneContents, area: PlotArea): Ranked[] {
  const alike = [...group(disturbances, ({ left, right }) => `${left} ${right}`).values()];
  const stacks =
    alike.length <= FEW_WINDOWS
      ? alike
      : joined(disturbances.map((window) => ({ ...window.disturbance, window }))).map(({ items }) =>
          items.map(({ window }) => window),
        );
  return stacks.flatMap(([first, ...others], index): Ranked[] => {
    if (!first) return [];
    const { disturbance, left } = first;
    const right = Math.max(first.right, ...others.map((other) => other.right));
    const text = disturbance.label + (others.length > 0 ? `, and ${others.length} more` : '');
    const obstacles = [
      ...dots.map(({ x }) => ({ left: x, right: x })),
      ...moves.map(({ ghostX, x }) => ({ left: Math.min(ghostX, x), right: Math.max(ghostX, x) })),
      ...folds,
      ...disturbances.filter((other) => other !== first && !others.includes(other)),
    ];
    const size = area.measure(text, true);
    const inset = [left, ...obstacles.map((obstacle) => obstacle.right)]
      .map((x) => x + INSET_PX)
      .find(
        (x) =>
          x > left &&
          x + size + INSET_PX <= right &&
          !obstacles.some((obstacle) => overlaps({ left: x, right: x + size }, obstacle, INSET_PX - 1)),
      );
    const tone = disturbance.kind === 'fault' ? 'warning' : 'outage';
    return [
      {
        id: `disturbance ${index}`,
        text,
        tone,
        anchor: { left, right },
        eventId: null,
        pointed: false,
        priority: 'disturbance',
        inset,
      },
    ];
  });
}

function dotRequest(dot: Dot, fold: Fold | undefined, { zoom }: PlotArea, tight: boolean): Ranked[] {
  const priority = priorityOf(dot, fold);
  if ((priority === 'minor' || (tight && priority === 'fold')) && zoom < DETAIL_ZOOM) return [];
  const { event, x } = dot;
  return [
    {
      id: event.id,
      text: fold ? foldText(fold) : event.label,
      tone: toneOf(dot),
      anchor: { left: x, right: x },
      eventId: event.id,
      pointed: true,
      lit: dot.lit,
      priority,
      // The arc of a move and its words take the row above.
      ...((dot.invited || event.atMs !== event.plannedMs) && { side: 'below' }),
    },
  ];
}

function priorityOf(
  { event, selected, edited, invited, lit }: Dot,
  fold: Fold | undefined,
): Ranked['priority'] {
  if (lit) return 'lit';
  if (selected || edited || invited) return 'singled';
  if (event.repeat) return 'minor';
  if (event.tone === 'trouble') return 'trouble';
  if (event.weight === 'major') return event.causeId === null ? 'action' : 'major';
  return fold && event.tone === 'failure' ? 'fold' : 'minor';
}

function toneOf({ event, size, selected, edited, invited }: Dot): LabelTone {
  if (event.tone === 'trouble' && !event.repeat) return 'trouble';
  if (selected || edited || invited) return 'accent';
  return size === 'major' ? 'plain' : 'soft';
}
