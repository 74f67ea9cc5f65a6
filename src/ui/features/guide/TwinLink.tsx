import { withNotesAndStart } from '../../../scenario/notes.ts';
import { useWorkbench } from '../../state/store.ts';
import { guideTo } from '../../state/guide.ts';
import { Offer } from './Offer.tsx';

/** Opens the other side of a library bug's one drag. */
export function TwinLink() {
  const { entry, side } = useWorkbench((state) => guideTo(state.analysis));
  const shown = useWorkbench((state) => state.scenario);
  if (!entry?.bug) return null;
  if (side === 'twin') return <Offer scenario={withNotesAndStart(entry.scenario, shown)}>Show the bug</Offer>;
  return <Offer scenario={withNotesAndStart(entry.bug.twin, shown)}>Show the healthy twin</Offer>;
}
