import type { LibraryEntry } from '../../../library/types.ts';
import type { Occurrence } from '../../../search/affected/occurrence.ts';
import { needsWords, spansOf } from '../../../search/affected/words.ts';
import { presetsOf, PRODUCT_NAMES, PRODUCTS, type Product, type Stop } from '../../../versions/lines.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';
import { wordsIn } from '../../kit/versions/presetSearch.ts';
import type { Hit } from './search.ts';

export interface VersionQuery {
  readonly product: Product;
  readonly stops: readonly Stop[];
}

/** The presets that a whole query names: "EKS", "OpenShift 4.16" or "1.29". "Kubernetes" alone is left to the text search. */
export function versionQueryOf(query: string): VersionQuery | undefined {
  const words = wordsIn(query);
  const named = PRODUCT_NAMES.find((each) => words[0] === each || words[0] === PRODUCTS[each].toLowerCase());
  const [version, ...rest] = named ? words.slice(1) : words;
  const product = named ?? 'k8s';
  if (rest.length > 0 || (version === undefined && product === 'k8s')) return undefined;
  const stops = presetsOf(product).filter((stop) => version === undefined || stop.version === version);
  return stops.length > 0 ? { product, stops } : undefined;
}

/** The bugs that are so far known to occur on any of those presets. */
export function affectedAmong(
  bugs: readonly LibraryEntry[],
  { product, stops }: VersionQuery,
  occurrenceOf: (name: string, choice: VersionChoice) => Occurrence | undefined,
): Hit[] {
  return bugs.flatMap((entry) => {
    const affected = stops.filter(({ choice }) => occurrenceOf(entry.name, choice)?.answer === 'occurs');
    const occurrences = affected.flatMap(({ choice }) => occurrenceOf(entry.name, choice) ?? []);
    const newest = occurrences.at(-1);
    if (!newest) return [];
    const needs = newest.needs.filter((need) => occurrences.every((each) => each.needs.includes(need)));
    const text = `Affects ${PRODUCTS[product]} ${spansOf(affected, stops)}. ${needsWords(needs)}`.trim();
    return [{ entry, quote: null, affects: { text, scenario: newest.scenario } }];
  });
}
