import { Trash2 } from 'lucide-react';
import type { EditOutcome } from '../../analysis/types.ts';
import { sameEdit, withoutEdit } from '../../scenario/edits.ts';
import type { Edit } from '../../scenario/types.ts';
import { Button } from '../kit/Button.tsx';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';

function remove(target: Edit): void {
  const { scenario, edit } = useWorkbench.getState();
  edit(
    withoutEdit(
      scenario,
      scenario.edits.find((other) => sameEdit(other, target)),
    ),
  );
}

function show({ event }: Edit): void {
  useWorkbench.getState().select(event);
  useView.setState({ tab: 'event' });
}

export function EditList({ outcomes }: { readonly outcomes: readonly EditOutcome[] }) {
  if (outcomes.length === 0) return null;
  return (
    <ul className="edit-list">
      {outcomes.map(({ edit, status, description }) => (
        <li key={`${edit.event} ${'fault' in edit}`} data-status={status}>
          <button type="button" onClick={() => show(edit)}>
            {status !== 'applied' && <span className="tag tag-warning">{status}</span>} {description}
          </button>
          <Button variant="quiet" icon={Trash2} aria-label="Remove this edit" onClick={() => remove(edit)} />
        </li>
      ))}
    </ul>
  );
}
