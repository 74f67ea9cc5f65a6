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
  /** The scenario that a draft began from, which Reset returns to. Absent if the draft has not left it. */
  readonly opened?: Scenario;
  /** The named scenario that a draft was opened from, or last saved as. */
  readonly savedAs?: string;
  /** Text of the YAML view that is not yet in the scenario. */
  readonly yaml?: string;
  /** True if the scenario has changed since that text was begun, so that the text must not replace it unasked. */
  readonly yamlOutdated?: boolean;
}

const LATEST_DATE_MS = 8.64e15;
const workSchema = v.object({
  scenario: v.unknown(),
  savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_DATE_MS)),
  opened: v.optional(v.unknown()),
  savedAs: v.optional(v.string()),
  yaml: v.optional(v.string()),
  yamlOutdated: v.optional(v.boolean()),
});

const format: Format<Work> = {
  version: 1,
  read: (data) => {
    const work = v.parse(workSchema, data);
    const opened = work.opened === undefined ? undefined : readScenario(work.opened);
    return { ...work, scenario: readScenario(work.scenario), opened };
  },
  write: (work) => ({
    ...work,
    scenario: writeScenario(work.scenario),
    opened: work.opened && writeScenario(work.opened),
  }),
};

export const namedScenarios = shelf('scenario', format);
export const drafts = shelf('draft', format);
