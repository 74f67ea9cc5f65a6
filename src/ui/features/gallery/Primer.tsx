import { LIBRARY } from '../../../library/index.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { Button } from '../../kit/Button.tsx';

const PRIMER = LIBRARY.find(({ bug }) => !bug);

/** Leads a newcomer to the simplest healthy run, whose card lies below many bugs. */
export function Primer({ onOpen }: { readonly onOpen: (scenario: Scenario) => void }) {
  if (!PRIMER) return null;
  return (
    <p className="callout">
      New to volumes? Start with a run in which all goes well:{' '}
      <Button variant="link" onClick={() => onOpen(PRIMER.scenario)}>
        {PRIMER.title}
      </Button>
    </p>
  );
}
