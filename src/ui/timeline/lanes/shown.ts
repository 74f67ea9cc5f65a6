import type { RunEvent } from '../../../judge/types.ts';
import { useWorkbench } from '../../state/store.ts';
import { filterOf } from './filter.ts';
import { useLanes } from './lanesStore.ts';

/** Tells which events of the run on screen pass the filter. Stepping and snapping keep to those. */
export function shownEvents(): (event: RunEvent) => boolean {
  return filterOf(useWorkbench.getState().analysis, useLanes.getState()).hasEvent;
}
