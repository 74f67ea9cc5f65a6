import type { Disagreement, RunEvent } from '../../judge/types.ts';
import { useWorkbench } from './store.ts';
import { useView } from './viewStore.ts';

// Each of these is the user taking the playhead in hand, so each stops playback.

export function scrubTo(ms: number): void {
  useView.setState({ playing: false });
  useWorkbench.getState().seek(ms);
}

export function goToEvent(event: RunEvent | undefined): void {
  useView.setState({ playing: false });
  if (event) useWorkbench.getState().select(event.id);
}

export function goToStart(): void {
  useWorkbench.getState().select(null);
  scrubTo(0);
}

export function goToBeginningOf({ eventId, fromMs }: Pick<Disagreement, 'eventId' | 'fromMs'>): void {
  useWorkbench.getState().select(eventId);
  scrubTo(fromMs);
}
