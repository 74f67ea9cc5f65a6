import { ArrowLeft, FlaskConical } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { closenessOf, conclusionOf } from '../../../import/conclusion.ts';
import { isDumpAlone, lineCounts, type Overview, type Reproduction } from '../../../import/inquiry.ts';
import { volumeTitle } from '../../../import/words.ts';
import { counted, formatCount } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { reproduce, useImport } from './importStore.ts';

function handOver({ scenario }: Reproduction): void {
  const { open, notify } = useWorkbench.getState();
  open({ scenario });
  notify({
    tone: 'warning',
    text: 'This run was fitted to your logs. It is one way to get them, and others can leave the same lines.',
  });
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
  const badge = cause?.isOver ? 'Over' : best ? `${best.confidence} confidence` : 'No cause';
  const status = useRef<HTMLDivElement>(null);
  // The form that had the focus is gone, and a status is not read out when it first appears.
  useEffect(() => status.current?.focus(), [sources.length]);
  const { all, understood } = lineCounts(sources);
  const others = volumes.filter(({ id }) => id !== null && id !== volume.id).length;

  // The same element serves both states, so that it keeps the focus when one follows the other.
  const main = reproduction
    ? { text: 'Open in the workbench', act: () => (handOver(reproduction), onClose()) }
    : isDumpAlone(overview)
      ? { text: 'Start from my cluster', act: () => useImport.setState({ tab: 'cluster' }) }
      : { text: 'Reproduce in the model', act: () => reproduce(null) };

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
        <span className="verdict-badge">{reproduction ? 'In the model' : badge}</span>
        <div>
          <p className="verdict-summary">{reproduction?.scenario.title ?? conclusionOf(overview)}</p>
          <p className="soft">
            {reproduction && `${closenessOf(reproduction)} `}
            {cause && bug && !reproduction && `Known bug: ${bug.title} · `}
            {observedRun.marks.length > 0 && volumeTitle(volume.id)}
            {others > 0 && (
              <>
                {' and '}
                <Button variant="link" onClick={() => useImport.setState({ tab: 'volumes' })}>
                  {counted(others, 'other volume')}
                </Button>
              </>
            )}
            {observedRun.marks.length > 0 && ' · '}
            <Button variant="link" onClick={() => useImport.setState({ tab: 'sources' })}>
              {formatCount(understood)} of {counted(all, 'line')} understood
            </Button>
          </p>
        </div>
      </div>
      {reproduction && (
        <Button icon={ArrowLeft} onClick={() => useImport.setState({ reproduction: null })}>
          Back to the diagnosis
        </Button>
      )}
      {reproduction && (
        <Button onClick={() => (handOver(reproduction), onClose(), location.assign('#drill/new'))}>
          Make a drill
        </Button>
      )}
      {observedRun.marks.length > 0 && (
        <Button
          variant="primary"
          icon={FlaskConical}
          aria-disabled={working !== null}
          onClick={() => working === null && main.act()}
        >
          {working === 'reproduce' ? 'Fitting a run…' : main.text}
        </Button>
      )}
    </div>
  );
}
