import stripJsonComments from 'strip-json-comments';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, visit, type Document } from 'yaml';
import { composeYaml, nestedTooDeeply } from './compose-yaml.ts';
import { quote, ScenarioError, type FieldPath } from './error.ts';

const MOST_ALIASES = 2000;
const MOST_NESTING = 50;
const HEAD_CHARACTERS = 10_000;
/** YAML's flow style also starts with a brace, and may hold `//` in text that is not in double quotes. */
const STARTS_AS_JSON = /^\s*(\{\s*["/]|\/[/*])/;
const MARKDOWN_FENCE = /^```\w*$/gm;
/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
const NO_BREAK_PADDING = /(?<=^|^ {0,40}-|^[ \u00A0-]{0,40}"?[\w-]{1,60}"?:)[ \u00A0]+/gm;

export interface ParsedText {
  readonly document: unknown;
  /** The line of a field, or of the nearest thing around it that the text has. */
  readonly lineOf: (path: FieldPath) => number | undefined;
}

/** Parses YAML, and JSON as a kind of YAML: that gives both line numbers, trailing commas and a check for repeated fields. */
export function parseText(text: string): ParsedText {
  if (text.length > 10 * HEAD_CHARACTERS) refuseByHead(text.slice(0, HEAD_CHARACTERS));
  const lines = new LineCounter();
  const lineAt = (offset: number | undefined) =>
    offset === undefined ? undefined : lines.linePos(offset).line;
  const [tree, second] = composeYaml(tidy(text), lines);
  if (!tree) throw new ScenarioError('There is no scenario in it: it is empty.');
  if (second) {
    throw new ScenarioError('A second document starts here. Keep one scenario in a file.', {
      line: lineAt(second.range[0]),
    });
  }
  checkTree(tree, lineAt);
  return { document: expandAliases(tree), lineOf: (path) => lineAt(offsetOf(tree.contents, path)) };
}

/** A large file that is no scenario mostly shows it at once. An error near the end of `head` may come from the cut. */
function refuseByHead(head: string): void {
  try {
    parseText(head);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    if ((error.line ?? Infinity) < head.split('\n').length / 2) throw error;
  }
}

/** Keeps every line where it is, so that line numbers stay true. */
function tidy(text: string): string {
  const plain = text
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    .replace(MARKDOWN_FENCE, '')
    .replace(NO_BREAK_PADDING, (padding) => ' '.repeat(padding.length));
  return STARTS_AS_JSON.test(plain) ? stripJsonComments(plain) : plain;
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
