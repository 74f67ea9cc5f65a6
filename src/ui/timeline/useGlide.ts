import { useEffect, useMemo, useState } from 'react';
import { blended, type TimeScale } from '../kit/geometry/timeScale.ts';
import { animate, prefersStillness } from '../kit/motion.ts';

const GLIDE_MS = 450;

/** Eases from one axis to the next after an edit, so that the eye can follow. Another `subject` cuts instead. */
export function useGlide(axis: TimeScale, width: number, subject: unknown): TimeScale {
  const [glide, setGlide] = useState({ from: axis, to: axis, width, subject, progress: 1 });
  if (glide.to !== axis) {
    const cut = glide.width !== width || glide.subject !== subject || prefersStillness();
    setGlide({ from: glide.to, to: axis, width, subject, progress: cut ? 1 : 0 });
  }
  const { from, to, progress } = glide;
  const moving = progress < 1;

  useEffect(() => {
    if (!moving) return undefined;
    return animate(GLIDE_MS, (share) =>
      setGlide((current) => (current.to === to ? { ...current, progress: share } : current)),
    );
  }, [moving, to]);

  return useMemo(() => {
    if (progress === 0 || progress === 1) return progress === 0 ? from : to;
    return blended(from, to, (1 - Math.cos(Math.PI * progress)) / 2, width);
  }, [from, to, progress, width]);
}
