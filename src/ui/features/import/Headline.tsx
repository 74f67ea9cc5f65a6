import { ArrowLeft, FlaskConical } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { closenessOf, conclusionOf } from '../../../import/conclusion.ts';
import { isOnlyTyped } from '../../../import/diagnose/diagnose.ts';
import { isDumpAlone, lineCounts, type Overview, type Reproduction } from '../../../import/inquiry.ts';
import { volumeTitle } from '../../../import/words.ts';
import { counted, formatCount } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { openCluster, useCluster } from './clusterStore.ts';
import { reproduce, useImport } from './importStore.ts';

function openFittedRun({ scenario }: Reproduction): void {
  const { open, notify } = useWorkbench.getState();
  open({ scenario });
  notify({
    tone: 'warning',
    text: 'This run was fitted to your logs. It is one way to get them, and others can leave the same lines.',
  });
}

function badgeOf({ causes: [cause], diagnoses: [bug] }: Overview): string {
  const best = cause ?? bug;
  if (!best) return 'No cause';
  return `${cause?.isOver ? 'Over · ' : ''}${best.confidence} confidence`;
}

/** The next step towards the workbench. One button serves every step, so that it keeps the focus. */
function useMainStep(overview: Overview, onClose: () => void) {
  const reproduction = useImport((state) => state.reproduction);
  const tab = useImport((state) => state.tab);
  const isClusterReady = useCluster(
    ({ shown, isBusy, failure }) => shown !== null && !isBusy && failure === null,
  );
  const text = 'Open in the workbench';
  if (reproduction) return { text, act: () => (openFittedRun(reproduction), onClose()) };
  if (!isDumpAlone(overview)) return { text: 'Reproduce in the model', act: () => reproduce(null) };
  if (tab !== 'cluster')
    return { text: 'Start from my cluster', act: () => useImport.setState({ tab: 'cluster' }) };
  return { text, act: isClusterReady ? () => void openCluster(onClose) : undefined };
}

export function Headline({
  overview,
  onClose,
}: {
  readonly overview: Overview;
  readonly onClose: () => void;
}) {
  const reproduction = useImport((state) => state.reproduction);
  const working = useImport((state) => state.working);
  const { causes, diagnoses, volume, volumes, sources, observedRun } = overview;
  const [[cause], [bug]] = [causes, diagnoses];
  const best = cause ?? bug;
  const status = useRef<HTMLDivElement>(null);
  // The form that had the focus is gone, and a status is not read out when it first appears.
  useEffect(() => status.current?.focus(), [sources.length]);
  const { all, understood } = lineCounts(sources);
  const others = volumes.filter(({ id }) => id !== null && id !== volume.id).length;
  const main = useMainStep(overview, onClose);
  const act = working === null ? main.act : undefined;
  const hasMarks = observedRun.marks.length > 0;
  const tally = `${formatCount(understood)} of ${counted(all, 'line')} understood`;

  return (
    <div
      className="verdict import-headline"
      data-confidence={reproduction ? 'model' : cause?.isOver ? 'none' : (best?.confidence ?? 'none')}
    >
      <div
        ref={status}
        tabIndex={-1}
        className="verdict-status"
        role="status"
        aria-label="Diagnosis"
        aria-busy={working !== null}
      >
        <span className="verdict-badge">{reproduction ? 'In the model' : badgeOf(overview)}</span>
        <div>
          <p className="verdict-summary">{reproduction?.scenario.title ?? conclusionOf(overview)}</p>
          <p className="soft">
            {reproduction && `${closenessOf(reproduction)} `}
            {cause && bug && !reproduction && `Known bug: ${bug.title} · `}
            {hasMarks && volumeTitle(volume.id)}
            {others > 0 && (
              <>
                {' and '}
                <Button variant="link" onClick={() => useImport.setState({ tab: 'volumes' })}>
                  {counted(others, 'other volume')}
                </Button>
              </>
            )}
            {hasMarks && ' · '}
            {hasMarks ? (
              <Button variant="link" onClick={() => useImport.setState({ tab: 'sources' })}>
                {tally}
              </Button>
            ) : (
              tally
            )}
          </p>
        </div>
      </div>
      {reproduction && (
        <Button icon={ArrowLeft} onClick={() => useImport.setState({ reproduction: null })}>
          Back to the diagnosis
        </Button>
      )}
      {reproduction && (
        <Button aria-disabled={!act} onClick={() => act && (act(), location.assign('#drill/new'))}>
          Make a drill
        </Button>
      )}
      {hasMarks && !isOnlyTyped(overview) && (
        <Button variant="primary" icon={FlaskConical} aria-disabled={!act} onClick={act}>
          {working === 'reproduce' ? 'Fitting a run…' : main.text}
        </Button>
      )}
    </div>
  );
}
