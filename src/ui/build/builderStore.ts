import { create } from 'zustand';
import type { FaultWindow, Scenario } from '../../scenario/types.ts';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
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
  /** Counts the scenarios opened. As a `key`, it makes a tab forget its searches and half-typed fields. */
  readonly openings: number;
}

export const useBuilder = create<Builder>()(() => ({
  open: false,
  tab: 'cluster',
  expanded: null,
  drawing: null,
  typed: null,
  nameToSave: null,
  openings: 0,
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

useWorkbench.subscribe((now, before) => {
  if (now.opened === before.opened && now.opening === before.opening) return;
  useBuilder.setState(({ openings }) => ({
    expanded: null,
    drawing: null,
    nameToSave: null,
    openings: openings + 1,
  }));
});

// Selecting an event flips between these two tabs by itself. Any other was asked for, and must be seen.
useView.subscribe(({ tab }, before) => {
  if (tab !== before.tab && tab !== 'story' && tab !== 'event') closeBuilder();
});
