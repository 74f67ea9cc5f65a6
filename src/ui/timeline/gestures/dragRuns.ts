import { shiftingAnalyser } from '../../../judge/analyse.ts';
import { inSlices, type Sliced } from '../../kit/inSlices.ts';
import { useCompare } from '../../state/compareStore.ts';
import type { Landing } from '../../state/landing.ts';
import { isLong, useLongRun } from '../../state/longRuns.ts';
import { aimOf, landedIn, useWorkbench } from '../../state/store.ts';

/** A run that takes longer than a frame would make the dot stutter if one followed another. */
const SLOW_RUN_MS = 16;
/** After a slow run, a moving dot has the page to itself for this many times as long. */
const BREAK_PER_RUN = 2;
/** A pointer that is still for this long ends the break. */
const STILL_MS = 40;

/**
 * The runs of one drag. The dot follows the pointer at once, and the run for its place is worked out between frames, from a
 * checkpoint before the event. Places that the pointer passes meanwhile are skipped. A long run is left to a worker
 * while the pointer moves. The page makes it again where the pointer rests, since the side panel needs its trace.
 */
export function dragRuns() {
  const { drag: first, pointDrag, moveDrag, endDrag, cancelDrag } = useWorkbench.getState();
  const analyse = shiftingAnalyser(first?.event.id ?? '');
  // A comparison reads both traces on every move, and a worker cannot send one.
  const usesWorker = first !== null && isLong(first.analysis) && useCompare.getState().pairing === null;
  let running: Sliced | undefined;
  let isReleased = false;
  let breakEndsMs = 0;
  let stillness: ReturnType<typeof setTimeout> | undefined;

  /** Null once the drag has been cancelled, even if another has begun. */
  function current() {
    const { drag } = useWorkbench.getState();
    return drag?.before === first?.before ? drag : null;
  }

  if (usesWorker) {
    // Without a worker, the page still makes the run wherever the pointer rests.
    import('./workerRuns.ts')
      .then(({ followInWorker }) => followInWorker(() => (isReleased ? null : current())))
      .catch(() => undefined);
  }

  function stop(): void {
    running?.cancel();
    running = undefined;
  }

  function forgetStillness(): void {
    clearTimeout(stillness);
    stillness = undefined;
  }

  function catchUp(): void {
    forgetStillness();
    const drag = current();
    if (!drag) return;
    const aim = aimOf(drag);
    if (aim && (aim.atMs !== drag.landing?.atMs || useWorkbench.getState().analysis.lacksTrace)) {
      const startMs = performance.now();
      running = inSlices(analyse(landedIn(drag, aim)), (analysis) => {
        const tookMs = performance.now() - startMs;
        breakEndsMs = tookMs > SLOW_RUN_MS ? performance.now() + tookMs * BREAK_PER_RUN : 0;
        if (current()) moveDrag(aim, analysis);
        running = undefined;
        catchUpSoon();
      });
      return;
    }
    if (aim) moveDrag(aim);
    if (isReleased) endDrag();
  }

  function catchUpSoon(): void {
    if (isReleased || (!usesWorker && performance.now() >= breakEndsMs)) return catchUp();
    stillness ??= setTimeout(catchUp, STILL_MS);
  }

  function showProgress(): void {
    useLongRun.setState({ progress: { share: undefined, cancel: cancelDrag } });
    const unsubscribe = useWorkbench.subscribe(() => {
      if (current()) return;
      unsubscribe();
      stop();
      useLongRun.setState({ progress: null });
    });
  }

  return {
    point(landing: Landing): void {
      // A hand that trembles without moving the event is still.
      if (landing.atMs !== aimOf(current())?.atMs) {
        forgetStillness();
        if (usesWorker) stop();
      }
      pointDrag(landing);
      if (!running) catchUpSoon();
    },
    release(): void {
      isReleased = true;
      stop();
      catchUp();
      // What the user does next must find the edit made. A long run would freeze the page, so they are asked to wait.
      if (first && !isLong(first.analysis)) running?.finish();
      else if (running) showProgress();
    },
  };
}
