import { X } from 'lucide-react';
import type { FindingKind } from '../../../scenario/names.ts';
import { inWords } from '../../../scenario/text.ts';
import { standIns } from '../../../search/affected/settings.ts';
import { LIMITS_NOTE } from '../../../search/affected/words.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { useFocusReturn } from '../../kit/focus.ts';
import { toggleVersions } from '../../state/compareStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { RangeRow } from './RangeRow.tsx';
import { useScrolledTo } from './useScrolledTo.ts';
import { useSurvey } from './useSurvey.ts';
import './compare.css';

function describeSought(signs: readonly FindingKind[]): string {
  if (signs.length === 0) return 'The run has no finding, so a release is affected if it has any.';
  return `A release is affected if it has ${inWords(signs, Infinity)}.`;
}

export function VersionsList() {
  useFocusReturn();
  const { subject, survey } = useSurvey();
  const setAside = useWorkbench((state) => inWords(standIns(state.scenario)));
  const progress = survey === 'failed' ? undefined : survey;
  const isRunning = survey !== 'failed' && progress?.running !== null;
  return (
    <section ref={useScrolledTo()} className="versions" aria-label="Versions" aria-busy={isRunning}>
      <header>
        <h2>Which versions have this?</h2>
        <Button variant="quiet" icon={X} aria-label="Close the versions" onClick={toggleVersions} />
      </header>
      {survey === 'failed' && (
        <Callout tone="error">
          The other versions could not be run. Choose each in the version picker instead.
        </Callout>
      )}
      {progress && (
        <p className="soft fine">
          {describeSought(progress.signs)}{' '}
          {setAside && `This run’s own setting of ${setAside} is left out, so that each is run as released.`}
        </p>
      )}
      {progress?.axes.map(({ title, ranges }) => (
        <div key={title}>
          <h3 className="eyebrow">{title}</h3>
          <ol aria-label={title}>
            {ranges.map((range) => (
              <RangeRow key={range.stops[0]?.version} range={range} subject={subject} />
            ))}
          </ol>
        </div>
      ))}
      {isRunning && <p className="fine">Running{progress && ` ${progress.running}`}…</p>}
      {progress && !isRunning && (
        <p className="soft fine">{LIMITS_NOTE} A clear release may fail with other timing.</p>
      )}
    </section>
  );
}
