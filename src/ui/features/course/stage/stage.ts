import { create } from 'zustand';
import { cutShort, pauseAfter } from '../../../../course/cut-short.ts';
import { unmarked } from '../../../../course/disguise.ts';
import { runOf } from '../../../../course/judging.ts';
import type { LaneChoice, LessonStep, Pin, Spot } from '../../../../course/lessons/types.ts';
import { eventLike } from '../../../../course/phrase.ts';
import type { Analysis } from '../../../../judge/types.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { closeBuilder } from '../../../state/builderStore.ts';
import { useWorkbench, type Staging } from '../../../state/store.ts';
import { useView } from '../../../state/viewStore.ts';
import { useVisit } from '../../../state/visit.ts';
import { useLanes } from '../../../timeline/lanes/lanesStore.ts';

/** What a step draws on the timeline. Events are given as patterns. */
export interface Marking {
  /** Numbered from one, in this order. */
  readonly pins: readonly string[];
  readonly point?: string;
  readonly spot?: Spot;
}

interface Stage {
  /** What the run on the workbench was put there for. */
  readonly owner: LessonStep | Scenario | null;
  /** The only lanes to show. */
  readonly lanes: LaneChoice;
  /** Set while the rest of the run is hidden. Nothing can be changed then, since any change would show it. */
  readonly pausedAtMs: number | null;
  readonly marking: Marking;
}

const EMPTY: Stage = { owner: null, lanes: {}, pausedAtMs: null, marking: { pins: [] } };

export const useStage = create<Stage>()(() => EMPTY);

function hideLanes(): void {
  const { views, actors } = useStage.getState().lanes;
  const { analysis } = useWorkbench.getState();
  const allViews = analysis.volumes.flatMap(({ lanes }) => lanes.map(({ view }) => view));
  useLanes.setState({
    hiddenViews: allViews.filter((view) => views && !views.includes(view)),
    hiddenActors: analysis.actors.map(({ id }) => id).filter((id) => actors && !actors.includes(id)),
  });
}

export function showLanes(lanes: LaneChoice): void {
  useStage.setState({ lanes });
  hideLanes();
}

export function markTimeline(step: LessonStep, pins: readonly Pin[], point?: string): void {
  const spot = step.kind === 'look' ? step.spot : undefined;
  useStage.setState({ marking: { pins: pins.map(({ on }) => on), point, spot } });
}

/** A learner sees only their own drags. A trainer, whose run is its own owner, sees all. */
function stagingFor(owner: Stage['owner']): Staging {
  return { show: (analysis) => (owner && 'task' in owner ? unmarked(analysis, owner.scenario) : analysis) };
}

/** Puts a run on the workbench afresh. With `until`, only as far as that event. */
export function putOnStage(owner: LessonStep | Scenario, scenario: Scenario, until?: string): void {
  const lanes = 'task' in owner ? owner : {};
  const whole = stagingFor(owner);
  const last = until === undefined ? undefined : eventLike(runOf(scenario), until);
  const pausedAtMs = last ? pauseAfter(runOf(scenario), last) : null;
  const paused = {
    show: (analysis: Analysis) => cutShort(whole.show(analysis), pausedAtMs ?? 0),
    refusal: 'Answer first. Then you can move anything.',
  };
  useStage.setState({ owner, pausedAtMs, lanes });
  closeBuilder();
  useView.setState({ playing: false, holding: null, range: null, tab: 'story' });
  useWorkbench.getState().stage(last ? paused : whole, scenario);
  useWorkbench.getState().seek(pausedAtMs ?? 0);
  hideLanes();
}

export function showTheRest(): void {
  const { owner, pausedAtMs } = useStage.getState();
  if (pausedAtMs === null) return;
  useStage.setState({ pausedAtMs: null });
  useWorkbench.getState().stage(stagingFor(owner));
}

useWorkbench.subscribe((now, before) => {
  if (useStage.getState().owner && !now.drag && (now.analysis !== before.analysis || before.drag))
    hideLanes();
});

useVisit.subscribe(() => useStage.setState(EMPTY));
