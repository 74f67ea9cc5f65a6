import { sameFinding } from '../judge/findings/lasting.ts';
import { judge, type Judgement } from '../judge/judge.ts';
import type { Finding } from '../judge/types.ts';
import { changesOf } from '../model/trace.ts';
import type { Scenario } from '../scenario/types.ts';

/** Each one costs a run, so in a larger scenario only those nearest before the finding are tried. */
const MOST_TRIED = 24;

/** An action, fault or edit of the scenario. */
interface Ingredient {
  readonly index: number;
  readonly atMs: number;
  readonly without: Scenario;
}

function ingredientsOf({ scenario, trace }: Judgement): Ingredient[] {
  const { events } = trace;
  const scripted = events.filter(({ route }) => route.about.actor === 'user');
  // Scripted events are booked in order of their time and then of the list, which is what `plannedMs` keeps.
  const unmatched = new Set(scripted.toSorted((a, b) => a.plannedMs - b.plannedMs));
  // Other steps may name an added node, so the scenario cannot be run without it.
  const actions = scenario.actions
    .filter((action) => action.do !== 'add-node')
    .flatMap((action) => {
      const names: readonly unknown[] = Object.values(action);
      const event = [...unmatched].find(
        ({ plannedMs, route: { about } }) =>
          plannedMs === action.atMs &&
          about.kind === action.do &&
          [about.pod, about.volume, about.node].every((name) => name === undefined || names.includes(name)),
      );
      if (event) unmatched.delete(event);
      return event
        ? [{ event, without: { ...scenario, actions: scenario.actions.filter((other) => other !== action) } }]
        : [];
    });
  const faults = scenario.faults.flatMap((_, index) => {
    const event = events.find(
      (each) => each.route.about.actor === 'fault' && changesOf(each, 'fault')[0]?.after.index === index,
    );
    return event ? [{ event, without: { ...scenario, faults: scenario.faults.toSpliced(index, 1) } }] : [];
  });
  const edits = scenario.edits.flatMap((edit, index) => {
    const event = trace.edits[index] === 'applied' ? events.find(({ id }) => id === edit.event) : undefined;
    return event ? [{ event, without: { ...scenario, edits: scenario.edits.toSpliced(index, 1) } }] : [];
  });
  return [...actions, ...faults, ...edits].map(({ event: { index, atMs }, without }) => ({
    index,
    atMs,
    without,
  }));
}

/**
 * The events of the actions, faults and edits that a finding needs, up to the event `lastIndex`. Each is left out
 * in turn and the scenario run again, so "needs" is tested rather than guessed.
 */
export function neededEvents(run: Judgement, finding: Finding, lastIndex: number): Set<number> {
  const candidates = ingredientsOf(run)
    .filter(({ index }) => index <= lastIndex)
    .toSorted((a, b) => Math.abs(a.atMs - finding.fromMs) - Math.abs(b.atMs - finding.fromMs))
    .slice(0, MOST_TRIED);
  const survives = ({ without }: Ingredient) =>
    judge(without).findings.some(
      (other) => sameFinding(other, finding) && (other.untilMs === null) === (finding.untilMs === null),
    );
  return new Set(candidates.filter((candidate) => !survives(candidate)).map(({ index }) => index));
}
