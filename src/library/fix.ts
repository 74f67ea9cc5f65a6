import { sameEdit, timingEditOf, withoutEdit, withShift } from '../scenario/edits.ts';
import { SWITCH_NAMES } from '../scenario/switches.ts';
import type { Scenario } from '../scenario/types.ts';
import type { BugNotes } from './types.ts';

export function hasFix({ switches, edits }: Scenario, { fix }: BugNotes): boolean {
  return (
    fix !== undefined &&
    SWITCH_NAMES.every((name) => !(name in fix.switches) || switches[name] === fix.switches[name]) &&
    fix.edits.every((edit) => edits.some((other) => sameEdit(edit, other)))
  );
}

export function withFix(scenario: Scenario, { fix }: BugNotes): Scenario {
  if (!fix) return scenario;
  const { edits } = fix.edits.reduce(
    (rest, { event }) => withoutEdit(rest, timingEditOf(rest, event)),
    scenario,
  );
  return {
    ...scenario,
    switches: { ...scenario.switches, ...fix.switches },
    edits: [...edits, ...fix.edits],
  };
}

/** Where the fix took the place of the bug's drag, the drag comes back. */
export function withoutFix(scenario: Scenario, { fix, twin, drag }: BugNotes): Scenario {
  if (!fix) return scenario;
  const others = Object.entries(scenario.switches).filter(([name]) => !(name in fix.switches));
  const original = Object.entries(twin.switches).filter(([name]) => name in fix.switches);
  return fix.edits.reduce(
    (rest, { event }) => withShift(rest, event, event === drag.event ? drag.shiftMs : 0),
    {
      ...scenario,
      switches: Object.fromEntries([...others, ...original]),
    } as Scenario,
  );
}
