import { received } from '../../../judge/sendable.ts';
import { startWorker } from '../../kit/worker.ts';
import { landedIn, useWorkbench, type Drag } from '../../state/store.ts';
import type { DragApi } from './drag.worker.ts';
import DragWorker from './drag.worker.ts?worker&inline';

/** Drawing a long run takes several frames, so the dot has the page to itself for this long after each. */
const BREAK_MS = 150;

// It outlives a drag, so that the next one finds its steps remembered.
const worker = startWorker<DragApi>(DragWorker);

/** Shows the run for wherever the pointer is, again and again, for as long as `held` gives the drag. */
export async function followInWorker(held: () => Drag | null): Promise<void> {
  const first = held();
  if (!first) return;
  const { before, event } = first;
  await worker.ask((api) => api.begin(before.scenario, event.id));
  for (let drag = held(); drag; drag = held()) {
    const { pointed, landing } = drag;
    if (pointed && pointed.atMs !== landing?.atMs) {
      const sent = await worker.ask((api) => api.shift(pointed.atMs - event.plannedMs));
      // Reading the answer has taken a frame or two already.
      await new Promise(requestAnimationFrame);
      // If the pointer has rested meanwhile, the page has shown a later run of its own.
      if (sent && held()?.landing === landing)
        useWorkbench.getState().moveDrag(pointed, received(sent, landedIn(drag, pointed)));
    }
    await new Promise((resolve) => setTimeout(resolve, BREAK_MS));
  }
}
