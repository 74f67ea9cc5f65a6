/** Characters that draw nothing, and may command a terminal, turn the direction of text or hide words in it. */
const INVISIBLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{DI}\p{NChar}\uFFF9-\uFFFB]/u;
/** Emoji, Persian and the Indic scripts are spelt with joiners, and emoji also with a selector. */
const SPELLING =
  /(?<=[^\p{ASCII}\p{DI}\p{C}\p{Z}]|\p{Emoji}\uFE0F)\p{Join_Control}|(?<=\p{Emoji})(?:\uFE0E|\uFE0F)/u;
const UNWANTED = new RegExp(`(?!${SPELLING.source})${INVISIBLE.source}`, 'gu');

/**
 * One line of text, with each invisible character written as an escape, such as `\u202e`. These are JSON's escapes, so
 * a line of JSON keeps its value.
 */
export function visible(line: string): string {
  return line.replace(UNWANTED, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

/** For where there is no room for an escape. */
export function withoutInvisible(line: string): string {
  return line.replace(UNWANTED, '');
}
