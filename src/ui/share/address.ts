import { decodeLink, encodeLink } from '../../scenario/link.ts';
import { useWorkbench, type Workbench } from '../store.ts';
import { describeFailure, openSharedState, sharedStateOf } from './shared-state.ts';

/** Browsers limit how often a page may rewrite its address. */
const QUIET_MS = 300;

/** Opens the link in the address bar, now and whenever it changes, and keeps it in step with the work on screen. */
export function connectAddress(): void {
  let pendingWrite: number | undefined;

  if (openAddress(location.href)) {
    // Nothing came before the link, so Undo must not lead to the first screen's example.
    useWorkbench.setState({ past: [] });
  }

  window.addEventListener('hashchange', ({ newURL }) => {
    window.clearTimeout(pendingWrite);
    // After a bad link, a reload should still bring back the work on screen.
    if (!openAddress(newURL)) writeAddress();
  });

  useWorkbench.subscribe((state, previous) => {
    if (!affectsAddress(state, previous)) return;
    window.clearTimeout(pendingWrite);
    if (!state.drag) pendingWrite = window.setTimeout(writeAddress, QUIET_MS);
  });
}

function affectsAddress(state: Workbench, previous: Workbench): boolean {
  return (['scenario', 'playheadMs', 'selection', 'drag'] as const).some(
    (key) => state[key] !== previous[key],
  );
}

function openAddress(address: string): boolean {
  const { hash } = new URL(address);
  if (hash === '') return false;
  try {
    openSharedState(decodeLink(hash));
    return true;
  } catch (error) {
    useWorkbench.getState().notify({ tone: 'error', text: describeFailure('the link', error) });
    return false;
  }
}

function writeAddress(): void {
  history.replaceState(history.state, '', encodeLink(sharedStateOf(useWorkbench.getState()), location.href));
}
