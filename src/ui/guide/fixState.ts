import { analyseScenario } from '../../analysis/index.ts';
import type { Analysis } from '../../analysis/types.ts';
import { hasFix, withoutFix } from '../../library/fix.ts';
import { hasOnly, isLibraryBug } from '../../library/likeness.ts';
import type { BugNotes, Fix } from '../../library/types.ts';
import { configOf } from '../../model/profiles.ts';
import { PROFILES } from '../../scenario/names.ts';
import { isCsiSwitch, SWITCH_NAMES } from '../../scenario/switches.ts';
import type { Scenario } from '../../scenario/types.ts';

/**
 * Where a bug's fix stands in a run. `none`: none is known. `built-in`: the version has it already. `moot`: the
 * version lacks the part that it changes.
 */
export type FixState = 'none' | 'built-in' | 'moot' | 'off' | 'on';

function switchesOf({ switches }: Fix) {
  return SWITCH_NAMES.filter((name) => name in switches);
}

function needsCsi(fix: Fix, twin: Scenario): boolean {
  if (fix.edits.length > 0) return PROFILES[twin.profile].csi !== undefined;
  return switchesOf(fix).some(isCsiSwitch);
}

export function fixState(scenario: Scenario, bug: BugNotes): FixState {
  const { fix, twin } = bug;
  if (!fix) return 'none';
  if (needsCsi(fix, twin) && !PROFILES[scenario.profile].csi) return 'moot';
  const applied = hasFix(scenario, bug);
  const { on } = configOf(applied ? withoutFix(scenario, bug) : scenario);
  const names = switchesOf(fix);
  if (fix.edits.length > 0 || names.some((name) => on[name] !== fix.switches[name]))
    return applied ? 'on' : 'off';
  return names.some((name) => on[name]) ? 'built-in' : 'moot';
}

/** The note tells what the fix does to the library's bug, so it is not shown for another run that has the fix. */
export function fixNote(analysis: Analysis, bug: BugNotes): string | null {
  if (!bug.fix || !hasOnly(analysis, bug.fix.leaves)) return null;
  const unfixed = analyseScenario(withoutFix(analysis.scenario, bug));
  return isLibraryBug(unfixed, analyseScenario) ? bug.fix.note : null;
}
