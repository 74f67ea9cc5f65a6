import {
  Composer,
  CST,
  isScalar,
  Lexer,
  Parser,
  type Document,
  type ErrorCode,
  type LineCounter,
} from 'yaml';
import { ScenarioError } from './error.ts';

// Parsing takes time for each token and more for each error, and 1 MB of text can hold a million of either.

/** A scenario that is at every limit, with each pod using each volume, has about 200,000. */
const MOST_TOKENS = 250_000;
const FREE_TOKENS: ReadonlySet<unknown> = new Set(['space', 'newline', 'comment', 'scalar']);

type Place = number | readonly number[] | { readonly offset: number };

/** The documents that are not empty. Throws a `ScenarioError` for the first error of syntax. */
export function composeYaml(text: string, lines: LineCounter): Document.Parsed[] {
  const composer = new Composer({
    // Every scalar but null stays text, so that a name such as 007 or 1.10 is not read as a number.
    schema: 'failsafe',
    customTags: ['null'],
    resolveKnownTags: false,
    merge: false,
    stringKeys: true,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
    logLevel: 'error',
  });
  let first: ScenarioError | undefined;
  const refuse = (place: Place, code: ErrorCode, message: string, isWarning = false) => {
    if (isWarning) return;
    // The library catches what is thrown inside a collection and reports that too, so the first is kept.
    throw (first ??= refusalFor(code, message, lines.linePos(offsetOf(place)).line));
  };
  // It has no option to stop at an error.
  Object.assign(composer, { onError: refuse });

  const documents = [...composer.compose(tokensOf(text, lines), true, text.length)];
  for (const { pos, code, message } of documents.flatMap(({ errors }) => errors)) refuse(pos, code, message);
  return documents.filter(({ contents }) => (isScalar(contents) ? contents.value : contents) !== null);
}

export function nestedTooDeeply(line: number | undefined): ScenarioError {
  return new ScenarioError('It is nested too deeply to be a scenario.', { line });
}

/** Ends at the first error that is outside any document. */
function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (!FREE_TOKENS.has(CST.tokenType(lexeme)) && ++count > MOST_TOKENS) {
      const problem = `It is too large: it has over ${MOST_TOKENS.toLocaleString('en')} values and signs, which is more than any scenario has.`;
      throw new ScenarioError(problem, { reason: 'too-large' });
    }
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
  }
  yield* parser.end();
}

function offsetOf(place: Place): number {
  if (typeof place === 'number') return place;
  return 'offset' in place ? place.offset : (place[0] ?? 0);
}

function refusalFor(code: ErrorCode, message: string, line: number): ScenarioError {
  if (code === 'RESOURCE_EXHAUSTION') return nestedTooDeeply(line);
  const cause =
    code === 'MULTILINE_IMPLICIT_KEY'
      ? 'Expected a field and its value, as in "version: 1"'
      : message.slice(0, 200).replace(/\p{Cc}/gu, ' ');
  return new ScenarioError(`This is not valid JSON or YAML. ${cause}.`, { line });
}
