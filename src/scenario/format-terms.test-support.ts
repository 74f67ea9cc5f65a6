import { keywordsOf, type Shape } from './respell.ts';
import { documentSchema } from './schema.ts';

// A term is one thing that a document can say: a field, such as `actions[drain].node`, or a keyword, such as
// `overLimit: hangs`. Every action, fault, switch and timing is one or the other.

const EVERYTHING = Symbol();

/** Profiles and releases are too many for a file each, so they have lists of their own. */
const LISTED_APART = /^\.(profile|versions\.)/;

function termsOfVariant({ key, options }: Shape, value: unknown, path: string): string[] {
  const isShared = ([field, shape]) => options.every(({ entries }) => entries[field] === shape);
  return options.flatMap(({ entries }) => {
    const fields = Object.entries(entries);
    const shared = { entries: Object.fromEntries(fields.filter(isShared)) };
    const own = {
      entries: Object.fromEntries(fields.filter((field) => !isShared(field) && field[0] !== key)),
    };
    return keywordsOf(entries[key])
      .filter((kind) => value === EVERYTHING || value[key] === kind)
      .map((kind) => `${path}[${kind}]`)
      .flatMap((kind) => [kind, ...termsOf(shared, value, path), ...termsOf(own, value, kind)]);
  });
}

function termsOf(shape: Shape, value: unknown, path: string): string[] {
  const { wrapped, item, entries, key } = shape;
  const isAll = value === EVERYTHING;
  if (wrapped) return termsOf(wrapped, value, path);
  if (item) return (isAll ? [value] : value).flatMap((each) => termsOf(item, each, path));
  if (key) return termsOfVariant(shape, value, path);
  if (entries) {
    return Object.entries(entries).flatMap(([field, inner]) => {
      const given = isAll ? value : value[field];
      return given === undefined ? [] : [`${path}.${field}`, ...termsOf(inner, given, `${path}.${field}`)];
    });
  }
  return (LISTED_APART.test(path) ? [] : keywordsOf(shape))
    .filter((keyword) => isAll || keyword === value)
    .map((keyword) => `${path.split('.').at(-1)}: ${keyword}`);
}

/** Only what is written in the clean spelling counts. */
export function termsOfDocument(document: unknown): string[] {
  return termsOf(documentSchema, document, '');
}

export function termsOfFormat(): string[] {
  return [...new Set(termsOf(documentSchema, EVERYTHING, ''))];
}
