import { drag, type D3DragEvent } from 'd3-drag';
import { select } from 'd3-selection';
import { useEffect, useEffectEvent, type RefObject } from 'react';
import type { RunEvent } from '../../../judge/types.ts';
import { landingAt, neighboursOf, type DragField } from '../../state/landing.ts';
import { guideTo } from '../../state/guide.ts';
import { shownEvents } from '../lanes/shown.ts';
import { shownWindows } from '../../state/windowsStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import type { PlotArea } from '../../kit/geometry/plotArea.ts';
import { dragRuns } from './dragRuns.ts';
import { eventUnder } from './target.ts';
import { relayTouch } from './touch.ts';

const THRESHOLD_PX = 4;

interface Grip {
  readonly event: RunEvent;
  /** The event's own place, so that a drag by its label does not make it jump to the pointer. */
  readonly x: number;
  readonly y: number;
}

type Gesture = D3DragEvent<SVGSVGElement, unknown, Grip>;

export function useEventDrag(svg: RefObject<SVGSVGElement | null>, area: PlotArea): void {
  const scaleNow = useEffectEvent(() => area.scale);

  useEffect(() => {
    const element = svg.current;
    if (!element) return undefined;

    const follow = (start: Gesture) => {
      const { event, x: startX } = start.subject;
      let begun: ReturnType<typeof begin> | undefined;
      let x: number | null = null;
      let request = 0;
      const gesture = new AbortController();
      const { target }: Event = start.sourceEvent;
      if (target instanceof SVGElement) relayTouch(target, element, gesture.signal);

      const land = () => {
        request = 0;
        if (x === null) return;
        begun ??= begin(event, scaleNow());
        begun.runs.point(landingAt(begun.field, x, shownWindows(event.id)));
      };
      start.on('drag', (move: Gesture) => {
        if (x === null && Math.abs(move.x - startX) <= THRESHOLD_PX) return;
        x = move.x;
        request ||= requestAnimationFrame(land);
      });
      start.on('end', ({ sourceEvent }: { sourceEvent: Event }) => {
        cancelAnimationFrame(request);
        gesture.abort();
        if (sourceEvent.type === 'touchcancel') return useWorkbench.getState().cancelDrag();
        land();
        begun?.runs.release();
      });
    };

    const behaviour = drag<SVGSVGElement, unknown, Grip | undefined>()
      .container(element)
      .clickDistance(THRESHOLD_PX)
      .filter(
        ({ button, ctrlKey }: MouseEvent) =>
          !button && !ctrlKey && useView.getState().holding === null && !useWorkbench.getState().drag,
      )
      .subject(({ sourceEvent, y }: { sourceEvent: Event; y: number }) => {
        const event = eventUnder(sourceEvent.target);
        return event && { event, x: scaleNow().x(event.atMs), y };
      })
      .on('start', follow);
    // d3 would claim every touch. Only those on a dot or a label are ours; any other may scroll the lanes.
    select(element).call(behaviour).style('touch-action', 'pan-y');
    return () => void select(element).on('.drag', null);
  }, [svg]);
}

function begin(event: RunEvent, scale: PlotArea['scale']) {
  const { analysis, beginDrag } = useWorkbench.getState();
  const { invitation } = guideTo(analysis);
  useView.setState({ playing: false });
  beginDrag(event);
  const suggestedMs = invitation?.eventId === event.id ? invitation.targetMs : null;
  const field: DragField = {
    event,
    scale,
    neighbours: neighboursOf(analysis, event).filter(shownEvents()),
    suggestedMs,
  };
  return { field, runs: dragRuns() };
}
