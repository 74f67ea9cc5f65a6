import { Trash2 } from 'lucide-react';
import { useId } from 'react';
import type { EditOutcome } from '../../../judge/types.ts';
import { sameEdit } from '../../../scenario/edits.ts';
import type { Edit } from '../../../scenario/types.ts';
import { attemptOrNotify } from '../../state/attempt.ts';
import { closeBuilder } from '../../state/builderStore.ts';
import { reread } from '../../../scenario/reread.ts';
import { removeOnPurpose } from '../../state/editNotices.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';

function replace(target: Edit, ...replacement: Edit[]): void {
  attemptOrNotify((scenario) => {
    const index = scenario.edits.findIndex((other) => sameEdit(other, target));
    return index < 0
      ? scenario
      : reread({ ...scenario, edits: scenario.edits.toSpliced(index, 1, ...replacement) });
  });
}

function show({ event }: Edit): void {
  closeBuilder();
  useWorkbench.getState().select(event);
  useView.setState({ tab: 'event' });
}

export function EditList({ outcomes }: { readonly outcomes: readonly EditOutcome[] }) {
  const id = useId();
  if (outcomes.length === 0) return null;
  return (
    <>
      <ul className="plain-list edit-list">
        {outcomes.map(({ edit, status, description }, index) => (
          <li key={index} className="item-row" data-status={status}>
            <button id={`${id}-${index}`} type="button" onClick={() => show(edit)}>
              {status !== 'applied' && <span className="tag tag-warning">{status}</span>} {description}
            </button>
            <input
              type="checkbox"
              aria-label="Keep this edit on"
              aria-describedby={`${id}-${index}`}
              title={edit.enabled ? 'Turn this edit off' : 'Turn this edit on'}
              checked={edit.enabled}
              onChange={() => replace(edit, { ...edit, enabled: !edit.enabled })}
            />
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label="Remove this edit"
              aria-describedby={`${id}-${index}`}
              onClick={() => removeOnPurpose(() => replace(edit))}
            />
          </li>
        ))}
      </ul>
      {outcomes.some(({ status }) => status === 'dormant') && (
        <p className="soft fine">A dormant edit is kept, and applies again if a later change lets it.</p>
      )}
    </>
  );
}
