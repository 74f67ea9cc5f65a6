import { useEscape } from '../../kit/escape.ts';
import { useWorkbench } from '../../state/store.ts';

/** For leaving a page that shows a run. Escape first deselects there, as it does on the workbench. */
export function useEscapeToLeave(leave: () => void, canLeave = true): void {
  const isDeselected = useWorkbench(({ selection }) => selection === null);
  useEscape(leave, canLeave && isDeselected, 'page');
}
