import { Button } from '../../kit/Button.tsx';
import { toggleVersions, useCompare } from '../../state/compareStore.ts';

export function VersionsButton() {
  const open = useCompare((state) => state.versionsOpen);
  return (
    <Button aria-pressed={open} onClick={toggleVersions}>
      Which versions?
    </Button>
  );
}
