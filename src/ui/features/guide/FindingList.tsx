import { useState } from 'react';
import type { Finding } from '../../../judge/types.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { askWhy } from '../../state/whyStore.ts';
import { Button } from '../../kit/Button.tsx';
import { Tip } from '../../kit/Tip.tsx';
import { goToBeginningOf } from '../../state/navigate.ts';

/** A longer list starts with one finding of each kind. */
const FEW = 6;

interface FindingListProps {
  readonly findings: readonly Finding[];
  readonly inferred: readonly FindingKind[];
}

export function FindingList({ findings, inferred }: FindingListProps) {
  const [all, setAll] = useState(false);
  const isFirstOfKind = (finding: Finding) => finding === findings.find(({ kind }) => kind === finding.kind);
  const samples = findings.length <= FEW ? findings : findings.filter(isFirstOfKind);
  return (
    <>
      <ol className="plain-list finding-list">
        {(all ? findings : samples).map((finding, index) => (
          <li key={index}>
            <button type="button" onClick={() => goToBeginningOf(finding)}>
              <Unbroken text={finding.sentence} /> <span className="tag">{finding.kind}</span>{' '}
              {inferred.includes(finding.kind) && (
                <Tip text="This follows from the upstream source, but the report does not show it.">
                  <span className="tag tag-warning">inferred</span>
                </Tip>
              )}
            </button>{' '}
            <Button variant="link" aria-label={`Why: ${finding.label}`} onClick={() => askWhy(finding)}>
              Why?
            </Button>
          </li>
        ))}
      </ol>
      {samples.length < findings.length && (
        <p>
          <Button variant="link" onClick={() => setAll(!all)}>
            {all ? 'Show one of each kind' : `Show all ${findings.length} findings`}
          </Button>
        </p>
      )}
    </>
  );
}
