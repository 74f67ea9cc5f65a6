import { create } from 'zustand';
import type { Thing } from '../../explain/diagram/types.ts';
import { useWorkbench, type Workbench } from './store.ts';
import type { TimeRange } from '../kit/geometry/timeScale.ts';

export type PanelTab =
  'story' | 'why' | 'remedies' | 'thing' | 'terminal' | 'state' | 'event' | 'machines' | 'logs' | 'edits';

/** How the run is being looked at. None of it is saved, shared or undone. */
export interface View {
  /** The time in view; null when the whole run fits. */
  readonly range: TimeRange | null;
  readonly plotWidth: number;
  readonly tab: PanelTab;
  readonly playing: boolean;
  /** The id of the event to be held until whichever dot is pressed next. */
  readonly holding: string | null;
  readonly helpOpen: boolean;
  /** Whether tables stand in for the timeline. */
  readonly asTable: boolean;
  readonly isTrueScale: boolean;
  /** Whether the Cluster view also stops at minor events and repeats. */
  readonly showsPlumbing: boolean;
  /** What was last clicked in the Cluster view. */
  readonly thing: Thing | null;
}

export const useView = create<View>()(() => ({
  range: null,
  plotWidth: 0,
  tab: 'story',
  playing: false,
  holding: null,
  helpOpen: false,
  asTable: false,
  isTrueScale: false,
  showsPlumbing: false,
  thing: null,
}));

/** A selection opens its event, unless the open tab follows the selection itself, or the picture's caption tells it. */
function tabAfterSelecting(tab: PanelTab, { selection, view }: Workbench): PanelTab {
  if (selection === null) return tab === 'event' ? 'story' : tab;
  if (view === 'cluster') return tab;
  return tab === 'story' || tab === 'edits' ? 'event' : tab;
}

useWorkbench.subscribe((now, before) => {
  const { playing, holding } = useView.getState();
  // Every button listens to this store, so a drag must not write to it on each move.
  if (now.scenario !== before.scenario && (playing || holding !== null))
    useView.setState({ playing: false, holding: null });
  if (now.opened !== before.opened) {
    useView.setState({ range: null, thing: null, tab: now.selection === null ? 'story' : 'event' });
  } else if (now.selection !== before.selection) {
    useView.setState(({ tab }) => ({ tab: tabAfterSelecting(tab, now) }));
  }
});
