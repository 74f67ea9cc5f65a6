import { ScenarioError } from './error.ts';
import { readScenario } from './read.ts';
import type { Scenario } from './types.ts';
import { writeScenario, writeScenarioText } from './write.ts';

/** A form's values, as a file would spell them. */
export type Fields = Readonly<Record<string, unknown>>;

/** Puts a scenario, with `fields` written over it, through the reader that files and links go through. */
export function reread(scenario: Scenario, fields: Fields = {}): Scenario {
  return readScenario({ ...writeScenario(scenario), ...fields });
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return a === b || writeScenarioText(reread(a)) === writeScenarioText(reread(b));
}

/** The result, or the reader's refusal of it. */
export function orRefusal<Result>(work: () => Result): Result | ScenarioError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ScenarioError) return error;
    throw error;
  }
}
