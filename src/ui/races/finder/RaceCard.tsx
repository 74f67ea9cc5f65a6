import { counted } from '../../../analysis/format.ts';
import type { FoundRace } from '../../../search/types.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../store.ts';
import { VerdictWord } from '../../verdict/badges.tsx';

interface RaceCardProps {
  readonly race: FoundRace;
  readonly note: string | undefined;
  readonly onOpened: () => void;
}

export function RaceCard({ race, note, onOpened }: RaceCardProps) {
  const { scenario, verdict, summary, changes, findings, hits, eventId } = race;
  const onScreen = useWorkbench((state) => state.scenario === scenario);
  const open = () => {
    const workbench = useWorkbench.getState();
    workbench.open({ scenario });
    workbench.select(eventId);
    onOpened();
  };
  return (
    <article className="race-card" aria-label={summary}>
      <VerdictWord verdict={verdict} />
      <div>
        <h3>{summary}</h3>
        <p>{changes.join(' ')}</p>
        <p className="row">
          {[...new Set(findings.map(({ kind }) => kind))].map((kind) => (
            <span key={kind} className="tag">
              {kind}
            </span>
          ))}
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
