import { presetsOf, PRODUCT_NAMES, productLineOf, PRODUCTS, type Product } from '../../../versions/lines.ts';
import { CINDER_PROFILES, LIBRARY_PROFILES, type ProfileName } from '../../../versions/presets.ts';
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
  { title: 'OpenStack', profiles: CINDER_PROFILES.toReversed() },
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
    .replace('server version', '')
    .replace(/\bv?(\d+\.\d+)\.(\d+|x)\S*/g, (whole, minor: string) =>
      whole.includes('-eks') ? `eks ${minor}` : minor,
    )
    .replace(/\bv(?=\d)/g, '')
    .replace(/\bocp\b/g, 'openshift');
  return plain.match(/k8s|[a-z]+|\d[\d.]*/g) ?? [];
}

function ownWords(profile: ProfileName): string[] {
  return wordsIn(`${profile} ${profileOf({ profile }).title} ${profileOf({ profile }).cloud ?? ''}`);
}

/**
 * The presets that have a word beginning with each word of `query`. A preset is also found by its Kubernetes release.
 * Until something is typed, the group of the `current` one comes first, so that the list opens near its top.
 */
export function searchPresets(query: string, current?: ProfileName): PresetGroup[] {
  const typed = wordsIn(query);
  const isCurrent = ({ profiles }: PresetGroup) => Number(profiles.some((profile) => profile === current));
  if (typed.length === 0) return GROUPS.toSorted((a, b) => isCurrent(b) - isCurrent(a));
  const matches = (profile: ProfileName) => {
    const words = [...ownWords(profile), profileOf({ profile }).versions.kubernetes];
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  };
  return GROUPS.map(({ title, profiles }) => ({ title, profiles: profiles.filter(matches) })).filter(
    ({ profiles }) => profiles.length > 0,
  );
}

/** "4.1" begins 4.19 too, so one whose own number is just what was typed goes first. A bare number is plain Kubernetes. */
export function bestMatch(profiles: readonly ProfileName[], query: string): ProfileName | undefined {
  const numbers = wordsIn(query).filter((word) => /^\d/.test(word));
  const exact = profiles.filter(
    (profile) => numbers.length > 0 && numbers.every((each) => ownWords(profile).includes(each)),
  );
  return exact.find((profile) => productLineOf(profile) === 'k8s') ?? exact[0] ?? profiles[0];
}
