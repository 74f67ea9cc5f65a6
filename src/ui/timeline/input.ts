import type { Analysis, BeliefLane, BeliefSpan, RunEvent } from '../../judge/types.ts';

/** What a mark rests on, where it comes from logs and not from a run. */
export type Basis = 'observed' | 'inferred' | 'snapshot' | 'simulated';

export interface LaneEvent
  extends
    Pick<RunEvent, 'id' | 'index' | 'atMs' | 'plannedMs' | 'actor' | 'label' | 'weight' | 'tone' | 'repeat'>,
    Partial<Pick<RunEvent, 'causeId' | 'sourceId'>> {
  readonly basis?: Basis;
  /** Said of it in place of its time. */
  readonly detail?: string;
}

export interface LaneSpan extends BeliefSpan {
  readonly certainty?: 'observed' | 'inferred' | 'unknown' | 'simulated';
  /** Wordings between `label` and `shortLabel`, the longest first. */
  readonly shorter?: readonly string[];
  /** Said of it in place of its times. */
  readonly detail?: string;
}

export interface SpanLane extends BeliefLane {
  readonly spans: readonly LaneSpan[];
  /** In place of what its view means in a run. */
  readonly meaning?: string;
}

/** All that the timeline draws. An `Analysis` is one, and imported logs give another. */
export interface TimelineInput extends Pick<
  Analysis,
  'folds' | 'activities' | 'disagreements' | 'disturbances' | 'findings' | 'edits' | 'endMs'
> {
  readonly events: readonly LaneEvent[];
  /** Times that a squeeze of the axis must not span, besides those of the large dots. */
  readonly landmarksMs?: readonly number[];
  readonly event: (id: string) => LaneEvent | undefined;
  readonly volumes: readonly { readonly volume: string; readonly lanes: readonly SpanLane[] }[];
}
