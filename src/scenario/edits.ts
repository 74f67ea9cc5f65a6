import type { FaultEdit, HoldEdit, ShiftEdit } from '../engine/edit.ts';
import type { Edit, EventFault, Scenario } from './types.ts';

// An event has at most one timing edit and one fault that are on. A change that changes nothing returns the same scenario.

export type TimingEdit = ShiftEdit | HoldEdit;

/** A file may keep edits that are off beside the one that is on. */
function foremost<Some extends Edit>(edits: readonly Some[], event: string): Some | undefined {
  const own = edits.filter((edit) => edit.event === event);
  return own.find(({ enabled }) => enabled) ?? own[0];
}

export function timingEditOf(scenario: Scenario, event: string): TimingEdit | undefined {
  return foremost(
    scenario.edits.filter((edit): edit is TimingEdit => !('fault' in edit)),
    event,
  );
}

export function faultEditOf(scenario: Scenario, event: string): FaultEdit<EventFault> | undefined {
  return foremost(
    scenario.edits.filter((edit) => 'fault' in edit),
    event,
  );
}

/** A shift of zero removes the event's timing edit. */
export function withShift(scenario: Scenario, event: string, shiftMs: number): Scenario {
  const shift = shiftMs === 0 ? undefined : { event, enabled: true, shiftMs };
  return replaced(scenario, timingEditOf(scenario, event), shift);
}

export function withHold(scenario: Scenario, event: string, after: string): Scenario {
  return replaced(scenario, timingEditOf(scenario, event), { event, enabled: true, after });
}

export function withFault(scenario: Scenario, event: string, fault: EventFault): Scenario {
  return replaced(scenario, faultEditOf(scenario, event), { event, enabled: true, fault });
}

export function withoutEdit(scenario: Scenario, edit: Edit | undefined): Scenario {
  return replaced(scenario, edit, undefined);
}

export function sameEdit(a: Edit, b: Edit): boolean {
  return a.event === b.event && a.enabled === b.enabled && effectOf(a) === effectOf(b);
}

/** Equal for edits that do the same to their events. */
export function effectOf(edit: Edit): string {
  if ('shiftMs' in edit) return `shift ${edit.shiftMs}`;
  if ('after' in edit) return `after ${edit.after}`;
  return `fault ${edit.fault.kind} ${'lagMs' in edit.fault ? edit.fault.lagMs : ''}`;
}

function replaced(scenario: Scenario, old: Edit | undefined, next: Edit | undefined): Scenario {
  if (old === next || (old && next && sameEdit(old, next))) return scenario;
  const added = next ? [next] : [];
  const edits = old
    ? scenario.edits.flatMap((edit) => (edit === old ? added : [edit]))
    : [...scenario.edits, ...added];
  return { ...scenario, edits };
}
