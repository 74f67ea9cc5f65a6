import { drag, type D3DragEvent } from 'd3-drag';
import { select } from 'd3-selection';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Interval } from '../../../../judge/types.ts';
import { formatDuration } from '../../../../scenario/duration.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { useWorkbench } from '../../../state/store.ts';
import type { PlotArea } from '../../../kit/geometry/plotArea.ts';
import type { TimeScale } from '../../../kit/geometry/timeScale.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import { useView } from '../../../state/viewStore.ts';
import { showWindowForm, useBuilder } from '../../../state/builderStore.ts';
import { withNewItem } from '../../../state/changes/fresh.ts';
import { orRefusal } from '../../../../scenario/reread.ts';
import { scriptIds } from '../../../../model/carry/script-ids.ts';
import { windowInRun, withWindow } from '../../../state/changes/windows.ts';
import { kindTitle } from '../forms/words.ts';
import { drawn, PARTS, reshaped, type Part } from './reshape.ts';

const THRESHOLD_PX = 4;

/** One gesture: which window it is about, and what each place of the pointer makes of it. */
interface Shaper {
  readonly index: number;
  readonly title: string;
  readonly part: Part;
  readonly windowAt: (x: number) => Interval;
  readonly scenarioWith: (window: Interval) => Scenario;
}

type Gesture = D3DragEvent<SVGGElement, unknown, unknown>;

function shaperFor({ x: startX, sourceEvent }: Gesture, scale: TimeScale): Shaper | undefined {
  const { analysis } = useWorkbench.getState();
  const kind = useBuilder.getState().drawing;
  if (kind) {
    return {
      index: analysis.scenario.faults.length,
      title: kindTitle(kind),
      part: 'until',
      windowAt: (x) => drawn(scale, startX, x),
      scenarioWith: ({ fromMs, untilMs }) =>
        withNewItem(analysis, 'faults', fromMs, { kind, until: formatDuration(untilMs ?? fromMs) }),
    };
  }
  const { target } = sourceEvent as Event;
  const handle = target instanceof Element ? target.closest('[data-window]') : null;
  const part = PARTS.find((each) => each === handle?.getAttribute('data-part'));
  if (!part) return undefined;
  const index = Number(handle?.getAttribute('data-window'));
  return {
    index,
    title: kindTitle(analysis.scenario.faults[index]?.kind ?? ''),
    part,
    windowAt: (x) => reshaped(scale, windowInRun(analysis, index), part, startX, x),
    scenarioWith: (window) => withWindow(analysis, index, window),
  };
}

function follow(start: Gesture, shaper: Shaper, show: (inHand: Interval | null) => void): void {
  let { x } = start;
  let request = 0;
  let moved = false;
  let shown: Interval | undefined;
  let refusal: ScenarioError | undefined;
  // Escape ends the store's drag while the button is still down.
  const cancelled = () => shown !== undefined && !useWorkbench.getState().drag;

  // A move runs the whole simulation, so there is at most one for each frame.
  const land = () => {
    request = 0;
    const window = shaper.windowAt(x);
    if (cancelled() || (window.fromMs === shown?.fromMs && window.untilMs === shown.untilMs)) return;
    const scenario = orRefusal(() => shaper.scenarioWith(window));
    refusal = scenario instanceof ScenarioError ? scenario : undefined;
    if (scenario instanceof ScenarioError) return;
    const edge = scriptIds(scenario).faults[shaper.index]?.at(shaper.part === 'until' ? -1 : 0);
    useWorkbench
      .getState()
      .reshapeDrag(scenario, edge ?? '', `${shaper.title}, ${describeInterval(window)}.`);
    shown = window;
    show(window);
  };

  start.on('drag', (move: Gesture) => {
    x = move.x;
    moved ||= Math.abs(x - start.x) > THRESHOLD_PX;
    if (moved) request ||= requestAnimationFrame(land);
  });
  start.on('end', ({ sourceEvent }: { sourceEvent: Event }) => {
    cancelAnimationFrame(request);
    const interrupted = sourceEvent.type === 'touchcancel';
    if (moved && !interrupted) land();
    show(null);
    if (interrupted) return useWorkbench.getState().cancelDrag();
    if (cancelled()) return;
    const { endDrag, notify } = useWorkbench.getState();
    if (refusal) notify({ tone: 'error', text: `The window cannot go there. ${refusal.problem}` });
    endDrag();
    // A click on a window opens its form. A click while drawing has drawn nothing yet.
    const { open, drawing } = useBuilder.getState();
    if (open && (shown || !drawing)) showWindowForm(shaper.index);
  });
}

/** Draws, moves and resizes windows, each gesture as one undo entry. `layer` is the ref for the element that takes the drag. */
export function useWindowDrag(area: PlotArea) {
  const layer = useRef<SVGGElement>(null);
  const [inHand, setInHand] = useState<Interval | null>(null);
  const dragging = useWorkbench((state) => state.drag?.reshaping !== undefined);
  const begin = useEffectEvent((start: Gesture) => {
    const shaper = shaperFor(start, area.scale);
    useView.setState({ playing: false });
    if (shaper) follow(start, shaper, setInHand);
  });

  useEffect(() => {
    const element = layer.current;
    if (!element) return undefined;
    const behaviour = drag<SVGGElement, unknown>()
      .container(element)
      .clickDistance(THRESHOLD_PX)
      .filter(({ button, ctrlKey }: MouseEvent) => !button && !ctrlKey && useView.getState().holding === null)
      .on('start', (start: Gesture) => begin(start));
    select(element).call(behaviour);
    return () => void select(element).on('.drag', null);
  }, []);

  return { layer, inHand: dragging ? inHand : null };
}
