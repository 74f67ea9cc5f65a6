import { drag, type D3DragEvent } from 'd3-drag';
import { select } from 'd3-selection';
import { useEffect, useState, type RefObject } from 'react';
import { clamp, type Extent } from '../../kit/geometry/plotArea.ts';
import { currentViewport, showWindow } from '../viewport.ts';
import { useView } from '../../state/viewStore.ts';
import { scrubTo } from '../../state/navigate.ts';

const THRESHOLD_PX = 4;

type Gesture = D3DragEvent<SVGSVGElement, unknown, unknown>;

/** Dragging the window pans, dragging elsewhere chooses a range, and a click seeks. Returns the range being chosen. */
export function useMinimapDrag(svg: RefObject<SVGSVGElement | null>): Extent | null {
  const [choosing, setChoosing] = useState<Extent | null>(null);

  useEffect(() => {
    const element = svg.current;
    if (!element) return undefined;

    const follow = (start: Gesture) => {
      const { axis, width, left, right } = currentViewport();
      const pans = useView.getState().range !== null && start.x >= left && start.x <= right;
      const across = (x: number) => ({
        left: clamp(Math.min(start.x, x), 0, width),
        right: clamp(Math.max(start.x, x), 0, width),
      });
      start.on('drag', ({ x }: Gesture) => {
        if (pans) showWindow({ left: left + x - start.x, right: right + x - start.x });
        else setChoosing(across(x));
      });
      start.on('end', ({ x }: Gesture) => {
        setChoosing(null);
        if (Math.abs(x - start.x) < THRESHOLD_PX) scrubTo(axis.ms(x));
        else if (!pans) showWindow(across(x));
      });
    };

    select(element).call(drag<SVGSVGElement, unknown>().container(element).on('start', follow));
    return () => void select(element).on('.drag', null);
  }, [svg]);

  return choosing;
}
