import { useWorkbench } from '../../state/store.ts';
import { guideTo } from '../../state/guide.ts';
import { Offer } from './Offer.tsx';

/** Opens the other side of a library bug's one drag. */
export function TwinLink() {
  const { entry, side } = useWorkbench((state) => guideTo(state.analysis));
  if (!entry?.bug) return null;
  if (side === 'twin') return <Offer scenario={entry.scenario}>Show the bug</Offer>;
  return <Offer scenario={entry.bug.twin}>Show the healthy twin</Offer>;
}
