import type { ViewKind } from '../../../judge/types.ts';
import type { LaneEvent, TimelineInput } from '../input.ts';
import type { Scene } from '../layout/scene.ts';
import { ALL_EVENTS } from './actorPlan.ts';

const MAIN_VIEWS: ReadonlySet<ViewKind> = new Set(['asow', 'aws', 'kubelet']);

/** By its id, since a scene that is made again for a drag has every event on the shared lane already. */
function isAction({ id }: LaneEvent): boolean {
  return id.startsWith('user/');
}

function condense(
  input: TimelineInput,
  isKept: (event: LaneEvent) => boolean,
  lit: Scene['lit'],
): TimelineInput {
  // The picture tells each event in its turn, so only the actions need a label here.
  const onLane = (event: LaneEvent): LaneEvent => ({
    ...event,
    actor: ALL_EVENTS.id,
    ...(!isAction(event) && !lit?.has(event.id) && { weight: 'minor', tone: 'normal' }),
  });
  const events = input.events.filter((event) => isKept(event) || lit?.has(event.id)).map(onLane);
  const byId = new Map(events.map((event) => [event.id, event]));
  return {
    ...input,
    events,
    event(id) {
      const event = byId.get(id) ?? input.event(id);
      return event && (byId.has(id) ? event : onLane(event));
    },
    landmarksMs: events.map(({ atMs }) => atMs),
    folds: [],
    activities: [],
    disturbances: [],
    disagreements: [],
    volumes: input.volumes.map(({ volume, lanes }) => ({
      volume,
      lanes: lanes.filter(({ view }) => MAIN_VIEWS.has(view)),
    })),
  };
}

/** What goes under the Cluster view: the ASOW, AWS and kubelet lanes of one volume, and one lane of events. */
export function condensed(scene: Scene, focus: string | null, isKept: (event: LaneEvent) => boolean): Scene {
  const { input, other, plan, lit } = scene;
  const open = plan.sections.flatMap((each) => (each.kind === 'volume' && each.open ? [each] : []));
  const section = open.find(({ volume }) => volume === focus) ?? open[0];
  return {
    ...scene,
    input: condense(input, isKept, lit),
    other: other && condense(other, () => false, null),
    plan: {
      sections: section ? [section] : [],
      unfolded: new Set(section && [section.volume]),
      lanes: [ALL_EVENTS],
      foldControl: null,
    },
    lone: true,
    isCondensed: true,
  };
}
