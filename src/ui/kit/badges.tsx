import { Check, CircleHelp, History, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import type { Verdict } from '../../scenario/names.ts';

export const BADGES: Readonly<Record<Verdict, { title: string; icon: LucideIcon; meaning: string }>> = {
  healthy: { title: 'Healthy', icon: Check, meaning: 'Nothing goes wrong.' },
  healed: { title: 'Healed', icon: History, meaning: 'Something goes wrong, and then puts itself right.' },
  stuck: {
    title: 'Stuck',
    icon: X,
    meaning: 'Something goes wrong, and stays wrong until a person steps in.',
  },
  undecided: { title: 'Undecided', icon: CircleHelp, meaning: 'The run met a limit before it settled.' },
  unsafe: {
    title: 'Unsafe',
    icon: TriangleAlert,
    meaning: 'Data is at risk: a mounted volume is detached, or the wrong one is mounted.',
  },
};

/** A verdict within a line of text. */
export function VerdictWord({ verdict }: { readonly verdict: Verdict }) {
  const { title, icon: Icon } = BADGES[verdict];
  return (
    <span className="verdict-word" data-verdict={verdict}>
      <Icon size={12} strokeWidth={3} aria-hidden />
      {title}
    </span>
  );
}
