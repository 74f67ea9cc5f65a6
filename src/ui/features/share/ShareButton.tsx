import { Link } from 'lucide-react';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import '../../kit/share.css';

const ShareForm = onDemand(async () => (await import('./ShareForm.tsx')).ShareForm);

export function ShareButton() {
  return (
    <Dialog
      title="Share this run"
      description="The link holds the scenario, playhead and selection. Nothing is uploaded."
      trigger={
        <Button variant="primary" icon={Link}>
          Share
        </Button>
      }
    >
      <ShareForm />
    </Dialog>
  );
}
