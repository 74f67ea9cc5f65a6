import type { LibraryEntry } from '../../../library/types.ts';
import { inWords } from '../../../scenario/text.ts';
import type { Occurrence } from '../../../search/affected/occurrence.ts';
import { METHODS, needsWords, spansOf } from '../../../search/affected/words.ts';
import { assumedDriver, describeVersions } from '../../../versions/describe.ts';
import { presetsOf, PRODUCT_NAMES, PRODUCTS, type Product, type Stop } from '../../../versions/lines.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';
import { PRESET_RANGES, wordsIn } from '../../kit/versions/presetSearch.ts';
import type { Hit } from './search.ts';

interface VersionQuery {
  readonly product: Product;
  /** Empty for a release of the product that Volrace lacks. */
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
  const isRelease = named !== undefined && /^\d+\.\d+$/.test(version ?? '');
  return stops.length > 0 || isRelease ? { product, stops } : undefined;
}

/** What the presets of a query stand for, as far as it fits in a line. */
export function describeQuery({ stops }: VersionQuery): string {
  const [first, ...others] = stops;
  if (!first) return `Volrace has no such release. It has ${inWords(PRESET_RANGES)}.`;
  if (others.length === 0) return `The bugs that occur on ${describeVersions(first.choice)}.`;
  const isAssumed = stops.every(({ choice }) => assumedDriver(choice));
  return `Each release is run with ${isAssumed ? 'an assumed' : 'its own'} driver.`;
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
    const title = `Affects ${PRODUCTS[product]} ${spansOf(affected, stops)}.`;
    const methods = [...new Set(occurrences.map(({ method }) => method))].map((method) => {
      const own = affected.filter((_, index) => occurrences[index]?.method === method);
      return `${METHODS[method]}${own.length === affected.length ? '' : ` on ${spansOf(own, stops)}`}.`;
    });
    const notes = [needsWords(needs), ...methods].join(' ').trim();
    return [{ entry, quote: null, affects: { title, notes, scenario: newest.scenario } }];
  });
}
