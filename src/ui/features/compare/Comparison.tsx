import { ArrowUpDown, X } from 'lucide-react';
import { useState } from 'react';
import type { FindingChange } from '../../../explain/compare/finding-changes.ts';
import type { Side } from '../../../explain/compare/first-difference.ts';
import type { Analysis } from '../../../judge/types.ts';
import { counted, formatTime } from '../../../scenario/text.ts';
import { useFocusReturn } from '../../kit/focus.ts';
import { Button } from '../../kit/Button.tsx';
import { Tip } from '../../kit/Tip.tsx';
import { useWorkbench } from '../../state/store.ts';
import { goToBeginningOf } from '../../state/navigate.ts';
import { VerdictWord } from '../../kit/badges.tsx';
import { endComparison, useCompare } from '../../state/compareStore.ts';
import { swapRuns } from './comparing.ts';
import { runNames } from '../../state/rival.ts';
import { SideMark } from '../../kit/SideMark.tsx';
import { useScrolledTo } from './useScrolledTo.ts';
import './compare.css';

const CHANGES_AT_FIRST = 4;

export function Comparison() {
  useFocusReturn();
  const panel = useScrolledTo();
  const analysis = useWorkbench((state) => state.analysis);
  const pairing = useCompare((state) => state.pairing);
  if (!pairing) return null;
  const { rival, other, first, changes } = pairing;
  const [nameA, nameB] = runNames(rival, analysis, other);

  return (
    <section ref={panel} className="compare" aria-label="Comparison">
      <header>
        <h2>Comparison</h2>
        <Tip text="Put B on screen to read its events and edit it" side="bottom">
          <Button variant="quiet" icon={ArrowUpDown} onClick={swapRuns}>
            Swap
          </Button>
        </Tip>
        <Button variant="quiet" icon={X} aria-label="End the comparison" onClick={endComparison} />
      </header>
      <div>
        <RunName side="A" name={nameA} run={analysis} />
        <RunName side="B" name={nameB} run={other} />
      </div>
      {first ? (
        <p>
          <Button
            variant="link"
            onClick={() => goToBeginningOf({ eventId: first.eventId, fromMs: first.atMs })}
          >
            First difference{analysis.volumes.length > 1 && first.volume ? ` for ${first.volume}` : ''}, at{' '}
            {formatTime(first.atMs)}
          </Button>{' '}
          {first.sentence}
        </p>
      ) : (
        <p>The two runs do not differ: every event is the same, at the same time.</p>
      )}
      <Changes changes={changes} namesVolumes={analysis.volumes.length > 1} />
    </section>
  );
}

interface RunNameProps {
  readonly side: Side;
  readonly name: string;
  readonly run: Analysis;
}

function RunName({ side, name, run }: RunNameProps) {
  const dormant = run.edits.filter(({ status }) => status === 'dormant').length;
  return (
    <Tip text={run.summary} side="bottom">
      <p className="compare-run" tabIndex={0}>
        <SideMark side={side} /> <b>{name}</b>{' '}
        <VerdictWord verdict={run.verdict} verdictTitle={run.verdictTitle} />{' '}
        {dormant > 0 && <span className="tag tag-warning">{counted(dormant, 'edit')} dormant</span>}
      </p>
    </Tip>
  );
}

interface ChangesProps {
  readonly changes: readonly FindingChange[];
  readonly namesVolumes: boolean;
}

function Changes({ changes, namesVolumes }: ChangesProps) {
  const [all, setAll] = useState(false);
  if (changes.length === 0) return <p className="soft">No finding changes.</p>;
  return (
    <ul className="compare-changes" aria-label="Changed findings">
      {changes.slice(0, all ? undefined : CHANGES_AT_FIRST).map(({ kind, finding, detail }, index) => (
        <li key={index}>
          <Tip text={finding.sentence} side="bottom">
            <button
              type="button"
              data-change={kind}
              onClick={() => goToBeginningOf(kind === 'gone' ? { ...finding, eventId: null } : finding)}
            >
              <b>{kind} in A</b> {finding.kind}
              {namesVolumes && finding.volume !== null && ` of ${finding.volume}`}{' '}
              <span className="soft">{detail}</span>
            </button>
          </Tip>
        </li>
      ))}
      {changes.length > CHANGES_AT_FIRST && (
        <li>
          <Button variant="link" onClick={() => setAll(!all)}>
            {all ? 'Fewer' : `${changes.length - CHANGES_AT_FIRST} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}
