import type { EditStatus } from '../engine/trace.ts';
import type { Edit } from '../scenario/types.ts';
import { formatSpan, formatTime, inWords } from './format.ts';
import type { RunRecord } from './run-record.ts';
import type { Disturbance, EditOutcome, RunEvent } from './types.ts';

type Find = (id: string) => RunEvent | undefined;

const DORMANT_REASONS: Readonly<Record<Exclude<EditStatus, 'applied' | 'off'>, string>> = {
  'no-event': 'that event does not occur in this run',
  overtaken: 'the event is put off until it is no longer needed, so it never occurs',
  'no-target': 'the event to wait for never occurs, or depends on the held one',
  'no-effect': 'that event cannot take this fault',
};

function editClause(edit: Edit, { trace }: RunRecord, find: Find): string {
  const nameOf = (id: string) => `“${find(id)?.label ?? id}”`;
  const name = nameOf(edit.event);
  if ('after' in edit) return `${name} is held until ${nameOf(edit.after)}`;
  const event = find(edit.event);
  if ('shiftMs' in edit) {
    const movedMs = event && edit.enabled ? event.atMs - event.plannedMs : edit.shiftMs;
    if (movedMs === 0) return `${name} stays where it was`;
    return `${name} is moved ${formatSpan(movedMs)} ${movedMs < 0 ? 'earlier' : 'later'}`;
  }
  const call = trace.events[event?.index ?? -1]?.route.about.call;
  const subject = call ? `one ${call}` : name;
  switch (edit.fault.kind) {
    case 'stale-read':
      return `${subject} reads ${formatSpan(edit.fault.lagMs)} old state`;
    case 'throttle':
      return `${subject} is throttled`;
    case 'lost-reply':
      return `the reply to ${subject} is lost`;
    case 'unmount-fails':
      return event ? 'one unmount fails' : `${name} fails`;
  }
}

function sentence(clause: string): string {
  return `${clause.replace(/^(one|the) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;
}

export function editOutcomes(run: RunRecord, find: Find): EditOutcome[] {
  return run.scenario.edits.map((edit, index) => {
    const status = run.trace.edits[index] ?? 'off';
    const description = sentence(editClause(edit, run, find));
    if (status === 'applied' || status === 'off') return { edit, status, description };
    return { edit, status: 'dormant', description: `${description} Dormant: ${DORMANT_REASONS[status]}.` };
  });
}

function disturbanceClause({ label, fromMs, untilMs }: Disturbance): string {
  return `${label} from ${formatTime(fromMs)} ${untilMs === null ? 'on' : `to ${formatTime(untilMs)}`}`;
}

/** Names what was done to the run. It does not claim that each of them is needed for the outcome. */
export function circumstancesOf(run: RunRecord, disturbances: readonly Disturbance[], find: Find): string {
  const applied = run.scenario.edits.filter((_, index) => run.trace.edits[index] === 'applied');
  const clauses = [
    ...applied.filter((edit) => !('fault' in edit)).map((edit) => editClause(edit, run, find)),
    ...applied.filter((edit) => 'fault' in edit).map((edit) => editClause(edit, run, find)),
    ...new Set(disturbances.map(disturbanceClause)),
  ];
  return clauses.length === 0 ? '' : `In this run ${inWords(clauses, 5)}.`;
}
