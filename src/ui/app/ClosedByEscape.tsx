import { BUILD_BUTTON_ID } from '../features/build/BuildMenu.tsx';
import { closeBuilder, useBuilder } from '../state/builderStore.ts';
import { endComparison, toggleVersions, useCompare } from '../state/compareStore.ts';
import { useEscape } from '../kit/escape.ts';
import { recoverFocus } from '../kit/focus.ts';

function leaveBuilder(): void {
  closeBuilder();
  recoverFocus(`#${BUILD_BUTTON_ID}`);
}

function stopDrawing(): void {
  useBuilder.setState({ drawing: null });
  recoverFocus('.builder [role="tab"][aria-selected="true"]');
}

/** Lets Escape close the workbench's panels, even while their code is still on its way. */
export function ClosedByEscape() {
  const building = useBuilder(({ open }) => open);
  const drawing = useBuilder((state) => state.drawing !== null);
  const versionsOpen = useCompare((state) => state.versionsOpen);
  const comparing = useCompare(({ pairing }) => pairing !== null);
  useEscape(leaveBuilder, building);
  useEscape(stopDrawing, drawing);
  useEscape(toggleVersions, versionsOpen);
  useEscape(endComparison, comparing);
  return null;
}
