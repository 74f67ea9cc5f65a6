import type { Analysis } from '../../../judge/types.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { actorsHeight, layoutActors, type ActorSection, type Invitation } from './actors.ts';
import { layoutBeliefs, type BeliefSection } from './beliefs.ts';
import type { Frame, Strip } from './frame.ts';
import type { Scene } from './scene.ts';

const BELIEF_SHARE = { one: 0.46, several: 0.6 };

/** What must not move under the pointer while an event is being dragged. */
export interface Pinned {
  readonly beliefsHeight: number;
}

export interface LayoutInput {
  readonly scene: Scene;
  readonly frame: Frame;
  /** The height on screen. The layout is taller if its lanes need more. */
  readonly height: number;
  /** The part that is scrolled into view. Lanes outside it take their room, but are not filled. */
  readonly inView: Strip;
  readonly selection: string | null;
  readonly invitation: Invitation | null;
  readonly inferred: readonly FindingKind[];
  readonly pinned: Pinned | null;
}

export interface Layout {
  readonly beliefs: BeliefSection;
  readonly actors: ActorSection;
  readonly height: number;
}

/** From a run to geometry, with no reference to the page. */
export function layoutTimeline(input: LayoutInput): Layout {
  const { scene, frame, height, inView, selection, invitation, inferred, pinned } = input;
  const { analysis, plan, lens } = scene;
  const share = scene.other || plan.sections.length > 1 ? BELIEF_SHARE.several : BELIEF_SHARE.one;
  const beliefs = layoutBeliefs(scene, inferred, frame, {
    height:
      pinned?.beliefsHeight ?? Math.min(height * share, height - actorsHeight(plan.lanes.length, 'easy')),
    mostHeight: height - actorsHeight(plan.lanes.length, 'least'),
    exact: pinned !== null,
    inView,
  });
  const attention = {
    selected: selection,
    dragged: pinned && selection,
    lit: lens.lit,
    invited: invitation?.eventId ?? null,
    edited: new Set(
      analysis.edits.filter(({ status }) => status === 'applied').map(({ edit }) => edit.event),
    ),
  };
  const actors = layoutActors(analysis, plan, attention, invitation, frame, {
    top: beliefs.height,
    bottom: height,
    inView,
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
