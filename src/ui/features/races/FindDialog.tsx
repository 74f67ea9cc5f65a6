import { Dialog, type Openable } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';

const Finder = onDemand(async () => (await import('./finder/Finder.tsx')).Finder);

export function FindDialog(dialog: Openable) {
  return (
    <Dialog
      wide
      title="Find races"
      description="Tries delays, reorderings and passing faults on this scenario, and reports damage that outlasts its cause."
      {...dialog}
    >
      {(close) => <Finder onOpened={close} />}
    </Dialog>
  );
}
