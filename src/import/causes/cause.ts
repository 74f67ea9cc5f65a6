import type { CauseId } from '../../scenario/names.ts';
import { reworded, type CloudTraits } from '../../versions/clouds.ts';
import { cite, type Citation } from '../comparable.ts';
import type { SuggestedCommand } from '../diagnose/commands.ts';
import { capitalised } from '../words.ts';
import { clueOf, roughly } from './clues.ts';
import type { Blockage, Clue, Confidence } from './evidence.ts';
import { outlookOf } from './outlook.ts';
import { sentenceOf } from './sentences.ts';
import { CAUSE_TITLES } from './titles.ts';

export interface Reason {
  readonly text: string;
  readonly lines: readonly Citation[];
}

/** Why a step in a volume's life is blocked, or was. */
export interface Cause extends Pick<Blockage, 'step' | 'error' | 'caller'> {
  readonly id: CauseId;
  readonly volume: string | null;
  readonly confidence: Confidence;
  readonly title: string;
  readonly summary: string;
  /** Whether it clears by itself, and when. */
  readonly outlook: string;
  /** A later line shows that it has ended. */
  readonly isOver: boolean;
  /** The id of that line. */
  readonly endedBy: string | null;
  /** A line shows a success, and nothing tells whether that came later. */
  readonly mayBeOver: boolean;
  /** How long it is seen to last, or 0 if the lines do not tell. */
  readonly lastedMs: number;
  readonly evidence: readonly Reason[];
  readonly settle: SuggestedCommand;
}

export function reasonOf({ text, lines }: Clue, cloud: CloudTraits): Reason {
  return { text: `${capitalised(reworded(text, cloud))}.`, lines: lines.map(cite) };
}

/** `name` is the one by which its owner knows the volume best. */
export function causeOf(
  blockage: Blockage,
  volume: string | null,
  name: string | null,
  settle: SuggestedCommand,
  cloud: CloudTraits,
): Cause {
  const { id, step, error, caller, confidence, clues, streak, doubt } = blockage;
  const mayBeHere = id === 'attached-elsewhere' && blockage.circumstance === 'maybe-same-server';
  const after = streak?.end ?? doubt;
  const isCited = clues.some(({ lines }) => lines.some((line) => line === after));
  const told = ({ text, lines, unendedMs }: Clue): Clue => ({
    text: unendedMs && !after ? `${text}, and no line in ${roughly(unendedMs)} shows the step succeed` : text,
    lines,
  });
  return {
    id,
    step,
    error,
    caller,
    volume,
    confidence,
    settle,
    title: mayBeHere ? 'Attached already' : reworded(CAUSE_TITLES[id], cloud),
    summary: sentenceOf(blockage, name, cloud),
    outlook: reworded(outlookOf(blockage), cloud),
    isOver: Boolean(streak?.end),
    endedBy: streak?.end ? cite(streak.end).id : null,
    lastedMs: streak?.lastedMs ?? 0,
    mayBeOver: doubt !== undefined,
    evidence: [...clues.map(told), ...(after && !isCited ? [clueOf(after)] : [])].map((clue) =>
      reasonOf(clue, cloud),
    ),
  };
}
