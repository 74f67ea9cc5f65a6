import { runOf } from '../../../../course/judging.ts';
import type { Framing, LessonStep } from '../../../../course/lessons/types.ts';
import { pointingInWords } from '../../../../course/sights.ts';

/** Tells a screen reader what has a ring. */
export function PointedAt({ step, framing }: { readonly step: LessonStep; readonly framing?: Framing }) {
  return (
    framing && <span className="visually-hidden"> {pointingInWords(framing, runOf(step.scenario))}</span>
  );
}
