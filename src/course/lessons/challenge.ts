import * as v from 'valibot';
import { ScenarioError } from '../../scenario/error.ts';
import { corruptLink, packFragment, unpackFragment } from '../../scenario/fragment.ts';
import { FINDING_KINDS } from '../../scenario/names.ts';
import { withoutNotes } from '../../scenario/notes.ts';
import { readScenario } from '../../scenario/read.ts';
import { eventId } from '../../scenario/schema-values.ts';
import { writeScenario } from '../../scenario/write.ts';

export const CHALLENGES_VERSION = 1;
export const CHALLENGE_LIMITS = { challenges: 30, hints: 10, notes: 20, title: 120, text: 2000 } as const;

function text(what: string, most: number) {
  return v.pipe(v.string(), v.maxLength(most, `${what} is longer than the limit of ${most} characters.`));
}

function few<Item extends v.GenericSchema>(item: Item, what: 'challenges' | 'hints' | 'notes') {
  const most = CHALLENGE_LIMITS[what];
  return v.pipe(v.array(item), v.maxLength(most, `There are more than the limit of ${most} ${what}.`));
}

/** A scenario's own notes would be drawn from the start, and may give the answer away. */
const scenario = v.pipe(v.unknown(), v.transform(readScenario), v.transform(withoutNotes));

const challengeSchema = v.object({
  id: v.optional(v.pipe(v.string(), v.regex(/^[\w/-]{1,64}$/, 'This is not the id of a challenge.'))),
  title: text('A title', CHALLENGE_LIMITS.title),
  brief: text('A brief', CHALLENGE_LIMITS.text),
  scenario,
  goal: v.variant('kind', [
    v.object({ kind: v.literal('predict'), pauseAfter: eventId }),
    v.object({ kind: v.literal('break'), finding: v.picklist(FINDING_KINDS) }),
    v.object({ kind: v.literal('mend') }),
    v.object({ kind: v.literal('diagnose') }),
  ]),
  /** What "Show me" shows. */
  solution: v.optional(scenario),
  hints: few(text('A hint', CHALLENGE_LIMITS.text), 'hints'),
  notes: few(v.object({ on: eventId, say: text('A note', CHALLENGE_LIMITS.text) }), 'notes'),
  debrief: text('A debrief', CHALLENGE_LIMITS.text),
});

const setSchema = v.object({
  version: v.literal(CHALLENGES_VERSION),
  title: text('A title', CHALLENGE_LIMITS.title),
  challenges: few(challengeSchema, 'challenges'),
});

export interface Challenge extends v.InferOutput<typeof challengeSchema> {
  /** Learners' progress is kept under it, so it stays the same when the set is reworded or put in another order. */
  id: string;
}

export interface ChallengeSet {
  title: string;
  challenges: Challenge[];
}

export function writeChallenges({ title, challenges }: ChallengeSet): unknown {
  return {
    version: CHALLENGES_VERSION,
    title,
    challenges: challenges.map((challenge) => ({
      ...challenge,
      scenario: writeScenario(challenge.scenario),
      solution: challenge.solution && writeScenario(challenge.solution),
    })),
  };
}

/**
 * The first release wrote no ids, and kept progress under the checksum of the link and the place in it. Those become
 * the ids. A set that was stored in the browser is packed to find the link that it gave.
 */
function withIds(challenges: v.InferOutput<typeof challengeSchema>[], packed: () => string): Challenge[] {
  const lacksIds = challenges.some(({ id }) => id === undefined);
  const checksum = lacksIds ? /.*\.([\da-f]{8})/.exec(packed())?.[1] : undefined;
  return challenges.map(({ id, ...rest }, index) => ({ id: id ?? `${checksum}/${index + 1}`, ...rest }));
}

/** Checks outside data, and reads it as challenges. `packed` is the link that it came in. Throws a `ScenarioError`. */
export function readChallenges(document: unknown, packed?: string): ChallengeSet {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(CHALLENGES_VERSION)) }), document)) {
    throw new ScenarioError(
      `The challenges are too new: they have format version ${document.version}, and this Volrace reads version ${CHALLENGES_VERSION}. Update Volrace to open them.`,
      { reason: 'too-new' },
    );
  }
  const parsed = v.safeParse(setSchema, document, { abortEarly: true });
  if (parsed.success) {
    const { title, challenges } = parsed.output;
    return { title, challenges: withIds(challenges, () => packed ?? packFragment(JSON.stringify(document))) };
  }
  const [{ kind, message, path = [] }] = parsed.issues;
  throw new ScenarioError(kind === 'validation' ? message : 'This is not what a challenge holds here.', {
    path: path.map(({ key }) => (typeof key === 'number' ? key : String(key))),
  });
}

/** In the form of a scenario link's fragment, and so with its length and checksum. */
export function packChallenges(set: ChallengeSet): string {
  return packFragment(JSON.stringify(writeChallenges(set)));
}

export function unpackChallenges(packed: string): ChallengeSet {
  const content = v.safeParse(v.pipe(v.string(), v.parseJson()), unpackFragment(`#${packed}`));
  if (!content.success) throw corruptLink();
  const set = readChallenges(content.output, packed);
  if (set.challenges.length === 0) throw new ScenarioError('The link holds no challenge.');
  return set;
}
