import type { Analysis } from '../../judge/types.ts';
import { hasFix, withFix, withoutFix } from '../../library/fix.ts';
import type { BugNotes } from '../../library/types.ts';
import { objectionOfCloud } from '../../scenario/check-cloud.ts';
import type { Scenario } from '../../scenario/types.ts';
import {
  choiceOf,
  isSameChoice,
  onVersions,
  profileOf,
  type VersionChoice,
} from '../../versions/profiles.ts';
import { fixState } from './fixState.ts';
import { guideTo } from './guide.ts';
import type { Workbench } from './store.ts';

export const SIDE_NAMES = { bug: 'The bug', twin: 'The healthy twin' } as const;

/**
 * What the run on screen, A, is compared with. All but `run` follow A through its edits. `instead` is what B becomes
 * when A takes its place, by a swap, an undo or the version picker. `unfixed` has what the fix took the place of.
 */
export type Rival =
  | { readonly kind: 'before' }
  | { readonly kind: 'fix'; readonly bug: BugNotes; readonly label: string; readonly unfixed?: Scenario }
  | { readonly kind: 'profile'; readonly choice: VersionChoice; readonly instead: VersionChoice }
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
      return hasFix(scenario, rival.bug)
        ? withoutFix(scenario, rival.bug, rival.unfixed)
        : withFix(scenario, rival.bug);
    case 'profile': {
      const moved = onVersions(scenario, isSameChoice(scenario, rival.choice) ? rival.instead : rival.choice);
      // An edit during the comparison can add something that the other cloud lacks.
      return objectionOfCloud(moved) === null ? moved : undefined;
    }
    case 'run':
      return scenario === rival.scenario ? rival.instead : rival.scenario;
  }
}

/**
 * For each edit whose two runs were swapped, the scenario before it by the one after it. A swap is an undo entry, so
 * the history alone would take it for an edit the other way. This outlives the comparison, as that history does.
 */
const swappedEdits = new WeakMap<Scenario, Scenario>();

/** The names of the run on screen and of the one that Undo would give. */
export function editNames(shown: Scenario, previous: Scenario): readonly [string, string] {
  const [before, after] = ['Before the last edit', 'After the last edit'];
  return swappedEdits.get(previous) === shown ? [before, after] : [after, before];
}

/** Notes a swap, and gives the rival that keeps `leaving` as B once B has become the run on screen. */
export function afterSwap(rival: Rival, leaving: Scenario, arriving: Scenario): Rival {
  switch (rival.kind) {
    case 'before':
      if (swappedEdits.get(arriving) !== leaving) swappedEdits.set(leaving, arriving);
      return rival;
    case 'fix':
      return { ...rival, unfixed: hasFix(leaving, rival.bug) ? arriving : leaving };
    case 'profile':
      return { ...rival, choice: choiceOf(leaving), instead: choiceOf(arriving) };
    case 'run':
      return { ...rival, scenario: leaving, instead: arriving };
  }
}

/** The profile can be changed during the comparison, to one on which the fix makes no difference. */
function nameByFix(scenario: Scenario, bug: BugNotes, label: string): string {
  const name = `${label} ${bug.fix?.kind}`;
  const state = fixState(scenario, bug);
  if (state === 'built-in') return `With the ${name} built in`;
  if (state === 'moot') return `The ${name} does not apply`;
  return `${state === 'on' ? 'With' : 'Without'} the ${name}`;
}

export function runNames(rival: Rival, A: Analysis, B: Analysis): readonly [string, string] {
  const each = (name: (scenario: Scenario) => string) => [name(A.scenario), name(B.scenario)] as const;
  switch (rival.kind) {
    case 'before':
      return editNames(A.scenario, B.scenario);
    case 'fix':
      return each((scenario) => nameByFix(scenario, rival.bug, rival.label));
    case 'profile':
      return each((scenario) => profileOf(scenario).title);
    case 'run': {
      const { side } = guideTo(B);
      return ['This run', side ? SIDE_NAMES[side] : 'The run shown earlier'];
    }
  }
}
