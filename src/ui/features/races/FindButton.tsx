import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';

const Finder = onDemand(async () => (await import('./finder/Finder.tsx')).Finder);

export function FindButton() {
  return (
    <Dialog
      wide
      title="Find races"
      description="Tries delays, reorderings and passing faults on this scenario, and reports damage that outlasts its cause."
      trigger={<Button>Find races</Button>}
    >
      {(close) => <Finder onOpened={close} />}
    </Dialog>
  );
}
