import { create } from 'zustand';
import { cutShort, pauseAfter } from '../../../../course/cut-short.ts';
import { unmarked } from '../../../../course/disguise.ts';
import { runOf } from '../../../../course/judging.ts';
import { lanesAmong, type Target } from '../../../../course/lessons/target.ts';
import type { Framing, LaneChoice, LessonStep, Pin, Sight } from '../../../../course/lessons/types.ts';
import { eventLike } from '../../../../course/phrase.ts';
import { momentOf, runInSights } from '../../../../course/sights.ts';
import type { Analysis } from '../../../../judge/types.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { closeBuilder } from '../../../state/builderStore.ts';
import { showView } from '../../../state/navigate.ts';
import { useWorkbench, type Staging } from '../../../state/store.ts';
import { useView } from '../../../state/viewStore.ts';
import { useVisit } from '../../../state/visit.ts';
import { useLanes } from '../../../timeline/lanes/lanesStore.ts';

/** What a step draws on the timeline. Events are given as patterns. */
export interface Marking {
  /** Numbered from one, in this order. */
  readonly pins: readonly string[];
  readonly point?: string;
}

interface Stage {
  /** What the run on the workbench was put there for. */
  readonly owner: LessonStep | Scenario | null;
  /** The only lanes to show. */
  readonly lanes: LaneChoice;
  /** Set while the rest of the run is hidden. Nothing can be changed then, since any change would show it. */
  readonly pausedAtMs: number | null;
  readonly marking: Marking;
  /** Set until the step itself begins. */
  readonly sight: Sight | null;
  /** What has a ring, in the picture and on the lanes. */
  readonly targets: readonly Target[];
}

const EMPTY: Stage = {
  owner: null,
  lanes: {},
  pausedAtMs: null,
  marking: { pins: [] },
  sight: null,
  targets: [],
};

export const useStage = create<Stage>()(() => EMPTY);

function hideLanes(): void {
  const { analysis, view } = useWorkbench.getState();
  // The picture shows every party, so the condensed lanes under it leave none out.
  const { views, actors }: LaneChoice = view === 'cluster' ? {} : useStage.getState().lanes;
  const allViews = analysis.volumes.flatMap(({ lanes }) => lanes.map((lane) => lane.view));
  useLanes.setState({
    hiddenViews: allViews.filter((each) => views && !views.includes(each)),
    hiddenActors: analysis.actors.map(({ id }) => id).filter((id) => actors && !actors.includes(id)),
  });
}

export function showLanes(lanes: LaneChoice): void {
  useStage.setState({ lanes });
  hideLanes();
}

export function markTimeline(pins: readonly Pin[], point?: string): void {
  useStage.setState({ marking: { pins: pins.map(({ on }) => on), point } });
}

export function goToMomentOf(framing: Framing): void {
  useWorkbench.setState(({ analysis }) => momentOf(framing, analysis) ?? {});
}

/** A learner sees only their own drags. A trainer, whose run is its own owner, sees all. */
function stagingFor(owner: Stage['owner']): Staging {
  return { show: (analysis) => (owner && 'task' in owner ? unmarked(analysis, owner.scenario) : analysis) };
}

function startAfresh(staging: Staging, scenario: Scenario): void {
  closeBuilder();
  useView.setState({ playing: false, holding: null, range: null, tab: 'story' });
  useWorkbench.getState().stage(staging, scenario);
}

/** Puts a run on the workbench afresh. With `until`, only as far as that event. */
export function putOnStage(owner: LessonStep | Scenario, scenario: Scenario, until?: string): void {
  const step = 'task' in owner ? owner : undefined;
  const picture = step?.picture;
  const whole = stagingFor(owner);
  const last = until === undefined ? undefined : eventLike(runOf(scenario), until);
  const pausedAtMs = last ? pauseAfter(runOf(scenario), last) : null;
  const paused = {
    show: (analysis: Analysis) => cutShort(whole.show(analysis), pausedAtMs ?? 0),
    refusal: 'Answer first. Then you can move anything.',
  };
  useStage.setState({ owner, pausedAtMs, lanes: step ?? {}, sight: null, targets: picture?.point ?? [] });
  startAfresh(last ? paused : whole, scenario);
  showView(picture ? 'cluster' : 'lanes');
  if (picture) goToMomentOf(picture);
  else useWorkbench.getState().seek(pausedAtMs ?? 0);
  hideLanes();
}

/** From one of a step's sights to the next the run stays, so that the picture can travel through it. */
export function showSight(step: LessonStep, sight: Sight): void {
  const before = useStage.getState();
  const lanes = { views: lanesAmong(sight.point), actors: ['user'] };
  useStage.setState({ ...EMPTY, owner: step, lanes, sight, targets: sight.point });
  if (before.owner !== step || !before.sight) {
    const refusal = 'This is only to be looked at. Go on to the step itself.';
    startAfresh({ show: () => runInSights(step), refusal }, step.scenario);
    // The Cluster view would condense the lanes, and a sight may point at any of them.
    showView('lanes');
  }
  goToMomentOf(sight);
  hideLanes();
}

export function showTheRest(): void {
  const { owner, pausedAtMs } = useStage.getState();
  if (pausedAtMs === null) return;
  useStage.setState({ pausedAtMs: null });
  useWorkbench.getState().stage(stagingFor(owner));
}

useWorkbench.subscribe((now, before) => {
  const hasChanged = now.analysis !== before.analysis || now.view !== before.view || before.drag;
  if (useStage.getState().owner && !now.drag && hasChanged) hideLanes();
});

useVisit.subscribe(() => useStage.setState(EMPTY));
