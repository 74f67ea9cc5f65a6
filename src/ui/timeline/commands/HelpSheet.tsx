import { Dialog } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { useView } from '../../state/viewStore.ts';

const HelpContents = onDemand(async () => (await import('./HelpContents.tsx')).HelpContents);

export function HelpSheet() {
  const open = useView((state) => state.helpOpen);
  return (
    <Dialog
      wide
      open={open}
      onOpenChange={(helpOpen) => useView.setState({ helpOpen })}
      title="Help"
      description="The upper lanes show what each party believes about a volume. The lower lanes show the events that change those beliefs."
    >
      <HelpContents />
    </Dialog>
  );
}
