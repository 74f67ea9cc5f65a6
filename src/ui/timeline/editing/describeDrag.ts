import { whyNoEarlier } from '../../../explain/earlier.ts';
import type { Analysis } from '../../../judge/types.ts';
import { timingEditOf } from '../../../scenario/edits.ts';
import { formatTime } from '../../../scenario/text.ts';
import { isLong } from '../../state/longRuns.ts';
import type { Drag } from '../../state/store.ts';
import { describeShift } from '../layout/moves.ts';

/** What letting go now would do. `live` is the run with the event where the pointer has it. */
export function describeDrag(
  { event, analysis, landing, pointed, reshaping }: Drag,
  live: Analysis,
): { text: string; blocked: boolean } {
  if (reshaping) return { text: reshaping, blocked: false };
  const name = `“${event.label}”`;
  // A short run catches up within a frame, and its words must not flicker.
  if (pointed && isLong(analysis)) return { text: `${name} at ${formatTime(pointed.atMs)}…`, blocked: false };
  const edit = timingEditOf(analysis.scenario, event.id);
  const cost = edit && 'after' in edit ? ' Letting go removes its hold.' : '';
  const moved = live.event(event.id);
  if (!moved) {
    const text = `From here ${name} no longer happens. Drag it back, or let go to keep the edit as dormant.${cost}`;
    return { text, blocked: true };
  }
  if (landing?.kind === 'edge') {
    return { text: `${name} can go no earlier. ${whyNoEarlier(analysis, event)}${cost}`, blocked: true };
  }

  const shiftMs = moved.atMs - moved.plannedMs;
  const parts = [
    `${name} at ${formatTime(moved.atMs)}`,
    shiftMs === 0 ? 'its own time' : describeShift(shiftMs),
  ];
  // The move can itself displace the neighbour, so it is named only if it stayed where it was.
  if (
    landing &&
    'neighbour' in landing &&
    live.event(landing.neighbour.id)?.atMs === landing.neighbour.atMs
  ) {
    parts.push(`just ${landing.kind} “${landing.neighbour.label}”`);
  }
  return { text: `${parts.join(', ')}.${cost}`, blocked: false };
}
