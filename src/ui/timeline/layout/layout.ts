import type { ActorLane, Analysis } from '../../../analysis/types.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { layoutActors, leastActorsHeight, type ActorSection, type Invitation } from './actors.ts';
import { layoutBeliefs, type BeliefSection } from './beliefs.ts';
import type { Frame } from './frame.ts';

const BELIEF_SHARE = 0.46;

/** What must not move under the pointer while an event is being dragged. */
export interface Pinned {
  readonly beliefsHeight: number;
  readonly actors: readonly ActorLane[];
}

export interface LayoutInput {
  readonly analysis: Analysis;
  readonly frame: Frame;
  /** The height on screen. The layout is taller if its lanes need more. */
  readonly height: number;
  readonly selection: string | null;
  readonly invitation: Invitation | null;
  readonly inferred: readonly FindingKind[];
  readonly lit: ReadonlySet<string> | null;
  readonly pinned: Pinned | null;
}

export interface Layout {
  readonly beliefs: BeliefSection;
  readonly actors: ActorSection;
  readonly height: number;
}

/** From a run to geometry, with no reference to the page. */
export function layoutTimeline(input: LayoutInput): Layout {
  const { analysis, frame, height, selection, invitation, inferred, lit, pinned } = input;
  const lanes = pinned?.actors ?? analysis.actors;
  const beliefs = layoutBeliefs(analysis, inferred, frame, {
    height:
      pinned?.beliefsHeight ?? Math.min(height * BELIEF_SHARE, height - leastActorsHeight(lanes.length)),
    exact: pinned !== null,
  });
  const attention = {
    selected: selection,
    dragged: pinned && selection,
    lit,
    invited: invitation?.eventId ?? null,
    edited: new Set(
      analysis.edits.filter(({ status }) => status === 'applied').map(({ edit }) => edit.event),
    ),
  };
  const actors = layoutActors(analysis, lanes, attention, invitation, frame, {
    top: beliefs.height,
    bottom: height,
  });
  return { beliefs, actors, height: Math.max(actors.bottom, height) };
}

/** The times besides those of events that the axis must make room for: old places, and the hint's target. */
export function placesOfInterest(analysis: Analysis, invitation: Invitation | null): number[] {
  const ghosts = analysis.edits.flatMap(({ edit }) => {
    const event = analysis.event(edit.event);
    return event && event.plannedMs !== event.atMs ? [event.plannedMs] : [];
  });
  return invitation ? [...ghosts, invitation.targetMs] : ghosts;
}
