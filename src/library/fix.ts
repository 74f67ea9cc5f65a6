import { sameEdit, withShift } from '../scenario/edits.ts';
import type { Edit, Scenario } from '../scenario/types.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
import { listsUnlike } from './plots.ts';
import type { BugNotes, Fix, Plot } from './types.ts';

/** As in "Apply the 1.15 fix". */
export function nameOfFix({ label, kind }: Fix): string {
  return `${label} ${kind}`;
}

/** A fix that changes the cluster or what is done to it lies outside Kubernetes, so no release brings it. */
export function liesOutside({ edits, plot }: Fix): boolean {
  return edits.length > 0 || Object.keys(plot).length > 0;
}

function hasLists(scenario: Scenario, lists: Partial<Plot>): boolean {
  return Object.keys(listsUnlike(lists, scenario)).length === 0;
}

/** The lists that a fix replaces, as the twin has them. */
function replacedBy(fix: Fix, twin: Scenario): Partial<Plot> {
  return listsUnlike(twin, { ...twin, ...fix.plot });
}

/** A list that the user has changed cannot be replaced without losing that change. */
export function canTakeFix(scenario: Scenario, { fix, twin }: BugNotes): boolean {
  return fix !== undefined && [fix.plot, replacedBy(fix, twin)].some((lists) => hasLists(scenario, lists));
}

export function hasFix(scenario: Scenario, { fix }: BugNotes): boolean {
  const { switches, edits } = scenario;
  return (
    fix !== undefined &&
    hasLists(scenario, fix.plot) &&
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

export function withFix(scenario: Scenario, bug: BugNotes): Scenario {
  const { fix } = bug;
  return fix && canTakeFix(scenario, bug) ? { ...copyingFrom(fix, scenario, fix), ...fix.plot } : scenario;
}

/** What the fix took the place of comes back from `unfixed`, which is the library's bug unless another is given. */
export function withoutFix(
  scenario: Scenario,
  { fix, twin, drag }: BugNotes,
  unfixed = withShift(twin, drag.event, drag.shiftMs),
): Scenario {
  return fix ? { ...copyingFrom(unfixed, scenario, fix), ...replacedBy(fix, twin) } : scenario;
}
