import type { Analysis } from '../../analysis/types.ts';
import { hasFix, withFix, withoutFix } from '../../library/fix.ts';
import type { BugNotes } from '../../library/types.ts';
import { PROFILES, type ProfileName } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';
import { guideTo } from '../guide/guide.ts';
import type { Workbench } from '../store.ts';

/**
 * What the run on screen, A, is compared with. All but `run` follow A through its edits. `instead` is what B becomes
 * when A takes its place, by a swap, an undo or the profile menu.
 */
export type Rival =
  | { readonly kind: 'before' }
  | { readonly kind: 'fix'; readonly bug: BugNotes; readonly label: string }
  | { readonly kind: 'profile'; readonly profile: ProfileName; readonly instead: ProfileName }
  | { readonly kind: 'run'; readonly scenario: Scenario; readonly instead: Scenario };

/** The scenario before the last edit, or before the drag under way. Opening another scenario is not an edit. */
export function beforeLastEdit({ drag, past, opened }: Workbench): Scenario | undefined {
  const before = drag?.before ?? past.at(-1);
  return before?.opened === opened ? before.scenario : undefined;
}

export function rivalScenario(rival: Rival, state: Workbench): Scenario | undefined {
  const { scenario } = state;
  switch (rival.kind) {
    case 'before':
      return beforeLastEdit(state);
    case 'fix':
      return (hasFix(scenario, rival.bug) ? withoutFix : withFix)(scenario, rival.bug);
    case 'profile':
      return { ...scenario, profile: scenario.profile === rival.profile ? rival.instead : rival.profile };
    case 'run':
      return scenario === rival.scenario ? rival.instead : rival.scenario;
  }
}

/** The rival that keeps `leaving` as B, once B has become the run on screen. */
export function afterSwap(rival: Rival, leaving: Scenario, arriving: Scenario): Rival {
  if (rival.kind === 'profile') return { ...rival, profile: leaving.profile, instead: arriving.profile };
  return rival.kind === 'run' ? { ...rival, scenario: leaving, instead: arriving } : rival;
}

export function runNames(rival: Rival, A: Analysis, B: Analysis): readonly [string, string] {
  const each = (name: (scenario: Scenario) => string) => [name(A.scenario), name(B.scenario)] as const;
  switch (rival.kind) {
    case 'before':
      return ['After the last edit', 'Before the last edit'];
    case 'fix':
      return each((scenario) => `${hasFix(scenario, rival.bug) ? 'With' : 'Without'} the ${rival.label} fix`);
    case 'profile':
      return each(({ profile }) => PROFILES[profile].title);
    case 'run': {
      const { side } = guideTo(B);
      if (side === 'bug') return ['This run', 'The bug'];
      return ['This run', side && B.verdict === 'healthy' ? 'The healthy twin' : 'The run swapped out'];
    }
  }
}
