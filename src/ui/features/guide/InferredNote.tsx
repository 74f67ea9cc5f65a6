import { inferredIn } from '../../../library/likeness.ts';
import { inWords } from '../../../scenario/text.ts';
import { guideTo } from '../../state/guide.ts';
import { Tip } from '../../kit/Tip.tsx';
import { useWorkbench } from '../../state/store.ts';

/** Names the findings on screen that a library bug's report does not show, lest the verdict pass for the report's. */
export function InferredNote() {
  const analysis = useWorkbench((state) => state.analysis);
  const bug = guideTo(analysis).entry?.bug;
  const labels = inferredIn(analysis, bug).flatMap((kind) => {
    const finding = analysis.findings.find((each) => each.kind === kind);
    return finding ? [`“${finding.label}”`] : [];
  });
  if (!bug || labels.length === 0) return null;
  return (
    <>
      <Tip
        side="bottom"
        text={bug.caveat ?? 'It follows from the upstream source, but the report does not show it.'}
      >
        <span className="tag tag-warning" tabIndex={0}>
          Inferred, not reported
        </span>
      </Tip>{' '}
      {inWords(labels)}.
    </>
  );
}
