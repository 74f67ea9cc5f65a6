import { useLayoutEffect, useRef, type RefObject } from 'react';
import { useCompare } from '../state/compareStore.ts';
import type { Picture } from './usePicture.ts';

/**
 * A comparison doubles the belief lanes. Where the window is too low for that, the timeline scrolls by as much as they
 * grow, so that it is their top that leaves the screen, and not the events. `height` is the height in view.
 */
export function useStillEvents(
  scroller: RefObject<HTMLElement | null>,
  height: number,
  { layout, area, gliding }: Picture,
): void {
  const rival = useCompare((state) => state.pairing?.rival);
  const before = useRef({ rival, layout, width: area.width, height, gliding });
  useLayoutEffect(() => {
    const was = before.current;
    before.current = { rival, layout, width: area.width, height, gliding };
    // The axis takes a few frames to make room for the other run, and the bands can be stacked anew in each.
    const isSettling = rival && (area.width !== was.width || gliding || was.gliding);
    const element = scroller.current;
    if (rival && height > was.height) {
      // The lanes get more room when the Cluster view is left, and a comparison may have begun there.
      element?.scrollTo({ top: Math.min(layout.actors.top, layout.height - height) });
    } else if (element && (rival !== was.rival || isSettling)) {
      const wereInSight = was.layout.actors.top < element.scrollTop + height;
      if (wereInSight) element.scrollBy({ top: layout.height - was.layout.height });
    }
  }, [scroller, height, rival, layout, area.width, gliding]);
}
