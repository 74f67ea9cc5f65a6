import { useEffect, type RefObject } from 'react';
import { create } from 'zustand';
import type { RunEvent } from '../../../judge/types.ts';
import { isQuickRun } from '../../store.ts';
import { eventUnder } from './target.ts';

/** A pointer that only crosses a dot is gone again sooner than this. */
const DWELL_MS = 60;

/** The event on which the pointer rests, and which is worth preparing for a press or a drag. */
export const aim = create<{ readonly event: RunEvent | null }>()(() => ({ event: null }));

export function useAim(svg: RefObject<SVGSVGElement | null>): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    let dwelling: number | undefined;
    const lower = () => {
      window.clearTimeout(dwelling);
      if (aim.getState().event) aim.setState({ event: null });
    };
    const raise = ({ target, buttons }: PointerEvent) => {
      const event = buttons === 0 && isQuickRun() ? eventUnder(target) : undefined;
      if (event) dwelling = window.setTimeout(() => aim.setState({ event }), DWELL_MS);
    };
    svg.current?.addEventListener('pointerover', raise, options);
    svg.current?.addEventListener('pointerout', lower, options);
    svg.current?.addEventListener('pointerdown', lower, options);
    return () => {
      listening.abort();
      lower();
    };
  }, [svg]);
}
