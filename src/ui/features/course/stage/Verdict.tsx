import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { sentencesOf } from '../../../../scenario/text.ts';
import { useWorkbench } from '../../../state/store.ts';
import { BADGES } from '../../../kit/badges.tsx';
import { Unbroken } from '../../../kit/Unbroken.tsx';

interface VerdictProps {
  /** What to say in its place. */
  readonly withheld?: string;
  readonly spotted?: boolean;
  /** A wait of under two minutes is no finding, but someone who was paged for it would not say that nothing went wrong. */
  readonly isAfterPage?: boolean;
  readonly children?: ReactNode;
}

/** The verdict alone. The workbench's bar also names the causes and offers the fix, which is the learner's job. */
export function Verdict({ withheld, spotted, isAfterPage, children }: VerdictProps) {
  const { verdict, verdictTitle, summary } = useWorkbench((state) => state.analysis);
  const isRecovery = isAfterPage && verdict === 'healthy';
  const [, ...rest] = sentencesOf(summary);
  const [title, Icon] = withheld
    ? ['Hidden', EyeOff]
    : [isRecovery ? 'Recovered' : verdictTitle, BADGES[verdict].icon];
  return (
    <div className="verdict" data-verdict={withheld ? 'hidden' : verdict} data-spotted={spotted}>
      <div className="verdict-status" role="status" aria-label="Verdict">
        <span className="verdict-badge">
          <Icon size={14} strokeWidth={3} aria-hidden /> {title}
        </span>{' '}
        <p className="verdict-summary">
          <Unbroken text={withheld ?? ((isRecovery && rest.join(' ')) || summary)} />
        </p>
      </div>
      {children}
    </div>
  );
}
