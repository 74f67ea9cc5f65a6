import * as v from 'valibot';
import { readScenario } from '../../scenario/read.ts';
import type { Scenario } from '../../scenario/types.ts';
import { writeScenario } from '../../scenario/write.ts';
import { shelf, type Format } from './stored.ts';

/** A named scenario or a draft. */
export interface Work {
  readonly scenario: Scenario;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** Text of the YAML view that is not yet in the scenario. */
  readonly yaml?: string;
  /** True if the scenario has changed since that text was begun, so that the text must not replace it unasked. */
  readonly yamlOutdated?: boolean;
}

const LATEST_DATE_MS = 8.64e15;
const workSchema = v.object({
  scenario: v.unknown(),
  savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_DATE_MS)),
  yaml: v.optional(v.string()),
  yamlOutdated: v.optional(v.boolean()),
});

const format: Format<Work> = {
  version: 1,
  read: (data) => {
    const work = v.parse(workSchema, data);
    return { ...work, scenario: readScenario(work.scenario) };
  },
  write: (work) => ({ ...work, scenario: writeScenario(work.scenario) }),
};

export const namedScenarios = shelf('scenario', format);
export const drafts = shelf('draft', format);
