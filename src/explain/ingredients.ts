import { POD_IS_OUT, POD_WAITS } from '../judge/findings/kinds.ts';
import { isLasting, sameFinding } from '../judge/findings/lasting.ts';
import { podNamed } from '../judge/history/history.ts';
import { coversOf, lineagesOf } from '../judge/history/services.ts';
import { overlap } from '../judge/history/stretches.ts';
import { judge, type Judgement } from '../judge/judge.ts';
import type { Finding } from '../judge/types.ts';
import { carriedForTrial } from '../model/carry/carry-edits.ts';
import type { TraceEvent } from '../model/trace.ts';
import type { Scenario } from '../scenario/types.ts';

/** Each one costs a run, so in a larger scenario only those nearest before the finding are tried. */
const MOST_TRIED = 24;

/** What a finding needs of an event: the action or fault itself or only an edit on it, to arise or only never to end. */
export type Need = Ingredient['what'] | `${Ingredient['what']}-to-last`;

/** An action, fault or edit of the scenario. */
interface Ingredient {
  readonly what: 'step' | 'edit';
  readonly index: number;
  readonly atMs: number;
  readonly without: Scenario;
}

function ingredientsOf({ scenario, trace: { events, edits } }: Judgement): Ingredient[] {
  const ingredient = (event: TraceEvent | undefined, change: Partial<Scenario>): Ingredient[] => {
    const what = change.edits ? 'edit' : 'step';
    return event ? [{ what, index: event.index, atMs: event.atMs, without: { ...scenario, ...change } }] : [];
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

/** True if no pod of the finding's line serves again. That takes in a pod that is given up before it ever runs. */
function leavesLineOut({ kind, pod, fromMs }: Finding, { history }: Judgement): boolean {
  if (!POD_IS_OUT.includes(kind)) return false;
  const lineage = lineagesOf(history).find(([first]) => first?.[0]?.view.line === pod) ?? [];
  return coversOf(lineage, history).every(({ until }) => until !== null && until.atMs <= fromMs);
}

/** What becomes of a finding in a trial without an ingredient at `atMs`. */
function fateOf(sought: Finding, trial: Judgement, atMs: number): 'stays' | 'ends' | 'gone' {
  const others = trial.findings.map((other) => ofItsLine(other, trial));
  const same = others.filter((other) => sameFinding(other, sought));
  const isAsBad = (other: Finding) =>
    POD_WAITS.includes(sought.kind) && other.pod === sought.pod && leavesLineOut(other, trial);
  // A step that comes once the trouble has begun, and without which it never ends, is its cure.
  const isUncured = (other: Finding) =>
    atMs > sought.fromMs && !isLasting(sought) && isLasting(other) && other.volume === sought.volume;
  const isAsLong = (other: Finding) => sought.untilMs !== null || isLasting(other);
  if (same.some(isAsLong) || others.some((other) => isAsBad(other) || isUncured(other))) return 'stays';
  return same.some((other) => overlap(other, sought)) ? 'ends' : 'gone';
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
  const needOf = ({ what, without, atMs }: Ingredient): Need | undefined => {
    let fate = fateOf(sought, judge(without), atMs);
    // To leave out a step renumbers its likes, and their edits must stay with them. That takes several runs more, so it
    // is done only to confirm a claim.
    if (fate !== 'stays' && what === 'step' && without.edits.length > 0)
      fate = fateOf(sought, judge(carriedForTrial(run.scenario, without)), atMs);
    if (fate === 'stays') return undefined;
    return fate === 'gone' ? what : `${what}-to-last`;
  };
  const needs = new Map<number, Need>();
  for (const ingredient of candidates) {
    const need = needOf(ingredient);
    if (need && needs.get(ingredient.index) !== 'step') needs.set(ingredient.index, need);
  }
  return needs;
}
