import type { Printouts } from '../printouts.ts';
import type { Recording } from '../recording.ts';
import { compare } from './compare.ts';
import { describeDifference } from './differences.ts';
import { misprints } from './printouts.ts';
import { describeMiswording, miswordings } from './wording.ts';

/** All that a recording has against the model. Texts are compared only if the changes agree, since they follow from them. */
export interface Objections {
  readonly to: 'changes' | 'wording' | null;
  readonly sentences: readonly string[];
}

export function objectionsOf(recording: Recording, printouts?: Printouts): Objections {
  const { trace, differences } = compare(recording);
  if (differences.length > 0) return { to: 'changes', sentences: differences.map(describeDifference) };
  const sentences = [
    ...miswordings(recording, trace).map(describeMiswording),
    ...new Set(
      (printouts ? misprints(printouts, { trace, differences }) : []).flatMap((each) => each.differences),
    ),
  ];
  return { to: sentences.length > 0 ? 'wording' : null, sentences };
}
