import { ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../kit/Button.tsx';
import { onFirstInput } from '../../kit/onDemand.tsx';
import { ProfileLabel } from '../../kit/ProfileLabel.tsx';
import { useVersionChoice } from '../../state/versionChoice.ts';

export const RunVersionDialog = onFirstInput(
  async () => (await import('./RunVersionDialog.tsx')).RunVersionDialog,
);

/** Names the versions of the run on screen, and opens the picker. */
export function VersionButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="visually-hidden">Version: </span>
        <span className="menu-label version-label">
          <ProfileLabel choice={useVersionChoice()} />
        </span>
        <ChevronDown size={14} aria-hidden />
      </Button>
      {isOpen && <RunVersionDialog onClose={() => setOpen(false)} />}
    </>
  );
}
