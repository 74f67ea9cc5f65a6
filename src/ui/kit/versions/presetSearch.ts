import { presetsOf, PRODUCT_NAMES, PRODUCTS, type Product } from '../../../versions/lines.ts';
import { LIBRARY_PROFILES, type ProfileName } from '../../../versions/presets.ts';
import { profileOf } from '../../../versions/profiles.ts';

export interface PresetGroup {
  readonly title: string;
  /** The newest first. */
  readonly profiles: readonly ProfileName[];
}

/** A report's build is no release of its product as shipped, unless it is plain Kubernetes. */
const OF_REPORTS: readonly ProfileName[] = LIBRARY_PROFILES.filter((name) => !name.startsWith('k8s-'));

function shippedBy(product: Product) {
  return presetsOf(product).filter(({ choice }) => !OF_REPORTS.includes(choice.profile));
}

const GROUPS: readonly PresetGroup[] = [
  ...PRODUCT_NAMES.map((product) => ({
    title: PRODUCTS[product],
    profiles: shippedBy(product)
      .map(({ choice }) => choice.profile)
      .toReversed(),
  })),
  { title: 'Builds in the library’s reports', profiles: OF_REPORTS.toReversed() },
];

/** Such as "EKS 1.23 to 1.37", for each product. */
export const PRESET_RANGES = PRODUCT_NAMES.map((product) => {
  const stops = shippedBy(product);
  return `${stops[0]?.name} to ${stops.at(-1)?.version}`;
});

/** Words and release numbers. A patch number and what follows it are dropped, as in `v1.31.2-eks-7f9249a`. */
export function wordsIn(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/\bv?(\d+\.\d+)\.(\d+|x)\S*/g, (whole, minor: string) =>
      whole.includes('-eks') ? `eks ${minor}` : minor,
    )
    .replace(/\bv(?=\d)/g, '')
    .replace(/\bocp\b/g, 'openshift');
  return plain.match(/k8s|[a-z]+|\d[\d.]*/g) ?? [];
}

function ownWords(profile: ProfileName): string[] {
  return wordsIn(`${profile} ${profileOf({ profile }).title}`);
}

/** The presets that have a word beginning with each word of `query`. A preset is also found by its Kubernetes release. */
export function searchPresets(query: string): PresetGroup[] {
  const typed = wordsIn(query);
  const matches = (profile: ProfileName) => {
    const words = [...ownWords(profile), profileOf({ profile }).versions.kubernetes];
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  };
  return GROUPS.map(({ title, profiles }) => ({ title, profiles: profiles.filter(matches) })).filter(
    ({ profiles }) => profiles.length > 0,
  );
}

/** "4.1" begins 4.19 too, so one whose own number is just what was typed goes before the first in the list. */
export function bestMatch(profiles: readonly ProfileName[], query: string): ProfileName | undefined {
  const numbers = wordsIn(query).filter((word) => /^\d/.test(word));
  return profiles.find((profile) => numbers.every((each) => ownWords(profile).includes(each))) ?? profiles[0];
}
