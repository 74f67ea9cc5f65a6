import type { Analysis, RunEvent } from '../judge/types.ts';

/** A phrase that is not written correctly, whatever the run. */
export class PhraseError extends Error {}

/** Words part at spaces. A word in double quotes may hold any character, escaped as in JSON. */
export function wordsOf(phrase: string): string[] {
  return (phrase.match(/"(?:[^"\\]|\\.)*"|;|[^\s;]+/g) ?? []).map((word) =>
    word.startsWith('"') ? String(JSON.parse(word)) : word,
  );
}

export type Vocabulary<Result> = Readonly<Record<string, (analysis: Analysis, ...words: string[]) => Result>>;

/** Looks the first word up, and gives it the rest. */
export function interpret<Result>(
  vocabulary: Vocabulary<Result>,
  analysis: Analysis,
  [verb = '', ...rest]: readonly string[],
): Result {
  const meaning = Object.hasOwn(vocabulary, verb) ? vocabulary[verb] : undefined;
  if (!meaning) throw new PhraseError(`"${verb}" is not one of ${Object.keys(vocabulary).join(', ')}.`);
  if (rest.length < meaning.length - 1) throw new PhraseError(`"${verb}" needs more words after it.`);
  return meaning(analysis, ...rest);
}

export function oneOf<Name extends string>(names: readonly Name[], word: string): Name {
  const name = names.find((each) => each === word);
  if (name === undefined) throw new PhraseError(`"${word}" is not one of ${names.join(', ')}.`);
  return name;
}

/** A pattern is an event id, or the start of one up to a `/` or the `#`. */
export function eventsLike({ events }: Analysis, pattern: string): RunEvent[] {
  return events.filter(({ id }) => id.startsWith(pattern) && /^[/#]?$/.test(id.charAt(pattern.length)));
}

/** The first match, or the last if the pattern begins with `last:`. */
export function eventLike(analysis: Analysis, pattern: string): RunEvent | undefined {
  const last = /^last:(.*)/.exec(pattern)?.[1];
  return last === undefined ? eventsLike(analysis, pattern)[0] : eventsLike(analysis, last).at(-1);
}
