import { useRef } from 'react';
import { Button } from '../kit/Button.tsx';
import { useFocusReturn } from '../kit/focus.ts';
import { useListener } from '../kit/useListener.ts';
import { useLongRun } from '../state/longRuns.ts';
import './notices.css';

/** As the page starts there is nothing to go back to, and so nothing to cancel. */
export function LongRunProgress({ canCancel = false }: { readonly canCancel?: boolean }) {
  const progress = useLongRun((state) => state.progress);
  if (!progress) return null;
  return (
    <div className="long-run-backdrop">
      <div className="long-run callout callout-info" role="status">
        <label>
          Simulating a long run…
          <progress value={progress.share} />
        </label>
        {canCancel && <CancelButton cancel={progress.cancel} />}
      </div>
    </div>
  );
}

/** All else is behind the backdrop, so this is the one stop of the Tab key. */
function CancelButton({ cancel }: { readonly cancel: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useFocusReturn();
  useListener(document, 'keydown', (press) => {
    if (press.key !== 'Tab') return;
    press.preventDefault();
    button.current?.focus();
  });
  return (
    <Button ref={button} onClick={cancel}>
      Cancel
    </Button>
  );
}
