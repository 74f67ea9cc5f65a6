import { decodeLink, encodeLink } from '../../scenario/link.ts';
import { enterCourse, inCourse, isCourseHash, leaveCourse } from '../course/visit.ts';
import { useWorkbench, type Workbench } from '../store.ts';
import { describeFailure, openSharedState, sharedStateOf } from './shared-state.ts';

/** Browsers limit how often a page may rewrite its address. */
const QUIET_MS = 300;

/** Opens the link in the address bar, now and whenever it changes, and keeps it in step with the work on screen. */
export function connectAddress(): void {
  let pendingWrite: number | undefined;

  if (isCourseHash(location.hash)) enterCourse(location.hash, '');
  // Nothing came before the link, so Undo must not lead to the first screen's example.
  else if (openAddress(location.hash)) useWorkbench.setState({ past: [] });

  window.addEventListener('hashchange', ({ oldURL, newURL }) => {
    window.clearTimeout(pendingWrite);
    const { hash } = new URL(newURL);
    if (isCourseHash(hash)) return enterCourse(hash, new URL(oldURL).hash);
    // The work that was set aside is newer than its address, and has its undo history.
    const isReturn = leaveCourse() === hash;
    if (hash === '' && !isReturn) openFirstScreen();
    // After a bad link, a reload should still bring back the work on screen.
    else if (isReturn ? !isFirstScreen() : !openAddress(hash)) writeAddress();
  });

  useWorkbench.subscribe((state, previous) => {
    if (!affectsAddress(state, previous)) return;
    window.clearTimeout(pendingWrite);
    if (!state.drag && !inCourse()) pendingWrite = window.setTimeout(writeAddress, QUIET_MS);
  });
}

function affectsAddress(state: Workbench, previous: Workbench): boolean {
  return (['scenario', 'playheadMs', 'selection', 'drag'] as const).some(
    (key) => state[key] !== previous[key],
  );
}

function isFirstScreen(): boolean {
  return useWorkbench.getState().scenario === useWorkbench.getInitialState().scenario;
}

function openFirstScreen(): void {
  if (!isFirstScreen()) useWorkbench.getState().open({ scenario: useWorkbench.getInitialState().scenario });
}

function openAddress(hash: string): boolean {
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
  // A lesson's link may have been followed, and its event not yet delivered.
  if (isCourseHash(location.hash)) return;
  history.replaceState(history.state, '', encodeLink(sharedStateOf(useWorkbench.getState()), location.href));
}
