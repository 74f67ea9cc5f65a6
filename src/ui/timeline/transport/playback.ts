import { useEffect } from 'react';
import type { RunEvent } from '../../../judge/types.ts';
import { shownEvents } from '../lanes/shown.ts';
import { selectedEvent, useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { goToStart } from '../../state/navigate.ts';
import { nearestEvent } from './position.ts';

const DWELL_MS = { trouble: 2600, major: 1600, minor: 300 };
/** The picture first has to travel there, and then has a sentence to be read. */
const PICTURE_MS = 1400;

function nextToPlay(): RunEvent | undefined {
  const isShown = shownEvents();
  return nearestEvent(useWorkbench.getState(), 1, (event) => !event.repeat && isShown(event));
}

function advance(): void {
  const next = nextToPlay();
  if (next) useWorkbench.getState().select(next.id);
  useView.setState({ playing: next !== undefined });
}

export function togglePlayback(): void {
  if (useView.getState().playing) return useView.setState({ playing: false });
  const [now, first] = [useWorkbench.getState(), useWorkbench.getInitialState()];
  // A first visit opens near the end of the run, and Play is to show how it got there.
  const isAsOpened =
    now.scenario === first.scenario && now.selection === null && now.playheadMs === first.playheadMs;
  if (isAsOpened || !nextToPlay()) goToStart();
  advance();
}

/** While playing, stays on each event for as long as it takes to read. */
export function usePlayback(): void {
  const playing = useView((state) => state.playing);
  const event = useWorkbench((state) => (playing ? selectedEvent(state) : undefined));

  useEffect(() => {
    if (!playing) return undefined;
    const dwellMs = DWELL_MS[event?.tone === 'trouble' ? 'trouble' : (event?.weight ?? 'minor')];
    const timer = setTimeout(
      advance,
      dwellMs + (useWorkbench.getState().view === 'cluster' ? PICTURE_MS : 0),
    );
    return () => clearTimeout(timer);
  }, [playing, event]);
}
