import type { ReactNode } from 'react';
import { TIMING_MEANINGS } from '../../../scenario/timing-meanings.ts';
import { TIMING_NAMES, type TimingName } from '../../../scenario/timings.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { reworded } from '../../../versions/clouds.ts';
import { cloudOf } from '../../../versions/profiles.ts';
import { useCloud } from '../../state/useCloud.ts';
import type { TypedRange } from './choices.ts';

/** People look for these two under other names. */
const POD_LABELS: Partial<Record<TimingName, string>> = {
  podGracePeriod: 'podGracePeriod (grace period)',
  containerStop: 'containerStop (time to stop)',
};

export function timingOptions(subject: Scenario) {
  return TIMING_NAMES.filter((timing) => !cloudOf(subject).lacks.includes(timing))
    .toSorted((a, b) => Number(b in POD_LABELS) - Number(a in POD_LABELS))
    .map((timing) => [timing, POD_LABELS[timing] ?? timing] as const);
}

interface RangeFieldsProps {
  readonly range: TypedRange;
  /** What the fields' names begin with. */
  readonly name: string;
  readonly onChange: (range: TypedRange) => void;
  readonly children?: ReactNode;
}

export function RangeFields({ range, name, onChange, children }: RangeFieldsProps) {
  const end = (key: 'from' | 'to') => (
    <input
      className="field"
      aria-label={`${name} ${key}`}
      value={range[key]}
      spellCheck={false}
      autoComplete="off"
      autoCapitalize="off"
      onChange={({ target }) => onChange({ ...range, [key]: target.value })}
    />
  );
  return (
    <>
      <div className="odds-ends">
        {end('from')} to {end('to')}
        {children}
      </div>
      <p className="soft odds-small">{reworded(TIMING_MEANINGS[range.timing], useCloud())}.</p>
    </>
  );
}
