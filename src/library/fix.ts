import { sameEdit, withShift } from '../scenario/edits.ts';
import type { Edit, Scenario } from '../scenario/types.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
import type { BugNotes, Fix } from './types.ts';

export function hasFix({ switches, edits }: Scenario, { fix }: BugNotes): boolean {
  return (
    fix !== undefined &&
    SWITCH_NAMES.every((name) => !(name in fix.switches) || switches[name] === fix.switches[name]) &&
    fix.edits.every((edit) => edits.some((other) => sameEdit(edit, other)))
  );
}

/** Gives what the fix touches, its switches and the timing of its events, the values that they have in `source`. */
function copyingFrom(source: Pick<Scenario, 'switches' | 'edits'>, scenario: Scenario, fix: Fix): Scenario {
  const isTouched = (edit: Edit) => !('fault' in edit) && fix.edits.some(({ event }) => event === edit.event);
  return {
    ...scenario,
    switches: Object.fromEntries([
      ...Object.entries(scenario.switches).filter(([name]) => !(name in fix.switches)),
      ...Object.entries(source.switches).filter(([name]) => name in fix.switches),
    ]),
    edits: [...scenario.edits.filter((edit) => !isTouched(edit)), ...source.edits.filter(isTouched)],
  };
}

export function withFix(scenario: Scenario, { fix }: BugNotes): Scenario {
  return fix ? copyingFrom(fix, scenario, fix) : scenario;
}

/** What the fix took the place of comes back from `unfixed`, which is the library's bug unless another is given. */
export function withoutFix(
  scenario: Scenario,
  { fix, twin, drag }: BugNotes,
  unfixed = withShift(twin, drag.event, drag.shiftMs),
): Scenario {
  return fix ? copyingFrom(unfixed, scenario, fix) : scenario;
}
