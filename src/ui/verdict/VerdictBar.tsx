import { Check, CircleHelp, History, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import type { Verdict } from '../../scenario/names.ts';
import { WhyButton } from '../explain/WhyButton.tsx';
import { BugActions } from '../guide/BugActions.tsx';
import { Tip } from '../kit/Tip.tsx';
import { useWorkbench } from '../store.ts';
import './verdict.css';

const BADGES: Readonly<Record<Verdict, { title: string; icon: LucideIcon; meaning: string }>> = {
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

export function VerdictBar() {
  const { verdict, summary, circumstances } = useWorkbench((state) => state.analysis);
  const { title, icon: Icon, meaning } = BADGES[verdict];
  return (
    <div className="verdict" data-verdict={verdict}>
      <div className="verdict-status" role="status" aria-label="Verdict">
        <Tip text={meaning} side="bottom">
          <span className="verdict-badge" tabIndex={0}>
            <Icon size={14} strokeWidth={3} aria-hidden />
            {title}
          </span>
        </Tip>{' '}
        <div>
          <p className="verdict-summary">{summary}</p>{' '}
          {circumstances && <p className="soft">{circumstances}</p>}
        </div>
      </div>
      <WhyButton />
      <BugActions />
    </div>
  );
}
