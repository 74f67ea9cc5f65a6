import { Check, CircleHelp, History, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import { verdictWord } from '../../judge/summary/verdict-title.ts';
import type { FindingKind, Verdict } from '../../scenario/names.ts';

export const BADGES: Readonly<Record<Verdict, { icon: LucideIcon; meaning: string }>> = {
  healthy: { icon: Check, meaning: 'Nothing goes wrong.' },
  healed: { icon: History, meaning: 'Something goes wrong, and then puts itself right.' },
  stuck: {
    icon: X,
    meaning: 'Something goes wrong, and stays wrong until a person steps in.',
  },
  undecided: { icon: CircleHelp, meaning: 'The run met a limit before it settled.' },
  unsafe: {
    icon: TriangleAlert,
    meaning: 'Data is at risk: a mounted volume is detached, or the wrong one is mounted.',
  },
};

interface VerdictWordProps {
  readonly verdict: Verdict;
  /** With the kinds of the findings, or with `verdictTitle`, a `healed` run is named by what happened, such as "Delayed". */
  readonly kinds?: readonly FindingKind[];
  readonly verdictTitle?: string;
}

/** A verdict within a line of text. */
export function VerdictWord({
  verdict,
  kinds,
  verdictTitle = verdictWord(verdict, kinds),
}: VerdictWordProps) {
  const { icon: Icon } = BADGES[verdict];
  return (
    <span className="verdict-word" data-verdict={verdict}>
      <Icon size={12} strokeWidth={3} aria-hidden />
      {verdictTitle}
    </span>
  );
}
