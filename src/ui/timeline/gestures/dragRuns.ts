import { analysing } from '../../../judge/analyse.ts';
import { shiftingSimulator } from '../../../model/simulate.ts';
import { inSlices, type Sliced } from '../../kit/inSlices.ts';
import type { Landing } from '../../state/landing.ts';
import { isLong } from '../../state/longRuns.ts';
import { landedIn, useWorkbench } from '../../state/store.ts';

/**
 * The runs of one drag. The dot follows the pointer at once, and the run for its place is worked out between frames, from a
 * checkpoint before the event. Places that the pointer passes meanwhile are skipped.
 */
export function dragRuns() {
  const { drag: first, pointDrag, moveDrag, endDrag } = useWorkbench.getState();
  const simulate = shiftingSimulator(first?.event.id ?? '');
  let running: Sliced | undefined;
  let isReleased = false;

  /** Null once the drag has been cancelled, even if another has begun. */
  function current() {
    const { drag } = useWorkbench.getState();
    return drag?.before === first?.before ? drag : null;
  }

  function catchUp(): void {
    running = undefined;
    const drag = current();
    if (!drag) return;
    const { pointed } = drag;
    if (pointed && pointed.atMs !== drag.landing?.atMs) {
      const scenario = landedIn(drag, pointed);
      running = inSlices(analysing(scenario, simulate(scenario)), (analysis) => {
        if (current()) moveDrag(pointed, analysis);
        catchUp();
      });
      return;
    }
    if (pointed) moveDrag(pointed);
    if (isReleased) endDrag();
  }

  return {
    point(landing: Landing): void {
      pointDrag(landing);
      if (!running) catchUp();
    },
    release(): void {
      isReleased = true;
      running?.cancel();
      catchUp();
      // What the user does next must find the edit made, unless waiting for it would freeze the page.
      if (first && !isLong(first.analysis)) running?.finish();
    },
  };
}
