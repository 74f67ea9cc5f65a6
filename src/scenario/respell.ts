import { rememberPer } from '../engine/remember.ts';
import { PROGRAMS } from '../versions/releases.ts';
import { quote, ScenarioError, type FieldPath } from './error.ts';
import { parseBoolean, readKeyword } from './keywords.ts';
import { readProfile, readRelease } from './versions.ts';

/** What is read of a valibot schema. */
export interface Shape {
  readonly type: string;
  readonly default?: unknown;
  readonly pipe?: readonly { readonly type: string }[];
  readonly wrapped?: Shape;
  readonly item?: Shape;
  readonly entries?: Readonly<Record<string, Shape>>;
  /** The field that tells a variant's options apart. */
  readonly key?: string;
  readonly options?: readonly (Shape | string)[];
}

type Fields = Readonly<Record<string, unknown>>;

/** What to call a word in a refusal, by the field that it is found in. */
const NOUNS: ReadonlyMap<unknown, string> = new Map([
  ['switches', 'switch'],
  ['timings', 'timing'],
  ['do', 'action'],
  ['kind', 'fault'],
  ['call', 'call'],
]);

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Rewrites a document in the spelling that its schema expects: the letter case of fields and keywords, numbers
 * and booleans given as text, and fields left empty. It refuses unknown words and leaves other problems to the schema.
 */
export function respell(value: unknown, shape: Shape, path: FieldPath = []): unknown {
  const { wrapped, item, entries, key, options = [] } = shape;
  if (wrapped) return respell(value, wrapped, path);
  if (item && Array.isArray(value)) return value.map((each, index) => respell(each, item, [...path, index]));
  if (entries && isFields(value)) return respellFields(value, entries, path);
  if (key && isFields(value)) return respell(value, chooseOption(value, key, options, path), path);
  if (typeof value === 'string') return respellText(value, shape, path);
  // A duration without its unit is explained better as a duration than as a number in place of text.
  if (typeof value === 'number' && shape.type === 'string') return String(value);
  // The schema would take a list for an object whose fields are all missing.
  if (Array.isArray(value) && (entries || key)) {
    throw new ScenarioError('Expected named fields, but found a list.', { path });
  }
  return value;
}

function respellFields(fields: Fields, entries: Readonly<Record<string, Shape>>, path: FieldPath): Fields {
  const known = Object.keys(entries);
  const respelled = new Map<string, unknown>();
  for (const [typed, value] of Object.entries(fields)) {
    const field = readKeyword(typed, known, NOUNS.get(path.at(-1)) ?? 'field', [...path, typed]);
    if (respelled.has(field)) {
      throw new ScenarioError(`${quote(field)} is given twice.`, { path: [...path, typed] });
    }
    const shape = entries[field];
    const isLeftEmpty = value === null || value === undefined || (value === '' && shape?.type === 'optional');
    if (shape && !isLeftEmpty) {
      respelled.set(field, respell(value, shape, [...path, field]));
    }
  }
  return Object.fromEntries(respelled);
}

function respellText(text: string, shape: Shape, path: FieldPath): unknown {
  switch (shape.type) {
    case 'picklist': {
      const program = path[0] === 'versions' && PROGRAMS.find((each) => each === path[1]);
      if (program) return readRelease(program, text, path);
      if (path[0] === 'profile') return readProfile(text, path);
      return readKeyword(text, keywordsOf(shape), NOUNS.get(path.at(-1)) ?? 'value', path);
    }
    case 'boolean':
      return parseBoolean(text) ?? text;
    case 'number':
      return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : text;
    default:
      return text;
  }
}

const optionsByKeyword = rememberPer((options: readonly (Shape | string)[], key: string) => {
  const shapes = options.filter((option) => typeof option !== 'string');
  return new Map(
    shapes.flatMap((shape) => keywordsOf(shape.entries?.[key]).map((word) => [word, shape] as const)),
  );
});

function chooseOption(fields: Fields, key: string, options: readonly (Shape | string)[], path: FieldPath) {
  const byKeyword = optionsByKeyword(options, key);
  const keywords = [...byKeyword.keys()];
  const typed = Object.entries(fields).find(([field]) => field.trim().toLowerCase() === key)?.[1];
  const keyword =
    typeof typed === 'string' ? readKeyword(typed, keywords, NOUNS.get(key) ?? key, [...path, key]) : '';
  const chosen = byKeyword.get(keyword);
  if (chosen) return chosen;
  throw new ScenarioError(`This field is required. Choose from ${keywords.join(', ')}.`, {
    path: [...path, key],
  });
}

export function keywordsOf(shape: Shape | undefined): string[] {
  return (shape?.options ?? []).filter((option) => typeof option === 'string');
}
