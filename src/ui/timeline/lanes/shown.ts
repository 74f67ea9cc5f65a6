import { tellingEvents } from '../../../judge/lanes/telling.ts';
import type { RunEvent } from '../../../judge/types.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';
import { filterOf } from './filter.ts';
import { useLanes } from './lanesStore.ts';

/**
 * Tells which events of the run on screen are shown: in Lanes those that pass the filter, and in the Cluster view the
 * telling ones, unless the plumbing is asked for. Stepping and snapping keep to those.
 */
export function shownEvents(): (event: RunEvent) => boolean {
  const { analysis, view } = useWorkbench.getState();
  if (view === 'lanes') return filterOf(analysis, useLanes.getState()).hasEvent;
  return useView.getState().showsPlumbing ? () => true : tellingEvents(analysis);
}
