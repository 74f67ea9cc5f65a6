import { group } from 'd3-array';
import type { Analysis, BeliefLane, BeliefSpan, Fold, RunEvent } from '../../../judge/types.ts';
import type { LaneChoices } from '../lanes/choices.ts';
import { filterOf } from '../lanes/filter.ts';

export interface Detail {
  readonly plumbing: boolean;
  readonly repeats: boolean;
}

export interface BeliefRow {
  readonly volume: string;
  readonly lane: BeliefLane;
  readonly span: BeliefSpan;
}

export interface EventRow {
  readonly event: RunEvent;
  /** The repeats that this row stands for, while they are not listed. */
  readonly fold: Fold | undefined;
  /** The beliefs that begin with it. */
  readonly beliefs: readonly BeliefRow[];
  /** The beliefs that end with it, and that nothing replaces. */
  readonly dropped: readonly BeliefRow[];
}

/** Volume by volume and party by party, as the timeline's lanes are. */
export function beliefRows(analysis: Analysis, choices: LaneChoices): BeliefRow[] {
  const { hasVolume } = filterOf(analysis, choices);
  return analysis.volumes
    .filter(({ volume }) => hasVolume(volume))
    .flatMap(({ volume, lanes }) =>
      lanes
        .filter(({ view }) => !choices.hiddenViews.includes(view))
        .flatMap((lane) => lane.spans.map((span) => ({ volume, lane, span }))),
    );
}

/** The selected event and edited ones are listed at any level of detail, and so is a minor event that changes a belief. */
export function eventRows(
  analysis: Analysis,
  choices: LaneChoices,
  { plumbing, repeats }: Detail,
  selection: string | null,
): EventRow[] {
  const { hasEvent } = filterOf(analysis, choices);
  const beliefs = beliefRows(analysis, choices);
  const begun = group(beliefs, ({ span }) => span.eventId);
  const ended = group(beliefs.filter(leavesGap), ({ span }) => span.endEventId);
  const folds = new Map(repeats ? [] : analysis.folds.map((fold) => [fold.events[0]?.id, fold]));
  const edited = new Set(analysis.scenario.edits.map(({ event }) => event));
  const isWanted = ({ id, weight, repeat }: RunEvent) =>
    edited.has(id) ||
    ((repeats || !repeat) && (plumbing || weight === 'major' || begun.has(id) || ended.has(id)));
  return analysis.events
    .filter((event) => event.id === selection || (isWanted(event) && hasEvent(event)))
    .map((event) => ({
      event,
      fold: folds.get(event.id),
      beliefs: begun.get(event.id) ?? [],
      dropped: ended.get(event.id) ?? [],
    }));
}

function leavesGap({ lane, span: { untilMs } }: BeliefRow): boolean {
  return untilMs !== null && !lane.spans.some(({ fromMs }) => fromMs === untilMs);
}
