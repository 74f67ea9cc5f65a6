import { useEffect, type RefObject } from 'react';
import { create } from 'zustand';
import type { RunEvent } from '../../../judge/types.ts';
import { useListener } from '../../kit/useListener.ts';
import { isQuickRun } from '../../state/store.ts';
import { eventUnder } from './target.ts';

/** A pointer that only crosses a dot is gone again sooner than this. */
const DWELL_MS = 60;

/** The event on which the pointer rests, and which is worth preparing for a press or a drag. */
export const aim = create<{ readonly event: RunEvent | null }>()(() => ({ event: null }));

let dwelling: number | undefined;

function lower(): void {
  window.clearTimeout(dwelling);
  if (aim.getState().event) aim.setState({ event: null });
}

export function useAim(svg: RefObject<SVGSVGElement | null>): void {
  useListener(svg, 'pointerover', ({ target, buttons }) => {
    const event = buttons === 0 && isQuickRun() ? eventUnder(target) : undefined;
    if (event) dwelling = window.setTimeout(() => aim.setState({ event }), DWELL_MS);
  });
  useListener(svg, 'pointerout', lower);
  useListener(svg, 'pointerdown', lower);
  useEffect(() => lower, []);
}
