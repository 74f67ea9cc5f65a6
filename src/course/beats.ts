import type { Scenario } from '../scenario/types.ts';
import { runOf, solutionOf, goalStatusOf } from './judging.ts';
import type { Pin, LessonStep, Sight } from './lessons/types.ts';

/** What the audience sees between two presses of the presenter's key. */
export interface Beat {
  readonly scenario: Scenario;
  readonly sight?: Sight;
  /** The last event to show, while the future is hidden. */
  readonly until?: string;
  /** Whether the verdict shows. */
  readonly revealed: boolean;
  readonly pins: readonly Pin[];
  /** Prose about `scenario`. */
  readonly caption?: string;
}

/** A question, then the way to its answer: a prediction's events one by one, or each wrong move with its damage. */
function beatsAfterSights(step: LessonStep): Beat[] {
  const { scenario } = step;
  const asked: Beat = { scenario, revealed: false, pins: [] };
  const answered: Beat = {
    scenario: solutionOf(step) ?? scenario,
    revealed: true,
    pins: [],
    caption: step.debrief[0],
  };
  const oneByOne = (pins: readonly Pin[]) =>
    pins.map(({ on, say }, index): Beat => ({
      ...asked,
      until: step.kind === 'predict' ? on : undefined,
      pins: pins.slice(0, index + 1),
      caption: say,
    }));
  switch (step.kind) {
    case 'look':
      return [asked, ...oneByOne(step.notes), answered];
    case 'predict':
      return [{ ...asked, until: step.pauseAfter }, ...oneByOne(step.pins), answered];
    case 'mend': {
      const wrong = step.moves
        .filter(({ why, scenario }) => why !== '' && !goalStatusOf(step, runOf(scenario)).met)
        .map(({ scenario, why }) => ({ ...answered, scenario, caption: why }));
      return [asked, ...wrong, answered];
    }
    case 'break':
    case 'diagnose':
      return [asked, answered];
  }
}

export function beatsOf(step: LessonStep): Beat[] {
  const { scenario, sights } = step;
  return [
    ...sights.map((sight): Beat => ({ scenario, sight, revealed: false, pins: [], caption: sight.say })),
    ...beatsAfterSights(step),
  ];
}
