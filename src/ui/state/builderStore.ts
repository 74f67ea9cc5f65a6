import { create } from 'zustand';
import type { FaultWindow, Scenario } from '../../scenario/types.ts';
import { useOpenings } from './openings.ts';
import { useWorkbench } from './store.ts';
import { useView } from './viewStore.ts';
import type { Place } from './changes/items.ts';

export type BuilderTab = 'cluster' | 'steps' | 'switches' | 'timings' | 'yaml' | 'saved';

/** What was typed into the YAML view. */
export interface Typed {
  readonly text: string;
  /** The scenario that was on screen when the text last agreed with it. Null if that is no longer known. */
  readonly base: Scenario | null;
  /** False while the text holds something that the scenario does not. Only then is it part of the draft. */
  readonly applied: boolean;
}

interface Builder {
  readonly open: boolean;
  readonly tab: BuilderTab;
  /** The one item whose form is showing. */
  readonly expanded: Place | null;
  /** The kind of window that the next drag across the lanes draws. */
  readonly drawing: FaultWindow['kind'] | null;
  readonly typed: Typed | null;
  /** What was typed as the name to save it under. It is kept here so that it outlasts closing the builder. */
  readonly nameToSave: string | null;
}

export const useBuilder = create<Builder>()(() => ({
  open: false,
  tab: 'cluster',
  expanded: null,
  drawing: null,
  typed: null,
  nameToSave: null,
}));

export function openBuilder(tab = useBuilder.getState().tab): void {
  // Otherwise asking for the tab that is already chosen, as "Why?" does, would show nothing.
  useView.setState({ tab: useWorkbench.getState().selection === null ? 'story' : 'event' });
  useBuilder.setState({ open: true, tab });
}

export function showWindowForm(index: number): void {
  useBuilder.setState({ drawing: null, expanded: { list: 'faults', index } });
  openBuilder('steps');
}

export function closeBuilder(): void {
  useBuilder.setState({ open: false, drawing: null });
}

useOpenings.subscribe(() => useBuilder.setState({ expanded: null, drawing: null, nameToSave: null }));

// Selecting an event flips between these two tabs by itself. Any other was asked for, and must be seen.
useView.subscribe(({ tab }, before) => {
  if (tab !== before.tab && tab !== 'story' && tab !== 'event') closeBuilder();
});
