import type { CSSProperties } from 'react';
import type { RemedyPlan } from '../../../../explain/remedies/plan.ts';
import type { Trial } from '../../../../explain/remedies/trial.ts';
import { HARM_TITLES } from '../../../../explain/remedies/words.ts';
import { formatSpan } from '../../../../scenario/text.ts';

export interface Outcome {
  readonly who: string;
  readonly trial: Trial;
}

interface OutcomesProps<Row extends Outcome> {
  readonly plan: RemedyPlan;
  readonly rows: readonly Row[];
  readonly chosen: Row;
  readonly onChoose: (row: Row) => void;
}

/** A bar that never ends is this much longer than the longest that does. */
const ENDLESS = 1.3;

/** The time from the page to the end of the wait, and the damage, for each course of action. Choosing one shows its run. */
export function Outcomes<Row extends Outcome>({
  plan: { atMs },
  rows,
  chosen,
  onChoose,
}: OutcomesProps<Row>) {
  const lengthOf = ({ trial }: Row) => trial.endMs - atMs;
  const fullMs =
    Math.max(1, ...rows.map(lengthOf).filter(Number.isFinite)) *
    (rows.every((row) => lengthOf(row) < Infinity) ? 1 : ENDLESS);
  return (
    <div className="drill-outcomes" role="group" aria-label="Outcomes">
      {rows.map((row) => {
        const [ms, [worst]] = [lengthOf(row), row.trial.harms];
        return (
          <button key={row.who} type="button" aria-pressed={row === chosen} onClick={() => onChoose(row)}>
            <b>{row.who}</b>{' '}
            {worst && (
              <span className={`tag tag-${worst.kind === 'data' ? 'bad' : 'warning'}`}>
                {HARM_TITLES[worst.kind]}
              </span>
            )}{' '}
            <span className="drill-length">
              {ms === Infinity ? 'never ends' : formatSpan(Math.round(ms / 1000) * 1000)}
            </span>
            <span
              className="drill-bar"
              data-endless={ms === Infinity}
              style={{ '--share': `${Math.min(100, (100 * ms) / fullMs)}%` } as CSSProperties}
            />
          </button>
        );
      })}
    </div>
  );
}
