import type { Disagreement, RunEvent } from '../../judge/types.ts';
import type { RunView } from '../../scenario/link.ts';
import { useWorkbench } from './store.ts';
import { useView } from './viewStore.ts';

/** The playhead and the selection stay. What was clicked in the picture goes with it. */
export function showView(view: RunView): void {
  useWorkbench.setState({ view });
  useView.setState(({ tab }) => ({ thing: null, tab: tab === 'thing' ? 'story' : tab }));
}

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
