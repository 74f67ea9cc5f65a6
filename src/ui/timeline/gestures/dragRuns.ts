import { analysing } from '../../../judge/analyse.ts';
import { shiftingSimulator } from '../../../model/simulate.ts';
import { inSlices, type Sliced } from '../../kit/inSlices.ts';
import type { Landing } from '../../state/landing.ts';
import { isLong, useLongRun } from '../../state/longRuns.ts';
import { landedIn, useWorkbench } from '../../state/store.ts';

/** A run that takes longer than a frame would make the dot stutter if one followed another. */
const SLOW_RUN_MS = 16;
/** After a slow run, a moving dot has the page to itself for this many times as long. */
const BREAK_PER_RUN = 2;
/** A pointer that is still for this long ends the break. */
const STILL_MS = 40;

/**
 * The runs of one drag. The dot follows the pointer at once, and the run for its place is worked out between frames, from a
 * checkpoint before the event. Places that the pointer passes meanwhile are skipped.
 */
export function dragRuns() {
  const { drag: first, pointDrag, moveDrag, endDrag, cancelDrag } = useWorkbench.getState();
  const simulate = shiftingSimulator(first?.event.id ?? '');
  let running: Sliced | undefined;
  let isReleased = false;
  let breakEndsMs = 0;
  let stillness: ReturnType<typeof setTimeout> | undefined;

  /** Null once the drag has been cancelled, even if another has begun. */
  function current() {
    const { drag } = useWorkbench.getState();
    return drag?.before === first?.before ? drag : null;
  }

  function catchUp(): void {
    clearTimeout(stillness);
    running = undefined;
    const drag = current();
    if (!drag) return;
    const { pointed } = drag;
    if (pointed && pointed.atMs !== drag.landing?.atMs) {
      const scenario = landedIn(drag, pointed);
      const startMs = performance.now();
      running = inSlices(analysing(scenario, simulate(scenario)), (analysis) => {
        const tookMs = performance.now() - startMs;
        breakEndsMs = tookMs > SLOW_RUN_MS ? performance.now() + tookMs * BREAK_PER_RUN : 0;
        if (current()) moveDrag(pointed, analysis);
        running = undefined;
        catchUpSoon();
      });
      return;
    }
    if (pointed) moveDrag(pointed);
    if (isReleased) endDrag();
  }

  function catchUpSoon(): void {
    if (isReleased || performance.now() >= breakEndsMs) return catchUp();
    clearTimeout(stillness);
    stillness = setTimeout(catchUp, STILL_MS);
  }

  function showProgress(): void {
    useLongRun.setState({ progress: { share: undefined, cancel: cancelDrag } });
    const stop = useWorkbench.subscribe(() => {
      if (current()) return;
      stop();
      running?.cancel();
      useLongRun.setState({ progress: null });
    });
  }

  return {
    point(landing: Landing): void {
      pointDrag(landing);
      if (!running) catchUpSoon();
    },
    release(): void {
      isReleased = true;
      running?.cancel();
      catchUp();
      // What the user does next must find the edit made. A long run would freeze the page, so they are asked to wait.
      if (first && !isLong(first.analysis)) running?.finish();
      else if (running) showProgress();
    },
  };
}
