import { create } from 'zustand';
import type { Sweep } from '../../search/landings.ts';
import type { RaceWindow, RaceWindows } from '../../search/windows.ts';

/** The race windows of the selected event. They follow from the scenario, and are not saved. */
interface Windows {
  readonly sweep: Sweep | null;
  /** The actor on whose lane they are drawn. */
  readonly actor: string;
  readonly result: RaceWindows | null;
  readonly failed: boolean;
}

export const useWindows = create<Windows>()(() => ({ sweep: null, actor: '', result: null, failed: false }));

/** The windows that are drawn for an event now. */
export function shownWindows(eventId: string): readonly RaceWindow[] {
  const { sweep, result } = useWindows.getState();
  return sweep?.eventId === eventId && result ? result.windows : [];
}
