import { POD_IS_OUT } from '../judge/findings/kinds.ts';
import { isLasting, sameFinding } from '../judge/findings/lasting.ts';
import { podNamed } from '../judge/history/history.ts';
import { coversOf, lineagesOf } from '../judge/history/services.ts';
import { judge, type Judgement } from '../judge/judge.ts';
import type { Finding } from '../judge/types.ts';
import { carriedForTrial } from '../model/carry/carry-edits.ts';
import type { TraceEvent } from '../model/trace.ts';
import type { Scenario } from '../scenario/types.ts';

/** Each one costs a run, so in a larger scenario only those nearest before the finding are tried. */
const MOST_TRIED = 24;

/** What a finding needs of an event: the action or fault itself, or only an edit on it. */
export type Need = 'step' | 'edit';

/** An action, fault or edit of the scenario. */
interface Ingredient {
  readonly need: Need;
  readonly index: number;
  readonly atMs: number;
  readonly without: Scenario;
}

function ingredientsOf({ scenario, trace: { events, edits } }: Judgement): Ingredient[] {
  const ingredient = (event: TraceEvent | undefined, change: Partial<Scenario>): Ingredient[] => {
    const need = change.edits ? 'edit' : 'step';
    return event ? [{ need, index: event.index, atMs: event.atMs, without: { ...scenario, ...change } }] : [];
  };
  const scripted = events.filter(({ route }) => route.about.action);
  return [
    // Other steps may name an added node or claim, so the scenario cannot be run without it.
    ...scenario.actions.flatMap((action, index) =>
      action.do === 'add-node' || action.do === 'create-claim'
        ? []
        : ingredient(
            scripted.find(({ route }) => route.about.action === action),
            { actions: scenario.actions.toSpliced(index, 1) },
          ),
    ),
    ...scenario.faults.flatMap((fault, index) =>
      ingredient(
        events.find(({ route }) => route.about.fault === fault),
        { faults: scenario.faults.toSpliced(index, 1) },
      ),
    ),
    ...scenario.edits.flatMap(({ event }, index) =>
      edits[index] === 'applied'
        ? ingredient(
            events.find(({ id }) => id === event),
            { edits: scenario.edits.toSpliced(index, 1) },
          )
        : [],
    ),
  ];
}

/** A replacement that has the same trouble under another name, or on another node, is not rid of it. */
function ofItsLine(finding: Finding, { history }: Judgement): Finding {
  const pod = podNamed(finding.pod, history);
  return pod ? { ...finding, pod: pod.line, node: null } : finding;
}

const POD_WAITS: readonly Finding['kind'][] = ['pod-delayed', 'pod-down', 'pod-stuck'];

/** True if no pod of the finding's line serves again. That takes in a pod that is given up before it ever runs. */
function leavesLineOut({ kind, pod, fromMs }: Finding, { history }: Judgement): boolean {
  if (!POD_IS_OUT.includes(kind)) return false;
  const lineage = lineagesOf(history).find(([first]) => first?.[0]?.view.line === pod) ?? [];
  return coversOf(lineage, history).every(({ until }) => until !== null && until.atMs <= fromMs);
}

/**
 * The events of the actions, faults and edits that a finding needs, up to the event `lastIndex`. Each is left out
 * in turn and the scenario run again, so "needs" is tested rather than guessed.
 */
export function neededEvents(run: Judgement, finding: Finding, lastIndex: number): Map<number, Need> {
  const candidates = ingredientsOf(run)
    .filter(({ index }) => index <= lastIndex)
    .toSorted((a, b) => Math.abs(a.atMs - finding.fromMs) - Math.abs(b.atMs - finding.fromMs))
    .slice(0, MOST_TRIED);
  const sought = ofItsLine(finding, run);
  const survivesIn = (scenario: Scenario, { atMs }: Ingredient) => {
    const trial = judge(scenario);
    const isSame = (other: Finding) =>
      sameFinding(other, sought) && (finding.untilMs !== null || other.untilMs === null);
    const isAsBad = (other: Finding) =>
      POD_WAITS.includes(finding.kind) && other.pod === sought.pod && leavesLineOut(other, trial);
    // A step that comes once the trouble has begun, and without which it never ends, is its cure.
    const isUncured = (other: Finding) =>
      atMs > finding.fromMs && !isLasting(finding) && isLasting(other) && other.volume === finding.volume;
    return trial.findings
      .map((other) => ofItsLine(other, trial))
      .some((other) => isSame(other) || isAsBad(other) || isUncured(other));
  };
  // To leave out a step renumbers its likes, and their edits must stay with them. That takes several runs more, so it is
  // done only to confirm a claim.
  const isNeeded = (ingredient: Ingredient) => {
    const { need, without } = ingredient;
    if (survivesIn(without, ingredient)) return false;
    const mayRenumber = need === 'step' && without.edits.length > 0;
    return !mayRenumber || !survivesIn(carriedForTrial(run.scenario, without), ingredient);
  };
  const needs = new Map<number, Need>();
  for (const { index, need } of candidates.filter(isNeeded))
    if (needs.get(index) !== 'step') needs.set(index, need);
  return needs;
}
