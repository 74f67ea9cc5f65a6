import { VERDICTS, type FindingKind, type Verdict } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Stop } from '../../versions/lines.ts';
import type { SwitchName } from '../../versions/switches.ts';
import { curesBetween, newDefaultBetween, type NewDefault } from './cure.ts';
import { occurrenceOn, type Method, type Occurrence } from './occurrence.ts';
import type { Trouble } from './trouble.ts';

/** Releases in a row that give one answer. */
export interface Range {
  readonly stops: readonly Stop[];
  readonly answer: Occurrence['answer'];
  /** Set if the release before it had the trouble. It is empty if no run singles out a change. */
  readonly cures?: readonly SwitchName[];
  /** A default that changed, and whose old value brings the trouble back. It is sought if no switch is found. */
  readonly newDefault?: NewDefault;
  readonly needs: readonly string[];
  /** The releases by how their answer was reached. */
  readonly methods: Readonly<Partial<Record<Method, readonly Stop[]>>>;
  /** The runs of each search. */
  readonly searchRuns: readonly number[];
  /** The worst that the same steps do without the trouble, and the releases on which they do it. */
  readonly other?: {
    readonly verdict: Verdict;
    readonly findings: readonly FindingKind[];
    readonly needsNoRace: boolean;
    readonly stops: readonly Stop[];
  };
  /** What its first release comes to, if any finding counts. */
  readonly seen?: Pick<Occurrence, 'verdict' | 'findings'>;
  /** Its first release's run. */
  readonly scenario: Scenario;
}

type Result = Occurrence & { readonly stop: Stop };
type Results = readonly [Result, ...Result[]];

function otherIn(results: Results): Range['other'] {
  const worst = results.reduce((a, b) => (VERDICTS.indexOf(b.verdict) > VERDICTS.indexOf(a.verdict) ? b : a));
  const { answer, verdict, findings, needsNoRace } = worst;
  if (answer === 'occurs' || findings.length === 0) return undefined;
  const alike = results.filter(
    (each) =>
      each.verdict === verdict &&
      each.needsNoRace === needsNoRace &&
      findings.every((kind) => each.findings.includes(kind)),
  );
  return { verdict, findings, needsNoRace, stops: alike.map(({ stop }) => stop) };
}

function rangeOf(trouble: Trouble, results: Results, previous: Result | undefined): Range {
  const [first] = results;
  const { answer, needs, scenario, verdict, findings } = first;
  const methods: Partial<Record<Method, Stop[]>> = {};
  for (const { method, stop } of results) (methods[method] ??= []).push(stop);
  const isCured = previous?.answer === 'occurs' && answer === 'clear';
  const cures = isCured ? curesBetween(trouble, previous, first) : undefined;
  return {
    stops: results.map(({ stop }) => stop),
    answer,
    cures,
    newDefault: isCured && cures?.length === 0 ? newDefaultBetween(trouble, previous, first) : undefined,
    seen: answer === 'occurs' && trouble.signs.length === 0 ? { verdict, findings } : undefined,
    needs,
    methods,
    searchRuns: results.flatMap(({ method, searchRuns }) => (method === 'searched' ? [searchRuns] : [])),
    other: otherIn(results),
    scenario,
  };
}

/** Runs a trouble on each of `stops`, and joins the neighbours that agree. */
export function rangesAlong(
  trouble: Trouble,
  stops: readonly Stop[],
  onStop?: (stop: Stop) => void,
): Range[] {
  const groups: [Result, ...Result[]][] = [];
  for (const stop of stops) {
    onStop?.(stop);
    const result = { ...occurrenceOn(trouble, stop.choice), stop };
    const group = groups.at(-1);
    if (group?.[0].answer === result.answer && group[0].needs.join() === result.needs.join())
      group.push(result);
    else groups.push([result]);
  }
  return groups.map((group, index) => rangeOf(trouble, group, groups[index - 1]?.at(-1)));
}
