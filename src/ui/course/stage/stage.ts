import { create } from 'zustand';
import { unmarked } from '../../../course/disguise.ts';
import { runOf } from '../../../course/judging.ts';
import type { Spot, Step } from '../../../course/lessons/types.ts';
import { eventLike } from '../../../course/phrase.ts';
import { pauseAfter, veiled } from '../../../course/veil.ts';
import type { Analysis } from '../../../judge/types.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { closeBuilder } from '../../build/builderStore.ts';
import { useLanes } from '../../lanes/lanesStore.ts';
import { useWorkbench } from '../../store.ts';
import { useView } from '../../viewStore.ts';
import { useVisit } from '../visit.ts';

/** What a step draws on the timeline. Events are given as patterns. */
export interface Marking {
  /** Numbered from one, in this order. */
  readonly pins: readonly string[];
  readonly point?: string;
  readonly spot?: Spot;
}

interface Stage {
  /** What the run on the workbench was put there for. */
  readonly owner: Step | Scenario | null;
  /** The only lanes to show. */
  readonly lanes: Pick<Step, 'views' | 'actors'>;
  /** Set while the rest of the run is hidden. Nothing can be changed then, since any change would show it. */
  readonly veil: Analysis | null;
  readonly marking: Marking;
}

const EMPTY: Stage = { owner: null, lanes: {}, veil: null, marking: { pins: [] } };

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

export function showLanes(lanes: Stage['lanes']): void {
  useStage.setState({ lanes });
  hideLanes();
}

/** A learner sees only their own drags. A trainer, whose run is its own owner, sees all. */
function asShown(analysis: Analysis, owner: Stage['owner']): Analysis {
  return owner && 'task' in owner ? unmarked(analysis, owner.scenario) : analysis;
}

/** Puts a run on the workbench afresh. With `until`, only as far as that event. */
export function putOnStage(
  owner: Step | Scenario,
  scenario: Scenario,
  lanes: Stage['lanes'],
  until?: string,
): void {
  const whole = asShown(runOf(scenario), owner);
  const last = until === undefined ? undefined : eventLike(whole, until);
  const veil = last ? veiled(whole, pauseAfter(whole, last)) : null;
  useStage.setState({ owner, veil, lanes });
  closeBuilder();
  useView.setState({ playing: false, holding: null, range: null, tab: 'story' });
  useWorkbench.setState({
    scenario,
    opened: scenario,
    analysis: veil ?? whole,
    playheadMs: veil?.endMs ?? 0,
    selection: null,
    drag: null,
    past: [],
    future: [],
  });
  hideLanes();
}

export function liftVeil(): void {
  const { veil } = useStage.getState();
  if (!veil) return;
  useStage.setState({ veil: null });
  useWorkbench.setState({ analysis: runOf(veil.scenario) });
}

useWorkbench.subscribe((now, before) => {
  const { owner, veil } = useStage.getState();
  if (!owner) return;
  const shown = asShown(now.analysis, owner);
  if (veil && (now.drag || now.analysis !== veil)) {
    const { scenario } = veil;
    useWorkbench.setState({ scenario, analysis: veil, drag: null, past: [], future: [] });
    now.notify({ tone: 'info', text: 'Answer first. Then you can move anything.' });
  } else if (shown !== now.analysis) useWorkbench.setState({ analysis: shown });
  else if (!now.drag && (now.analysis !== before.analysis || before.drag)) hideLanes();
});

useVisit.subscribe(() => useStage.setState(EMPTY));
