import { Button } from '../../kit/Button.tsx';
import { closeBuilder, openBuilder, useBuilder } from '../../state/builderStore.ts';

export const BUILD_BUTTON_ID = 'build-button';

export function BuildMenu() {
  const open = useBuilder((state) => state.open);
  return (
    <Button id={BUILD_BUTTON_ID} aria-expanded={open} onClick={() => (open ? closeBuilder() : openBuilder())}>
      Build
    </Button>
  );
}
