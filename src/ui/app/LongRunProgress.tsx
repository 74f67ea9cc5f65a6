import { Button } from '../kit/Button.tsx';
import { useFocusReturn } from '../kit/focus.ts';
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

function CancelButton({ cancel }: { readonly cancel: () => void }) {
  useFocusReturn();
  return <Button onClick={cancel}>Cancel</Button>;
}
