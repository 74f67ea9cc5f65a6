import type { Passage, Symptoms } from '../../../cluster/symptoms.ts';
import type { LibraryEntry } from '../../../library/types.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { profileOf } from '../../../versions/profiles.ts';

export interface Hit {
  readonly entry: LibraryEntry;
  /** Where the words were found, unless the card shows them anyway. */
  readonly quote: Quote | null;
  /** For a search by version: which of those it affects, and its run on the newest. */
  readonly affects?: { readonly title: string; readonly notes: string; readonly scenario: Scenario };
}

export interface Quote extends Passage {
  /** The part of `text` to mark. */
  readonly from: number;
  readonly until: number;
}

interface Document {
  readonly entry: LibraryEntry;
  readonly passages: readonly (Passage & { readonly folded: string })[];
}

const ON_CARD = 'card';
/** From this many words on, a query is taken for a pasted line, whose names and ids are not ours. */
const PASTED_WORDS = 5;
const LEAST_SHARE_OF_PASTED = 0.6;
const MOST_WORDS = 80;

/** Keeps the length, so that a place in the result is the same place in the text. */
function fold(text: string): string {
  return text.replace(/[^a-z\d]/gi, ' ').toLowerCase();
}

function documentOf(entry: LibraryEntry, symptoms: Symptoms | undefined): Document {
  const { name, title, story, scenario, bug } = entry;
  const onCard = [title, name, story, profileOf(scenario).title, bug?.source.label ?? ''];
  const passages = [
    ...(symptoms?.passages ?? []),
    ...onCard.map((text) => ({ where: ON_CARD, text })),
    ...entry.symptoms.map((text) => ({ where: 'also known by', text })),
  ];
  return { entry, passages: passages.map((passage) => ({ ...passage, folded: fold(passage.text) })) };
}

/** The words in a row, each starting a word of the text. The last may be unfinished. */
function patternOf(words: readonly string[]): RegExp {
  return new RegExp(`\\b${words.join(' +')}`);
}

function hitOn({ entry, passages }: Document, pattern: RegExp): Hit[] {
  for (const { where, text, folded } of passages) {
    const match = pattern.exec(folded);
    if (!match) continue;
    const quote = { where, text, from: match.index, until: match.index + match[0].length };
    return [{ entry, quote: where === ON_CARD ? null : quote }];
  }
  return [];
}

function withEveryWord(documents: readonly Document[], words: readonly string[]): Hit[] {
  return documents.flatMap((document) => {
    const hits = words.flatMap((word) => hitOn(document, patternOf([word])));
    return hits.length === words.length ? [hits.findLast(({ quote }) => quote) ?? hits[0] ?? []].flat() : [];
  });
}

/** The entries with a line most like the pasted one. A word counts for more, the fewer entries have it. */
function withClosestLine(documents: readonly Document[], words: readonly string[]): Hit[] {
  const known = [...new Set(words.filter((word) => !/\d/.test(word)))].map((word) => {
    const pattern = new RegExp(`\\b${word}\\b`);
    const { length } = documents.filter(({ passages }) =>
      passages.some(({ folded }) => pattern.test(folded)),
    );
    return { word, pattern, weight: length === 0 ? 0 : Math.log(1 + documents.length / length) };
  });
  const lines = documents.flatMap((document) =>
    document.passages.flatMap((passage) => {
      const shared = known.filter(({ pattern }) => pattern.test(passage.folded));
      const score = shared.reduce((sum, { weight }) => sum + weight, 0);
      const [rarest] = shared.toSorted((a, b) => b.weight - a.weight);
      return rarest && shared.length >= known.length * LEAST_SHARE_OF_PASTED
        ? [{ score, hits: hitOn({ ...document, passages: [passage] }, rarest.pattern) }]
        : [];
    }),
  );
  const best = Math.max(...lines.map(({ score }) => score));
  return lines
    .filter(({ score }) => score >= best * 0.8)
    .toSorted((a, b) => b.score - a.score)
    .flatMap(({ hits }) => hits)
    .filter((hit, place, hits) => hits.findIndex(({ entry }) => entry === hit.entry) === place);
}

/** Looks for the whole phrase. Failing that, for every word of a short query, or the closest line to a long one. */
export function searchLibrary(
  entries: readonly LibraryEntry[],
  symptoms: ReadonlyMap<string, Symptoms>,
  query: string,
): Hit[] {
  if (query.trim() === '') return entries.map((entry) => ({ entry, quote: null }));
  const words = fold(query).split(' ').filter(Boolean).slice(0, MOST_WORDS);
  if (words.length === 0) return [];
  const documents = entries.map((entry) => documentOf(entry, symptoms.get(entry.name)));
  const phrase = patternOf(words);
  const isTitled = ({ entry }: Hit) => Number(phrase.test(fold(entry.title)));
  const exact = documents.flatMap((document) => hitOn(document, phrase));
  if (exact.length > 0) return exact.toSorted((a, b) => isTitled(b) - isTitled(a));
  return words.length < PASTED_WORDS ? withEveryWord(documents, words) : withClosestLine(documents, words);
}
