import type { Scenario } from '../../../scenario/types.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';

interface OfferProps {
  readonly lead?: string;
  readonly scenario: Scenario | undefined;
  readonly children: string;
}

/** A suggestion of which library scenario to look at next. */
export function Offer({ lead, scenario, children }: OfferProps) {
  const open = useWorkbench((state) => state.open);
  if (!scenario) return null;
  return (
    <span className="soft hint-end">
      {lead && `${lead} `}
      <Button variant="link" onClick={() => open({ scenario })}>
        {children}
      </Button>
    </span>
  );
}
