import { whyNoEarlier } from '../../explain/earlier.ts';
import type { RunEvent } from '../../judge/types.ts';
import { withHold, withShift } from '../../scenario/edits.ts';
import { remark } from './remark.ts';
import { selectedEvent, useWorkbench } from './store.ts';
import { useView } from './viewStore.ts';
import { consequencesOf, landingByKey, neighboursOf, withinReach, type Landing } from './landing.ts';

function land(event: RunEvent, { kind, atMs }: Landing): void {
  const { scenario, edit } = useWorkbench.getState();
  if (kind !== 'edge' || atMs !== event.atMs) edit(withShift(scenario, event.id, atMs - event.plannedMs));
  const { analysis } = useWorkbench.getState();
  const moved = analysis.event(event.id);
  if (kind === 'edge' && moved)
    remark(`“${moved.label}” can go no earlier. ${whyNoEarlier(analysis, moved)}`);
}

export function moveTo(eventId: string, atMs: number): void {
  const event = useWorkbench.getState().analysis.event(eventId);
  if (event) land(event, withinReach(event, { kind: 'free', atMs }));
}

export function nudgeSelected(direction: -1 | 1): void {
  const state = useWorkbench.getState();
  const event = selectedEvent(state);
  if (event) land(event, landingByKey(event, neighboursOf(state.analysis, event), direction));
}

export function holdUntil(event: RunEvent, awaited: RunEvent): void {
  const { scenario, analysis, edit } = useWorkbench.getState();
  if (consequencesOf(analysis, event).has(awaited.id)) {
    const reason = awaited.id === event.id ? 'itself' : `“${awaited.label}”, which follows from it`;
    remark(`“${event.label}” cannot wait for ${reason}.`);
    return;
  }
  useView.setState({ holding: null });
  edit(withHold(scenario, event.id, awaited.id));
  const now = useWorkbench.getState().analysis;
  const isInForce = now.edits.some(
    ({ edit: hold, status }) => hold.event === event.id && 'after' in hold && status === 'applied',
  );
  if (isInForce && awaited.index < event.index && awaited.atMs <= event.plannedMs) {
    remark(`It already comes after “${awaited.label}”. The hold keeps it so through later edits.`);
  }
}

/** A press on a dot selects it, unless it answers "hold until which event?". */
export function chooseEvent(event: RunEvent): void {
  const { analysis, select } = useWorkbench.getState();
  const { holding } = useView.getState();
  const held = holding === null ? undefined : analysis.event(holding);
  if (held) return holdUntil(held, event);
  select(event.id);
  useView.setState(({ tab }) => ({
    playing: false,
    tab: tab === 'logs' || tab === 'machines' || tab === 'state' ? tab : 'event',
  }));
}
