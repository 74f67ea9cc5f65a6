import { memo } from 'react';
import { sentencesOf } from '../../scenario/text.ts';
import { WhyButton } from '../features/explain/WhyButton.tsx';
import { RemoveFixButton } from '../features/guide/RemoveFixButton.tsx';
import { RemediesButton } from '../features/remedies/RemediesButton.tsx';
import { MoreMenu } from '../kit/Menu.tsx';
import { Unbroken } from '../kit/Unbroken.tsx';
import { onFirstInput } from '../kit/onDemand.tsx';
import { Tip } from '../kit/Tip.tsx';
import { useWorkbench } from '../state/store.ts';
import { BADGES } from '../kit/badges.tsx';
import { InferredNote } from '../features/guide/InferredNote.tsx';
import '../kit/verdict.css';

const RunItems = onFirstInput(async () => (await import('./RunItems.tsx')).RunItems);

const LOOSE_ENDS = 'None of the findings applies. That does not make the ending a good one.';

export function VerdictBar() {
  const verdict = useWorkbench((state) => state.analysis.verdict);
  const hasLooseEnds = useWorkbench((state) => state.analysis.hasLooseEnds);
  const title = useWorkbench((state) => state.analysis.verdictTitle);
  const { icon: Icon, meaning } = BADGES[verdict];
  return (
    <div className="verdict" data-verdict={verdict} data-loose-ends={hasLooseEnds || undefined}>
      <div className="verdict-status" role="status" aria-label="Verdict">
        <Tip text={hasLooseEnds ? LOOSE_ENDS : meaning} side="bottom">
          <span className="verdict-badge" tabIndex={0}>
            <Icon size={14} strokeWidth={3} aria-hidden />
            {title}
          </span>
        </Tip>{' '}
        <Sentences />
      </div>
      <Actions />
    </div>
  );
}

// Memoised, because a drag changes the verdict and menus are costly.
const Actions = memo(function Actions() {
  return (
    <>
      <RemoveFixButton />
      <WhyButton />
      <RemediesButton />
      <MoreMenu of="about this run">
        <RunItems />
      </MoreMenu>
    </>
  );
});

/** In characters, beside the buttons in a window of 1280 px. */
const ONE_LINE = 105;

function Sentences() {
  const { summary, briefCircumstances } = useWorkbench((state) => state.analysis);
  const [headline = '', ...rest] = sentencesOf(summary);
  return (
    <div className={rest.length > 0 || summary.length > ONE_LINE ? 'verdict-long' : undefined}>
      <p className="verdict-summary">
        <Unbroken text={headline} />{' '}
        <span className="verdict-rest">
          <Unbroken text={rest.join(' ')} />
        </span>
      </p>{' '}
      <p className="soft">
        <Unbroken text={briefCircumstances} /> <InferredNote />
      </p>
    </div>
  );
}
