import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Legend } from './Legend.tsx';

export function LegendButton() {
  return (
    <Dialog
      trigger={<Button>Legend</Button>}
      title="Legend"
      description="Above, what each party believes about a volume. Below, the events that change those beliefs."
    >
      <Legend />
    </Dialog>
  );
}
