import type { HoldEdit } from '../../engine/edit.ts';
import { splitEventId } from '../../engine/event-id.ts';
import type { EditStatus } from '../../engine/trace.ts';
import { faultsFor, type TraceEvent } from '../../model/trace.ts';
import type { Edit } from '../../scenario/types.ts';
import type { RunRecord } from '../history/run-record.ts';

const WORDS = {
  absent: 'that event does not occur in this run',
  'later-round': 'the run ends before that round of the loop',
  'beyond-limit': 'the run reaches its limit without that event',
  cancelled: 'the event is put off until it is cancelled, so it never occurs',
  'awaited-absent': 'the event to wait for does not occur in this run',
  itself: 'an event cannot wait for itself',
  follows: 'the event to wait for follows from the held one',
  circle: 'through another hold, the event to wait for already waits for the held one',
  'never-released': 'with this hold, an event would still be held when the run ends',
  'wrong-fault': 'that event cannot take this fault',
  'fails-first': 'that event fails for another reason before this fault can strike',
} as const;

/** Why an edit that is turned on does not apply. */
export type Dormancy = keyof typeof WORDS;

/** Whether `event` cannot occur until `held` has, by way of causes and the given holds. */
function waitsFor(event: TraceEvent, held: TraceEvent, awaited: ReadonlyMap<string, TraceEvent | undefined>) {
  const before = new Set([event]);
  for (const { id, cause } of before) {
    for (const each of [cause, awaited.get(id)]) if (each && each.index >= held.index) before.add(each);
  }
  return before.has(held);
}

function eventOf({ trace }: RunRecord, id: string): TraceEvent | undefined {
  return trace.events.find((event) => event.id === id);
}

function ofHold(hold: HoldEdit, held: TraceEvent, run: RunRecord): Dormancy {
  const target = eventOf(run, hold.after);
  if (!target) return 'awaited-absent';
  if (target === held) return 'itself';
  if (waitsFor(target, held, new Map())) return 'follows';
  const holds = run.scenario.edits.flatMap((edit, index) =>
    'after' in edit && run.trace.edits[index] === 'applied'
      ? [[edit.event, eventOf(run, edit.after)] as const]
      : [],
  );
  return waitsFor(target, held, new Map(holds)) ? 'circle' : 'never-released';
}

export function dormancyOf(edit: Edit, status: EditStatus, run: RunRecord): Dormancy {
  const event = eventOf(run, edit.event);
  if (event && 'after' in edit) return ofHold(edit, event, run);
  if (event && 'fault' in edit)
    return faultsFor(event, run.config).includes(edit.fault.kind) ? 'fails-first' : 'wrong-fault';
  // An event that is brought forward can be cancelled too, while it queues on a watch.
  if (status === 'overtaken' && !('shiftMs' in edit && edit.shiftMs <= 0)) return 'cancelled';
  if (run.trace.ending !== 'settled') return 'beyond-limit';
  const { series, occurrence } = splitEventId(edit.event);
  return occurrence > 1 && run.trace.looping.has(series) ? 'later-round' : 'absent';
}

export function dormancyInWords(dormancy: Dormancy): string {
  return WORDS[dormancy];
}
