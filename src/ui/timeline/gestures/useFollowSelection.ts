import { useEffect, type RefObject } from 'react';
import { dotSelector, bringIntoView } from '../../kit/focus.ts';
import { useWorkbench } from '../../state/store.ts';

/** Keeps the selected dot in view, and brings the focus along if it was on a dot. */
export function useFollowSelection(svg: RefObject<SVGSVGElement | null>): void {
  const selection = useWorkbench((state) => state.selection);

  useEffect(() => {
    if (selection === null || useWorkbench.getState().drag) return;
    const dot = svg.current?.querySelector<SVGElement>(dotSelector(selection));
    if (svg.current?.contains(document.activeElement)) dot?.focus({ preventScroll: true });
    if (dot) bringIntoView(dot);
  }, [svg, selection]);
}
