import { libraryEntry } from '../../library/index.ts';
import { Button } from '../kit/Button.tsx';
import { useWorkbench } from '../store.ts';

const PRIMER = libraryEntry('first-attach');

export function HealthyOffer() {
  const open = useWorkbench((state) => state.open);
  if (!PRIMER) return null;
  return (
    <span className="soft hint-end">
      New here?{' '}
      <Button variant="link" onClick={() => open({ scenario: PRIMER.scenario })}>
        See a healthy attach first
      </Button>
    </span>
  );
}
