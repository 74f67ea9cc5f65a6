import { dequal } from 'dequal/lite';
import { headline } from '../../../../judge/summary/summary.ts';
import { isFoundRace } from '../../../../library/plots.ts';
import { counted } from '../../../../scenario/text.ts';
import type { FoundRace } from '../../../../search/types.ts';
import { Button } from '../../../kit/Button.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { VerdictWord } from '../../../kit/badges.tsx';
import { openRace } from './finderStore.ts';

interface RaceCardProps {
  readonly race: FoundRace;
  readonly note: string | undefined;
  readonly onOpened: () => void;
}

export function RaceCard({ race, note, onOpened }: RaceCardProps) {
  const { scenario, verdict, summary, changes, findings, hits } = race;
  const main = headline(findings);
  const onScreen = useWorkbench((state) => dequal(state.scenario, scenario));
  const open = () => {
    openRace(race);
    onOpened();
  };
  return (
    <article className="race-card" aria-label={summary}>
      <VerdictWord verdict={verdict} kinds={main && [main.kind]} />
      <div>
        <h3>{summary}</h3>
        <p>{changes.join(' ')}</p>
        <p className="row">
          {[...new Set(findings.map(({ kind }) => kind))].map((kind) => (
            <span key={kind} className="tag">
              {kind}
            </span>
          ))}
          {!isFoundRace(scenario) && <span className="tag">the library’s bug</span>}
          {note && <span className="tag tag-warning">{note}</span>}
          <span className="soft">seen in {counted(hits, 'run')}</span>
        </p>
      </div>
      <Button onClick={open} disabled={onScreen}>
        {onScreen ? 'On screen' : 'Open'}
      </Button>
    </article>
  );
}
