import { rangeNotes, rangeTitle } from '../../../search/affected/range-words.ts';
import type { Range } from '../../../search/affected/ranges.ts';
import { needsWords } from '../../../search/affected/words.ts';
import { isSameChoice } from '../../../versions/profiles.ts';
import { SWITCH_MEANINGS } from '../../../versions/switch-meanings.ts';
import { SWITCHES, type SwitchInfo, type SwitchName } from '../../../versions/switches.ts';
import { Button } from '../../kit/Button.tsx';
import { PullRequestLink } from '../../kit/PullRequestLink.tsx';
import { useWorkbench } from '../../state/store.ts';
import type { Subject } from './subject.ts';
import { openRun } from './useSurvey.ts';

function Cure({ name, isFirst }: { readonly name: SwitchName; readonly isFirst: boolean }) {
  const { pullRequest }: SwitchInfo = SWITCHES[name];
  return (
    <p>
      {isFirst ? 'By' : 'Also by'}{' '}
      {pullRequest ? <PullRequestLink name={pullRequest} /> : <code>{name}</code>}: {SWITCH_MEANINGS[name]}.
    </p>
  );
}

export function RangeRow({ range, subject }: { readonly range: Range; readonly subject: Subject }) {
  const { answer, stops, cures = [], needs, scenario } = range;
  const isCurrent = useWorkbench((state) => stops.some(({ choice }) => isSameChoice(choice, state.scenario)));
  return (
    <li className="version" data-answer={answer} aria-current={isCurrent}>
      <div>
        <b>{rangeTitle(range, subject.bug)}</b>{' '}
        <Button
          variant="link"
          aria-label={`Open ${stops[0]?.name}`}
          onClick={() => openRun(scenario, subject)}
        >
          Open {stops[0]?.version}
        </Button>
      </div>
      {needs.length > 0 && <p>{needsWords(needs)}</p>}
      {cures.map((name, index) => (
        <Cure key={name} name={name} isFirst={index === 0} />
      ))}
      <p className="soft">{rangeNotes(range)}</p>
    </li>
  );
}
