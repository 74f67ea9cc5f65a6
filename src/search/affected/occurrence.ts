import { rememberPer } from '../../engine/remember.ts';
import { judge, type Judgement } from '../../judge/judge.ts';
import { configOf } from '../../model/config.ts';
import type { FindingKind, Verdict } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';
import { fixedLinesOf, IN_TREE_PRESETS, CSI_PRESETS } from '../../versions/lines.ts';
import { onVersions, type VersionChoice } from '../../versions/profiles.ts';
import { lostEdits, withEditsCarried, withShiftsAimed } from './restate.ts';
import { asReleased, settingsOf } from './settings.ts';
import { searchFor } from './single-moves.ts';
import { kindsIn, shows, type Trouble } from './trouble.ts';

export type Method = 'as-written' | 'restated' | 'searched';

/** Whether a trouble occurs on some versions. It is plain data, so that a worker can send it. */
export interface Occurrence {
  /** `not-applicable`: it was seen with the other of the in-tree code and CSI, and does not carry over. */
  readonly answer: 'occurs' | 'clear' | 'not-applicable' | 'undecided';
  readonly method: Method;
  /** The runs of the search, if there was one. */
  readonly searchRuns: number;
  /** The run that shows the trouble. If none does, the steps as written. */
  readonly scenario: Scenario;
  /** Of that run, which may go wrong in some other way. */
  readonly verdict: Verdict;
  readonly findings: readonly FindingKind[];
  /** It is not applicable although that run has its findings, since they come without any race. */
  readonly needsNoRace: boolean;
  /** The settings without which that run does not show it. */
  readonly needs: readonly string[];
}

interface Attempt {
  readonly run: Judgement;
  readonly method: Method;
  readonly searchRuns?: number;
}

function firstShowing(scenarios: readonly Scenario[], trouble: Trouble): Judgement | undefined {
  for (const scenario of scenarios) {
    const run = judge(scenario);
    if (shows(run, trouble)) return run;
  }
  return undefined;
}

function attempt(trouble: Trouble, scenario: Scenario): Attempt {
  const { home, signs } = trouble;
  const run = judge(scenario);
  if (shows(run, trouble)) return { run, method: 'as-written' };
  const hasLost = lostEdits(home, run).length > 0;
  // A healthy run has no window to aim at, and nothing to search for.
  const isSought = signs.length > 0;
  const restatements = hasLost ? withEditsCarried(home, run) : isSought ? withShiftsAimed(home, run) : [];
  const restated = firstShowing(restatements, trouble);
  if (restated) return { run: restated, method: 'restated' };
  if (!hasLost || !isSought)
    return { run, method: hasLost && restatements.length > 0 ? 'restated' : 'as-written' };
  const { found = run, runs } = searchFor(trouble, run);
  return { run: found, method: 'searched', searchRuns: runs };
}

/** True if `run` goes wrong even without the shifts and holds that it takes at home, so that they are not the cause. */
function needsNoRace(trouble: Trouble, run: Judgement): boolean {
  const showsUnmoved = ({ scenario }: Judgement) =>
    shows(judge({ ...scenario, edits: scenario.edits.filter((edit) => 'fault' in edit) }), trouble);
  return showsUnmoved(run) && !showsUnmoved(trouble.home);
}

/** Whether a trouble also occurs on the nearest release beyond the move from the in-tree code to CSI. */
const carriesOver = rememberPer((trouble: Trouble) => {
  const { config, scenario } = trouble.home;
  const [inTree = IN_TREE_PRESETS, csi = CSI_PRESETS] =
    fixedLinesOf(scenario)?.map(({ stops }) => stops) ?? [];
  return (config.csi ? inTree.slice(-1) : csi.slice(0, 1)).some(({ choice }) => {
    const { run } = attempt(trouble, asReleased(scenario, choice));
    return shows(run, trouble) && !needsNoRace(trouble, run);
  });
});

function answerOf(trouble: Trouble, run: Judgement): Occurrence['answer'] {
  const isForeign = trouble.signs.length > 0 && !run.config.csi !== !trouble.home.config.csi;
  if (shows(run, trouble)) return isForeign && needsNoRace(trouble, run) ? 'not-applicable' : 'occurs';
  if (run.trace.ending !== 'settled') return 'undecided';
  return isForeign && !carriesOver(trouble) ? 'not-applicable' : 'clear';
}

function workOut(trouble: Trouble, scenario: Scenario): Occurrence {
  const { run, method, searchRuns = 0 } = attempt(trouble, scenario);
  const answer = answerOf(trouble, run);
  const needs = (answer === 'occurs' ? settingsOf(scenario) : [])
    .filter(({ undo }) => !shows(judge(undo(run.scenario)), trouble))
    .map(({ words }) => words);
  const { verdict, findings } = run;
  return {
    answer,
    method,
    searchRuns,
    scenario: run.scenario,
    verdict,
    findings: kindsIn(findings),
    needsNoRace: answer === 'not-applicable' && shows(run, trouble),
    needs,
  };
}

const knownOf = rememberPer((_: Trouble) => new Map<string, Occurrence>());

/**
 * Says whether a trouble occurs on other versions, as they were released but for `switches`. It runs the steps as written.
 * Failing that it restates the edits that do not carry over, and if one is dormant it goes on to search.
 */
export function occurrenceOn(
  trouble: Trouble,
  choice: VersionChoice,
  switches: Scenario['switches'] = {},
): Occurrence {
  const released = asReleased(trouble.home.scenario, choice);
  const scenario = { ...released, switches: { ...released.switches, ...switches } };
  // Releases that behave alike are run once. Their defaults count too, since `needs` is found by going back to them.
  const behaviours = [scenario, { ...scenario, switches, timings: {} }].map(configOf);
  const key = JSON.stringify(behaviours.map(({ cloud: _, ...behaviour }) => behaviour));
  const known = knownOf(trouble);
  const occurrence = known.get(key) ?? workOut(trouble, scenario);
  known.set(key, occurrence);
  return {
    ...occurrence,
    scenario: { ...onVersions(occurrence.scenario, choice), switches: scenario.switches },
  };
}
