import { useEffect, useMemo, useState, type RefObject } from 'react';
import type { Strip } from './layout/frame.ts';

/** The strip moves in steps of this, and reaches as far again past the view, so that scrolling seldom draws anew. */
const STEP_PX = 240;

/** The part of a scroller's content that is worth drawing. */
export function useInView(scroller: RefObject<HTMLElement | null>, height: number): Strip {
  const [step, setStep] = useState(0);
  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const read = () => setStep(Math.floor(element.scrollTop / STEP_PX));
    element.addEventListener('scroll', read, { passive: true });
    return () => element.removeEventListener('scroll', read);
  }, [scroller]);
  return useMemo(
    () => ({ top: (step - 1) * STEP_PX, bottom: (step + 2) * STEP_PX + height }),
    [step, height],
  );
}
