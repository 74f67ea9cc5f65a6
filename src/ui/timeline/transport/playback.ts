import { useEffect } from 'react';
import type { RunEvent } from '../../../judge/types.ts';
import { shownEvents } from '../lanes/shown.ts';
import { selectedEvent, useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { goToStart } from '../../state/navigate.ts';
import { nearestEvent } from './position.ts';

const DWELL_MS = { trouble: 2600, major: 1600, minor: 300 };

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
  if (!nextToPlay()) goToStart();
  advance();
}

/** While playing, stays on each event for as long as it takes to read. */
export function usePlayback(): void {
  const playing = useView((state) => state.playing);
  const event = useWorkbench((state) => (playing ? selectedEvent(state) : undefined));

  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(
      advance,
      DWELL_MS[event?.tone === 'trouble' ? 'trouble' : (event?.weight ?? 'minor')],
    );
    return () => clearTimeout(timer);
  }, [playing, event]);
}
