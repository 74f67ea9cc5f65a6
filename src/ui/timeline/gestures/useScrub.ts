import { drag } from 'd3-drag';
import { select } from 'd3-selection';
import { useEffect, useEffectEvent, type RefObject } from 'react';
import { scrubTo } from '../../transport/navigate.ts';
import { clamp, type Frame } from '../layout/frame.ts';

export function useScrub(svg: RefObject<SVGSVGElement | null>, frame: Frame): void {
  const scrub = useEffectEvent((x: number) => scrubTo(frame.scale.ms(clamp(x, 1, frame.width - 1))));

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
