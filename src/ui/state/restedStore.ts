import { create } from 'zustand';
import { aimOf, useWorkbench, type Workbench } from './store.ts';
import { useView, type PanelTab } from './viewStore.ts';

/** Longer than the gap between two moves of a hand, and too short to wait for. */
const REST_MS = 120;

interface Rested extends Workbench {
  readonly tab: PanelTab;
  /** True while a drag has moved on from the rest of this. */
  readonly isBehind: boolean;
}

function current(): Rested {
  return { ...useWorkbench.getState(), tab: useView.getState().tab, isBehind: false };
}

/**
 * The workbench as the side panel shows it. Its text cannot be read while it changes on every frame, and costs as
 * much to draw as the timeline, so during a drag it catches up only when the pointer rests.
 */
export const useRested = create<Rested>()(current);

let resting: ReturnType<typeof setTimeout> | undefined;

function catchUp(): void {
  useRested.setState(current());
}

function follow(): void {
  clearTimeout(resting);
  const { drag, analysis } = useWorkbench.getState();
  if (!drag) return catchUp();
  if (!analysis.lacksTrace) resting = setTimeout(catchUp, REST_MS);
  if (!useRested.getState().isBehind) useRested.setState({ isBehind: true });
}

useWorkbench.subscribe((now, before) => {
  // A hand that trembles without moving the event is at rest.
  const isStill =
    now.drag &&
    before.drag &&
    now.analysis === before.analysis &&
    aimOf(now.drag)?.atMs === aimOf(before.drag)?.atMs;
  if (!isStill) follow();
});
useView.subscribe((now, before) => now.tab !== before.tab && follow());
