import { useId } from 'react';
import type { Verdict } from '../../../scenario/names.ts';
import type { Scenario } from '../../../scenario/types.ts';
import type { Standing } from '../../../search/affected/standing.ts';
import { markOf, MARKS, standingWords } from '../../../search/affected/standing-words.ts';
import { ProfileLabel } from '../../kit/ProfileLabel.tsx';
import { Button } from '../../kit/Button.tsx';
import { VerdictWord } from '../../kit/badges.tsx';
import { Impact } from './Impact.tsx';
import type { Hit, Quote } from './search.ts';

const BEFORE_MATCH = 36;
const AFTER_MATCH = 80;

function Quotation({ where, text, from, until }: Quote) {
  const start = Math.max(0, from - BEFORE_MATCH);
  return (
    <p className="gallery-quote">
      <span className="eyebrow">{where}</span>
      <code>
        {start > 0 && '…'}
        {text.slice(start, from)}
        <mark>{text.slice(from, until)}</mark>
        {text.slice(until, until + AFTER_MATCH)}
        {until + AFTER_MATCH < text.length && '…'}
      </code>
    </p>
  );
}

interface CardProps extends Hit {
  readonly verdict: Verdict;
  /** On the user's own versions, once it is known. */
  readonly standing: Standing | undefined;
  readonly isCurrent: boolean;
  readonly Heading: 'h3' | 'h4';
  readonly onOpen: (scenario: Scenario) => void;
}

export function Card({ entry, quote, affects, verdict, standing, isCurrent, Heading, onOpen }: CardProps) {
  const { title, story, scenario, bug } = entry;
  const titleId = useId();
  return (
    <article className="box gallery-card" aria-labelledby={titleId} aria-current={isCurrent}>
      <Heading id={titleId}>{title}</Heading>
      <p className="row gallery-facts">
        <VerdictWord verdict={verdict} kinds={bug?.expected.findings} />
        <span className="soft">
          <ProfileLabel choice={scenario} />
        </span>
        {isCurrent && <span className="tag">on screen</span>}
      </p>
      {affects && (
        <Impact mark="affected" scenario={affects.scenario} describedBy={titleId} onOpen={onOpen}>
          <b>{affects.title}</b> {affects.notes}
        </Impact>
      )}
      {bug && standing && (
        <Impact
          mark={markOf(standing, bug)}
          scenario={standing.scenario}
          describedBy={titleId}
          onOpen={onOpen}
        >
          <b>{MARKS[markOf(standing, bug)]}.</b> {standingWords(standing, bug)}
        </Impact>
      )}
      <p className="soft">
        {story}{' '}
        {bug && (
          <a href={bug.source.url} target="_blank" rel="noreferrer">
            {bug.source.label}
          </a>
        )}
      </p>
      {quote && <Quotation {...quote} />}
      <div className="row gallery-actions">
        <Button aria-describedby={titleId} onClick={() => onOpen(scenario)}>
          {bug ? 'Open the bug' : 'Open the run'}
        </Button>
        {bug && (
          <Button variant="quiet" aria-describedby={titleId} onClick={() => onOpen(bug.twin)}>
            Healthy twin
          </Button>
        )}
      </div>
    </article>
  );
}
