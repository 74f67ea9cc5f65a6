import type { Scenario } from '../scenario/types.ts';
import { runOf, solutionOf, goalStatusOf } from './judging.ts';
import type { Pin, LessonStep } from './lessons/types.ts';

/** What the audience sees between two presses of the presenter's key. */
export interface Beat {
  readonly scenario: Scenario;
  /** The last event to show, while the future is hidden. */
  readonly until?: string;
  /** Whether the verdict shows. */
  readonly revealed: boolean;
  readonly pins: readonly Pin[];
  /** Prose about `scenario`. */
  readonly caption?: string;
}

/** A question, then the way to its answer: a prediction's events one by one, or each wrong move with its damage. */
export function beatsOf(step: LessonStep): Beat[] {
  const { scenario, pins } = step;
  const asked: Beat = { scenario, revealed: false, pins: [] };
  const answered: Beat = {
    scenario: solutionOf(step) ?? scenario,
    revealed: true,
    pins: [],
    caption: step.debrief[0],
  };
  switch (step.kind) {
    case 'look':
      return [
        asked,
        ...step.notes.map((pin, index) => ({
          ...asked,
          pins: step.notes.slice(0, index + 1),
          caption: pin.say,
        })),
        answered,
      ];
    case 'predict':
      return [
        { ...asked, until: step.pauseAfter },
        ...pins.map(({ on, say }, index) => ({
          ...asked,
          until: on,
          pins: pins.slice(0, index + 1),
          caption: say,
        })),
        answered,
      ];
    case 'mend': {
      const told = step.moves.filter(({ why }) => why !== '');
      const wrong = told.filter((move) => !goalStatusOf(step, runOf(move.scenario)).met);
      return [
        asked,
        ...wrong.map(({ scenario, why }) => ({ ...answered, scenario, caption: why })),
        answered,
      ];
    }
    case 'break':
    case 'diagnose':
      return [asked, answered];
  }
}
