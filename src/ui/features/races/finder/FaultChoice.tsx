import {
  DEFAULT_FAULTS,
  DISRUPTIONS,
  FURTHER_FAULTS,
  SEARCH_FAULTS,
  type SearchFault,
} from '../../../../search/moves.ts';
import { FAULT_NAMES } from '../../../../search/words.ts';
import { Checkbox } from '../../../kit/Checkbox.tsx';
import { useCloud } from '../../../state/useCloud.ts';
import { choose, useFinder } from './finderStore.ts';

export function FaultChoice() {
  const { lacks } = useCloud();
  const own = (kinds: readonly SearchFault[]) => kinds.filter((kind) => !lacks.includes(kind));
  return (
    <fieldset>
      <legend className="eyebrow">Besides delays, inject</legend>
      <Boxes kinds={own(DEFAULT_FAULTS)} />
      <Folded title="More faults" kinds={own(FURTHER_FAULTS)} />
      <Folded title="Disruptions" kinds={own(DISRUPTIONS)} />
    </fieldset>
  );
}

interface BoxesProps {
  readonly kinds: readonly SearchFault[];
}

function Boxes({ kinds }: BoxesProps) {
  const faults = useFinder((state) => state.choices.faults);
  const allow = (fault: SearchFault, on: boolean) =>
    choose({ faults: SEARCH_FAULTS.filter((each) => (each === fault ? on : faults.includes(each))) });
  return kinds.map((fault) => (
    <Checkbox key={fault} checked={faults.includes(fault)} onChange={(on) => allow(fault, on)}>
      {FAULT_NAMES[fault]}
    </Checkbox>
  ));
}

function Folded({ title, kinds }: BoxesProps & { readonly title: string }) {
  const ticked = useFinder(({ choices }) => kinds.filter((kind) => choices.faults.includes(kind)).length);
  return (
    <details>
      <summary>
        {title}{' '}
        <span className="soft">
          ({ticked} of {kinds.length})
        </span>
      </summary>
      <Boxes kinds={kinds} />
    </details>
  );
}
