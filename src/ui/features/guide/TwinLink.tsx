import { useWorkbench } from '../../state/store.ts';
import { Offer } from './Offer.tsx';
import { otherSide } from './otherSide.ts';

export function TwinLink() {
  const other = otherSide(useWorkbench((state) => state.analysis));
  return other && <Offer scenario={other.scenario}>{other.label}</Offer>;
}
