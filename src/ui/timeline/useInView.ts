import { useMemo, useState, type RefObject } from 'react';
import type { Strip } from '../kit/geometry/plotArea.ts';
import { useListener } from '../kit/useListener.ts';

/** The strip moves in steps of this, and reaches as far again past the view, so that scrolling seldom draws anew. */
const STEP_PX = 240;

/** The part of a scroller's content that is worth drawing. */
export function useInView(scroller: RefObject<HTMLElement | null>, height: number): Strip {
  const [step, setStep] = useState(0);
  useListener(scroller, 'scroll', () => setStep(Math.floor((scroller.current?.scrollTop ?? 0) / STEP_PX)));
  return useMemo(
    () => ({ top: (step - 1) * STEP_PX, bottom: (step + 2) * STEP_PX + height }),
    [step, height],
  );
}
