import * as v from 'valibot';
import { formatDuration } from '../../scenario/duration.ts';
import { ScenarioError } from '../../scenario/error.ts';
import { corruptLink, packFragment, unpackFragment } from '../../scenario/fragment.ts';
import { withoutNotes } from '../../scenario/notes.ts';
import { readScenario } from '../../scenario/read.ts';
import { duration } from '../../scenario/schema-values.ts';
import { writeScenario } from '../../scenario/write.ts';
import { CHALLENGE_LIMITS } from '../lessons/challenge.ts';
import type { Drill } from './types.ts';

const VERSION = 1;

const text = v.pipe(v.string(), v.maxLength(CHALLENGE_LIMITS.text));

const linkSchema = v.object({
  version: v.literal(VERSION),
  title: v.pipe(v.string(), v.maxLength(CHALLENGE_LIMITS.title)),
  scenario: v.unknown(),
  paged: duration(),
  brief: text,
  hints: v.pipe(v.array(text), v.maxLength(CHALLENGE_LIMITS.hints)),
  debrief: text,
});

/** A trainer's drill, in the form of a scenario link's fragment. */
export function packDrill({ title, scenario, pagedMs, brief, hints, debrief }: Drill): string {
  const paged = formatDuration(pagedMs);
  return packFragment(
    JSON.stringify({
      version: VERSION,
      title,
      scenario: writeScenario(withoutNotes(scenario)),
      paged,
      brief,
      hints,
      debrief,
    }),
  );
}

/** Throws a `ScenarioError`. */
export function unpackDrill(packed: string): Drill {
  const content = v.safeParse(v.pipe(v.string(), v.parseJson()), unpackFragment(`#${packed}`));
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), content.output))
    throw new ScenarioError('The drill is too new. Update Volrace to open it.', { reason: 'too-new' });
  const parsed = v.safeParse(linkSchema, content.output);
  if (!content.success || !parsed.success) throw corruptLink();
  const { version: _, scenario, paged, ...texts } = parsed.output;
  return { ...texts, scenario: readScenario(scenario), pagedMs: paged, clues: [] };
}
