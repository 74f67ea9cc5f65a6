import type { FindingKind } from '../../../scenario/names.ts';
import type { PlotArea, Strip } from '../../kit/geometry/plotArea.ts';
import type { Invitation } from '../../state/guide.ts';
import type { TimelineInput } from '../input.ts';
import { actorsHeight, HEADING_PX, layoutActors, type ActorSection } from './actors.ts';
import { layoutBeliefs, type BeliefSection } from './beliefs.ts';
import type { Scene } from './scene.ts';

const BELIEF_SHARE = { one: 0.46, several: 0.6 };

/** What must not move under the pointer while an event is being dragged. */
export interface Pinned {
  readonly beliefsHeight: number;
}

export interface LayoutInput {
  readonly scene: Scene;
  readonly area: PlotArea;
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
export function layoutTimeline({
  scene,
  area,
  height,
  inView,
  selection,
  invitation,
  inferred,
  pinned,
}: LayoutInput): Layout {
  const { input, plan, lit } = scene;
  const share = scene.isCondensed
    ? 1
    : scene.other || plan.sections.length > 1
      ? BELIEF_SHARE.several
      : BELIEF_SHARE.one;
  const beliefs = layoutBeliefs(scene, inferred, area, {
    height:
      pinned?.beliefsHeight ?? Math.min(height * share, height - actorsHeight(plan.lanes.length, 'easy')),
    mostHeight: height - actorsHeight(plan.lanes.length, 'least'),
    exact: pinned !== null,
    inView,
  });
  const attention = {
    selected: selection,
    dragged: pinned && selection,
    lit,
    invited: invitation?.eventId ?? null,
    edited: new Set(input.edits.filter(({ status }) => status === 'applied').map(({ edit }) => edit.event)),
  };
  const actors = layoutActors(input, plan, attention, invitation, area, {
    // The strip beside the heading of the events holds flags, if there are any.
    top: beliefs.height - (scene.isCondensed && !scene.other && !scene.hasNotes ? HEADING_PX : 0),
    bottom: height,
    inView,
  });
  return { beliefs, actors, height: Math.max(actors.bottom, height) };
}

/** The times besides those of events that the axis must make room for: old places, and the hint's target. */
export function placesOfInterest(input: TimelineInput, invitation: Invitation | null): number[] {
  const ghosts = input.edits.flatMap(({ edit }) => {
    const event = input.event(edit.event);
    return event && event.plannedMs !== event.atMs ? [event.plannedMs] : [];
  });
  return invitation ? [...ghosts, invitation.targetMs] : ghosts;
}
