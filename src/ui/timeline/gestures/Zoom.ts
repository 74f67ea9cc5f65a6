import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { useEffect, useMemo, type RefObject } from 'react';
import { clamp } from '../../kit/geometry/plotArea.ts';
import { useWorkbench } from '../../state/store.ts';
import { currentViewport, MOST_ZOOM, panBy, showWindow } from '../viewport.ts';
import { eventUnder } from './target.ts';

interface ZoomProps {
  readonly svg: RefObject<SVGSVGElement | null>;
  readonly width: number;
}

/** A pinch or Mod+wheel zooms around the pointer. Dragging the background, or a sideways wheel, pans. */
export function Zoom({ svg, width }: ZoomProps): null {
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([1, MOST_ZOOM])
        .extent([
          [0, 0],
          [width, 0],
        ])
        .translateExtent([
          [0, 0],
          [width, 0],
        ])
        .clickDistance(3)
        .wheelDelta(({ deltaY, deltaMode }: WheelEvent) =>
          clamp(-deltaY * (deltaMode ? 0.2 : 0.02), -0.5, 0.5),
        )
        .filter(startsZoom)
        .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
          if (sourceEvent) showWindow({ left: transform.invertX(0), right: transform.invertX(width) });
        }),
    [width],
  );

  useEffect(() => {
    if (!svg.current) return undefined;
    const plot = select(svg.current);
    // Keys, the minimap and edits also move the viewport, so d3 is told where it is before each gesture.
    const catchUp = () => {
      const { left, right } = currentViewport();
      plot.property('__zoom', zoomIdentity.scale(width / (right - left)).translate(-left, 0));
    };
    plot
      .on('wheel.viewport mousedown.viewport touchstart.viewport', catchUp, { capture: true, passive: true })
      .on('wheel.pan', panSideways, { passive: false })
      .call(behaviour)
      .on('dblclick.zoom', null);
    return () => void plot.on('.zoom .viewport .pan', null);
  }, [svg, behaviour, width]);
  return null;
}

function startsZoom(input: MouseEvent | TouchEvent): boolean {
  if (useWorkbench.getState().drag) return false;
  if (input instanceof WheelEvent) return input.ctrlKey || input.metaKey;
  if ('touches' in input) return input.touches.length > 1;
  return input.button === 0 && !eventUnder(input.target);
}

function panSideways(wheel: WheelEvent): void {
  if (wheel.ctrlKey || wheel.metaKey) return wheel.preventDefault();
  const sideways = wheel.shiftKey ? wheel.deltaX || wheel.deltaY : wheel.deltaX;
  if (useWorkbench.getState().drag || (!wheel.shiftKey && Math.abs(sideways) <= Math.abs(wheel.deltaY)))
    return;
  wheel.preventDefault();
  panBy(sideways);
}
