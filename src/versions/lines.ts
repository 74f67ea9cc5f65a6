import { RELEASES } from './catalog.ts';
import { CINDER_PROFILES, PROFILE_NAMES, type ProfileName } from './presets.ts';
import { objectionTo, profileOf, usesCsi, type VersionChoice } from './profiles.ts';
import { isOlder, minorOf, releaseName, type Program, type Release } from './releases.ts';

/** One release among those that a cluster can move through. */
export interface Stop {
  /** Such as "1.25". */
  readonly version: string;
  /** Such as "Kubernetes 1.25", "driver 1.27" or "EKS 1.31". */
  readonly name: string;
  /** The one program that it changes. A preset can change several, and has none. */
  readonly program?: Program;
  readonly choice: VersionChoice;
  /** The releases just before it are not modelled, so a change came in it or earlier. */
  readonly isSample?: true;
}

export const PRODUCTS = { eks: 'EKS', openshift: 'OpenShift', k8s: 'Kubernetes' } as const;
export type Product = keyof typeof PRODUCTS;
export const PRODUCT_NAMES = Object.keys(PRODUCTS) as Product[];

export function productLineOf(profile: ProfileName): Product | undefined {
  return PRODUCT_NAMES.find((product) => profile.startsWith(`${product}-`));
}

/** A product's presets, oldest first. */
export function presetsOf(product: Product): Stop[] {
  const ageOf = (profile: ProfileName) => minorOf(profileOf({ profile }).versions.kubernetes);
  return PROFILE_NAMES.filter((profile) => productLineOf(profile) === product)
    .toSorted((a, b) => ageOf(a) - ageOf(b))
    .map((profile) => ({
      version: profile.slice(product.length + 1),
      name: profileOf({ profile }).title,
      choice: { profile },
    }));
}

export const IN_TREE_PRESETS = presetsOf('k8s').filter(({ choice }) => !usesCsi(choice));
export const CSI_PRESETS = presetsOf('k8s').filter(({ choice }) => usesCsi(choice));

export interface Line {
  readonly title: string;
  readonly stops: readonly Stop[];
}

function cinderLine(title: string, isCsi: boolean): Line {
  const stops = CINDER_PROFILES.filter((profile) => usesCsi({ profile }) === isCsi).map((profile): Stop => {
    const { title: name, versions } = profileOf({ profile });
    return {
      version: isCsi ? versions.driver : profile.replace(/^.*-/, ''),
      name,
      choice: { profile },
      isSample: true,
    };
  });
  return { title, stops };
}

const CINDER_LINES = [
  cinderLine('OpenShift, with the in-tree Cinder plugin', false),
  cinderLine('The Cinder CSI driver', true),
] as const;

/** All the releases of a cloud that is modelled with only a few, in-tree and then CSI. Null if any can be chosen. */
export function fixedLinesOf(choice: VersionChoice): readonly [inTree: Line, csi: Line] | null {
  return profileOf(choice).cloud ? CINDER_LINES : null;
}

/** The same cluster with another release of one program. The driver brings its sidecars, as it does in a scenario. */
function withRelease(choice: VersionChoice, { program, version }: Release): VersionChoice {
  const { profile } = choice;
  const { [program]: _, ...others } = choice.versions ?? {};
  const plain = Object.keys(others).length > 0 ? { profile, versions: others } : { profile };
  const isOwn =
    profileOf(plain).versions[program] === version && (program === 'kubernetes' || usesCsi(plain));
  return isOwn ? plain : { profile, versions: { ...others, [program]: version } };
}

export function stopAt(choice: VersionChoice, release: Release): Stop {
  return { ...release, name: releaseName(release), choice: withRelease(choice, release) };
}

/**
 * Every release of one program that can run with the rest of a cluster, oldest first. A cluster on the in-tree code has
 * only Kubernetes to change, and takes the presets, which move to CSI when Kubernetes did.
 */
export function releasesFor(choice: VersionChoice, program: Program): Stop[] {
  if (fixedLinesOf(choice)) return [];
  if (!usesCsi(choice)) return program === 'kubernetes' ? presetsOf('k8s') : [];
  return RELEASES[program]
    .map((version) => stopAt(choice, { program, version }))
    .filter((stop) => objectionTo(stop.choice) === null);
}

/** The stops that are newer than `version`, the nearest first. */
export function stopsAfter(stops: readonly Stop[], version: string): Stop[] {
  return stops.filter((stop) => isOlder(version, stop.version));
}

/** The stops up to and including `version`, the nearest first. */
export function stopsBackFrom(stops: readonly Stop[], version: string): Stop[] {
  return stops.filter((stop) => !isOlder(version, stop.version)).toReversed();
}

/** The later releases of EKS, OpenShift or a fixed line. EKS's driver is an add-on, so one that was chosen stays through an upgrade. */
export function laterPresets(choice: VersionChoice): Stop[] {
  const fixed = fixedLinesOf(choice)?.flatMap(({ stops }) => stops);
  if (fixed) return fixed.slice(fixed.findIndex((stop) => stop.choice.profile === choice.profile) + 1);
  const product = productLineOf(choice.profile);
  if (product === undefined || product === 'k8s') return [];
  const driver = product === 'eks' ? choice.versions?.driver : undefined;
  const kubernetesOf = (each: VersionChoice) => profileOf(each).versions.kubernetes;
  return presetsOf(product)
    .filter((stop) => isOlder(kubernetesOf(choice), kubernetesOf(stop.choice)))
    .map((stop) => (driver ? { ...stop, choice: { ...stop.choice, versions: { driver } } } : stop));
}
