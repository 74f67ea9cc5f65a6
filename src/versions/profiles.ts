import { chartOf, incompatibility } from './catalog.ts';
import { CLOUDS, type CloudTraits } from './clouds.ts';
import {
  EARLY_CSI,
  OF_OPERATOR,
  CINDER_PROFILES,
  LIBRARY_PROFILES,
  PRESETS,
  upstreamProfile,
  type Profile,
  type ProfileName,
} from './presets.ts';
import {
  distanceTo,
  isAmong,
  minorOf,
  PROGRAMS,
  releaseName,
  since,
  type MinorRange,
  type Release,
  type Versions,
} from './releases.ts';
import { SWITCHES, type SwitchInfo, type SwitchName } from './switches.ts';

/** A preset, and any releases that replace its own. Every scenario has these fields. */
export interface VersionChoice {
  readonly profile: ProfileName;
  readonly versions?: Partial<Versions>;
}

function presetOf(name: ProfileName): Profile {
  const preset = PRESETS.get(name);
  if (!preset) throw new Error(`There is no profile called ${name}`);
  return preset;
}

function has({ versions, departures, cloud = 'aws' }: Profile, name: SwitchName): boolean {
  const { since: first, with: other, cloud: owner = cloud }: SwitchInfo = SWITCHES[name];
  // The switch to CSI has AWS in its released name, and decides that for every cloud.
  if (owner !== cloud && name !== 'csi-migration-aws') return false;
  const isOut = (release: Release | null) =>
    release !== null && isAmong(versions, since(release.version, release.program));
  return departures?.[name] ?? (isOut(first) && isOut(other ?? first));
}

/** Another Kubernetes is no longer the product's build, so its backports go. A CSI profile keeps its driver. */
function onKubernetes(preset: Profile, kubernetes: string): Profile {
  const upstream = upstreamProfile(kubernetes);
  if (!has(preset, 'csi-migration-aws')) return upstream;
  const { versions, operator, assumed } = preset;
  const departures = operator ? OF_OPERATOR : EARLY_CSI;
  return { ...upstream, versions: { ...versions, kubernetes }, departures, operator, assumed };
}

export function profileOf({ profile, versions: chosen }: VersionChoice): Profile {
  const preset = presetOf(profile);
  if (!chosen || preset.cloud) return preset;
  const { kubernetes = preset.versions.kubernetes, ...csi } = chosen;
  const base = kubernetes === preset.versions.kubernetes ? preset : onKubernetes(preset, kubernetes);
  // OpenShift builds its own sidecars, whatever the driver.
  const chart = csi.driver === undefined || base.operator ? {} : chartOf(csi.driver);
  const versions = { ...base.versions, ...chart, ...csi };
  const isCsi = has(base, 'csi-migration-aws') || Object.keys(csi).length > 0;
  const assumed = base.assumed?.filter((program) => !(program in chosen));
  const named = PROGRAMS.filter(
    (program) => program in csi || (program === 'driver' && isCsi && base !== preset),
  ).map(
    (program) =>
      `${assumed?.includes(program) ? 'assumed ' : ''}${releaseName({ program, version: versions[program] })}`,
  );
  return {
    ...base,
    title: named.length === 0 ? base.title : `${base.title} with ${named.join(', ')}`,
    versions,
    departures: { ...base.departures, 'csi-migration-aws': isCsi },
    assumed,
  };
}

export function profileHas(choice: VersionChoice, name: SwitchName): boolean {
  return has(profileOf(choice), name);
}

export function cloudOf({ profile }: Pick<VersionChoice, 'profile'>): CloudTraits {
  return CLOUDS[presetOf(profile).cloud ?? 'aws'];
}

/** Whether other releases can be chosen than the profile's own. The Cinder profiles are modelled with theirs only. */
export function takesReleases({ profile }: VersionChoice): boolean {
  return !presetOf(profile).cloud;
}

export function isSameCloud(a: VersionChoice, b: VersionChoice): boolean {
  return cloudOf(a) === cloudOf(b);
}

/** The profiles that the library's entries on this cloud are written for, and pinned on. */
export function libraryProfilesFor(choice: VersionChoice): ProfileName[] {
  return [...LIBRARY_PROFILES, ...CINDER_PROFILES].filter((profile) => isSameCloud({ profile }, choice));
}

/** Whether volumes go through a CSI driver, and not through the cloud's in-tree plugin. */
export function usesCsi(choice: VersionChoice): boolean {
  return profileHas(choice, 'csi-migration-aws');
}

/** The product that a profile stands for, which decides where its programs run and log. */
export function productOf({ profile }: VersionChoice): 'eks' | 'openshift-3' | 'openshift' | 'other' {
  if (profile.includes('openshift')) return profile.includes('openshift-3') ? 'openshift-3' : 'openshift';
  return profile.startsWith('eks') ? 'eks' : 'other';
}

/** Why no cluster can run these releases together, or null if one can. */
export function objectionTo(choice: VersionChoice): string | null {
  const { cloud, title } = presetOf(choice.profile);
  if (cloud) return choice.versions ? `${title} is modelled with its own releases only.` : null;
  return usesCsi(choice) ? incompatibility(profileOf(choice).versions) : null;
}

/** Puts a scenario on other versions. What it had chosen over its old profile goes with that profile. */
export function onVersions<Subject extends VersionChoice>(subject: Subject, choice: VersionChoice): Subject {
  const { versions: _, ...rest } = subject;
  return {
    ...rest,
    profile: choice.profile,
    ...(choice.versions && { versions: choice.versions }),
  } as Subject;
}

/** The choice alone, without the rest of the scenario that makes it. */
export function choiceOf({ profile, versions }: VersionChoice): VersionChoice {
  return versions ? { profile, versions } : { profile };
}

export function isSameChoice(a: VersionChoice, b: VersionChoice): boolean {
  return a.profile === b.profile && PROGRAMS.every((each) => a.versions?.[each] === b.versions?.[each]);
}

/** Such as "Kubernetes 1.13". */
export function kubernetesOf(choice: VersionChoice): string {
  return releaseName({ program: 'kubernetes', version: profileOf(choice).versions.kubernetes });
}

/** Those of `profiles` whose Kubernetes is nearest to a range. */
export function nearestProfiles(profiles: readonly ProfileName[], range: MinorRange): ProfileName[] {
  const distance = (name: ProfileName) => distanceTo(range, minorOf(presetOf(name).versions.kubernetes));
  return profiles.filter((name) => distance(name) === Math.min(...profiles.map(distance)));
}
