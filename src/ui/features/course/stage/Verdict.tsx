import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorkbench } from '../../../state/store.ts';
import { BADGES } from '../../../kit/badges.tsx';

interface VerdictProps {
  /** What to say in its place. */
  readonly withheld?: string;
  readonly spotted?: boolean;
  readonly children?: ReactNode;
}

/** The verdict alone. The workbench's bar also names the causes and offers the fix, which is the learner's job. */
export function Verdict({ withheld, spotted, children }: VerdictProps) {
  const { verdict, verdictTitle, summary } = useWorkbench((state) => state.analysis);
  const [title, Icon] = withheld ? ['Hidden', EyeOff] : [verdictTitle, BADGES[verdict].icon];
  return (
    <div className="verdict" data-verdict={withheld ? 'hidden' : verdict} data-spotted={spotted}>
      <div className="verdict-status" role="status" aria-label="Verdict">
        <span className="verdict-badge">
          <Icon size={14} strokeWidth={3} aria-hidden /> {title}
        </span>{' '}
        <p className="verdict-summary">{withheld ?? summary}</p>
      </div>
      {children}
    </div>
  );
}
