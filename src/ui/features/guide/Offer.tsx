import type { LibraryEntry } from '../../../library/types.ts';
import { Button } from '../../kit/Button.tsx';
import { useWorkbench } from '../../state/store.ts';

interface OfferProps {
  readonly lead: string;
  readonly entry: LibraryEntry | undefined;
  readonly children: string;
}

/** A suggestion of which library scenario to look at next. */
export function Offer({ lead, entry, children }: OfferProps) {
  const open = useWorkbench((state) => state.open);
  if (!entry) return null;
  return (
    <span className="soft hint-end">
      {lead}{' '}
      <Button variant="link" onClick={() => open({ scenario: entry.scenario })}>
        {children}
      </Button>
    </span>
  );
}
