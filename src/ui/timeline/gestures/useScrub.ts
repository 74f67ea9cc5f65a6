import { drag } from 'd3-drag';
import { select } from 'd3-selection';
import { useEffect, useEffectEvent, type RefObject } from 'react';
import { scrubTo } from '../../state/navigate.ts';
import { clamp, type PlotArea } from '../../kit/geometry/plotArea.ts';

export function useScrub(svg: RefObject<SVGSVGElement | null>, area: PlotArea): void {
  const scrub = useEffectEvent((x: number) => scrubTo(area.scale.ms(clamp(x, 1, area.width - 1))));

  useEffect(() => {
    const element = svg.current;
    if (!element) return undefined;
    const behaviour = drag<SVGSVGElement, unknown>()
      .container(element)
      .on('start drag', ({ x }: { x: number }) => scrub(x));
    select(element).call(behaviour);
    return () => void select(element).on('.drag', null);
  }, [svg]);
}
