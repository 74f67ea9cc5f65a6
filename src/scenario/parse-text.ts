import {
  Composer,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  Parser,
  visit,
  type CST,
  type Document,
} from 'yaml';
import { quote, ScenarioError, type FieldPath } from './error.ts';

const MOST_ALIASES = 2000;
const MOST_NESTING = 50;
const MARKDOWN_FENCE = /^```\w*$/gm;
/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
const NO_BREAK_PADDING = /(?<=^|^ {0,40}-|^[ \u00A0-]{0,40}"?[\w-]{1,60}"?:)[ \u00A0]+/gm;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|(?<!:)\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

export interface ParsedText {
  readonly document: unknown;
  /** The line of a field, or of the nearest thing around it that the text has. */
  readonly lineOf: (path: FieldPath) => number | undefined;
}

/** Parses YAML, and JSON as a kind of YAML: that gives both line numbers, trailing commas and a check for repeated fields. */
export function parseText(text: string): ParsedText {
  const lines = new LineCounter();
  const lineAt = (offset: number | undefined) =>
    offset === undefined ? undefined : lines.linePos(offset).line;
  const [tree, second] = parseDocuments(tidy(text), lines);
  if (!tree) throw new ScenarioError('There is no scenario in it: it is empty.');
  const [error] = tree.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw nestedTooDeeply(lineAt(error.pos[0]));
  if (error) {
    const cause =
      error.code === 'MULTILINE_IMPLICIT_KEY'
        ? 'Expected a field and its value, as in "version: 1"'
        : error.message.slice(0, 200).replace(/\p{Cc}/gu, ' ');
    throw new ScenarioError(`This is not valid JSON or YAML. ${cause}.`, { line: lineAt(error.pos[0]) });
  }
  if (second) {
    throw new ScenarioError('A second document starts here. Keep one scenario in a file.', {
      line: lineAt(second.range[0]),
    });
  }
  checkTree(tree, lineAt);
  return { document: expandAliases(tree), lineOf: (path) => lineAt(offsetOf(tree.contents, path)) };
}

/** The documents that are not empty. */
function parseDocuments(text: string, lines: LineCounter): Document.Parsed[] {
  const composer = new Composer({
    // Every scalar but null stays text, so that a name such as 007 or 1.10 is not read as a number.
    schema: 'failsafe',
    customTags: ['null'],
    merge: false,
    stringKeys: true,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
    logLevel: 'error',
  });
  const tokens = untilFirstError(new Parser(lines.addNewLine).parse(text));
  return [...composer.compose(tokens, true, text.length)].filter(
    ({ contents, errors }) => errors.length > 0 || (isScalar(contents) ? contents.value : contents) !== null,
  );
}

/** Text that is not YAML at all can hold an error for every character, and only the first is shown. */
function* untilFirstError(tokens: Iterable<CST.Token>): Generator<CST.Token> {
  for (const token of tokens) {
    yield token;
    if (token.type === 'error') return;
  }
}

/** Keeps every line where it is, so that line numbers stay true. */
function tidy(text: string): string {
  const plain = text
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    .replace(MARKDOWN_FENCE, '')
    .replace(NO_BREAK_PADDING, (padding) => ' '.repeat(padding.length));
  if (!/^\s*(\{|\/[/*])/.test(plain)) return plain;
  return plain.replace(STRING_OR_COMMENT, (match) =>
    match.startsWith('/') ? match.replace(/./g, ' ') : match,
  );
}

function checkTree(tree: Document, lineAt: (offset: number | undefined) => number | undefined): void {
  let aliases = 0;
  visit(tree, (_, node, ancestors) => {
    if (!isNode(node)) return;
    if (ancestors.length > MOST_NESTING) throw nestedTooDeeply(lineAt(node.range?.[0]));
    if (isAlias(node) && ++aliases > MOST_ALIASES) throw tooManyAliases();
    if (!isMap(node)) return;
    const fields = new Set<unknown>();
    for (const key of node.items.map((pair) => pair.key).filter(isScalar)) {
      if (fields.has(key.value)) {
        throw new ScenarioError(`${quote(String(key.value))} is given twice.`, {
          line: lineAt(key.range?.[0]),
        });
      }
      fields.add(key.value);
    }
  });
}

function expandAliases(tree: Document): unknown {
  try {
    return tree.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    if (error.message.startsWith('Excessive')) throw tooManyAliases();
    throw new ScenarioError(
      'A YAML alias (*name) has no anchor (&name) before it. Quote a name that starts with *.',
    );
  }
}

function nestedTooDeeply(line: number | undefined): ScenarioError {
  return new ScenarioError('It is nested too deeply to be a scenario.', { line });
}

function tooManyAliases(): ScenarioError {
  return new ScenarioError(`It is too large: its YAML aliases expand more than ${MOST_ALIASES} times.`, {
    reason: 'too-large',
  });
}

function offsetOf(node: unknown, [step, ...rest]: FieldPath): number | undefined {
  if (typeof step === 'number' && isSeq(node)) {
    const item = node.items[step];
    return isNode(item) ? (offsetOf(item, rest) ?? item.range?.[0]) : undefined;
  }
  if (typeof step !== 'string' || !isMap(node)) return undefined;
  for (const { key, value } of node.items) {
    if (isScalar(key) && String(key.value).toLowerCase() === step.toLowerCase()) {
      return offsetOf(value, rest) ?? key.range?.[0];
    }
  }
  return undefined;
}
