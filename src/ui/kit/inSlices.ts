import type { Work } from '../../engine/work.ts';

/** Short enough to leave most of a frame for input and painting. */
const SLICE_MS = 4;

export interface Sliced {
  /** Does the rest at once. */
  finish(): void;
  cancel(): void;
}

/** Does work in short tasks, between which the page answers and paints. The first comes after the current frame. */
export function inSlices<Result>(
  work: Work<Result>,
  onDone: (result: Result) => void,
  onPause?: (reachedMs: number) => void,
): Sliced {
  // A timer would be put off by 4 ms, and by a second in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  let isOver = false;
  const cancel = () => {
    isOver = true;
    port1.close();
  };
  function advance(untilMs: number): void {
    while (!isOver) {
      const step = work.next();
      if (step.done) {
        cancel();
        onDone(step.value);
      } else if (performance.now() >= untilMs) {
        onPause?.(step.value);
        return port2.postMessage(null);
      }
    }
  }
  port1.addEventListener('message', () => advance(performance.now() + SLICE_MS));
  port1.start();
  port2.postMessage(null);
  return { finish: () => advance(Infinity), cancel };
}
