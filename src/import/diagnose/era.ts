import { min } from 'd3-array';
import { judge, type Judgement } from '../../analysis/judge.ts';
import type { LibraryEntry } from '../../library/types.ts';
import { PROFILE_NAMES, PROFILES, type ProfileName } from '../../scenario/names.ts';
import type { VersionHints } from '../observations.ts';

/** Those that the wording allows. A report names the version that failed, and often others that were tried. */
export function statedVersions({ stated, minMinor, maxMinor }: VersionHints) {
  return stated.filter(
    ({ minor }) => minor !== null && minor >= (minMinor ?? 0) && minor <= (maxMinor ?? Infinity),
  );
}

/** The profiles nearest to the versions that may have written the logs, oldest first. All of them, if nothing tells. */
export function profilesFor(version: VersionHints): ProfileName[] {
  const onStack = PROFILE_NAMES.filter(
    (name) => version.stack === null || (version.stack === 'csi') === (PROFILES[name].csi !== undefined),
  );
  const nearestTo = (least: number, most: number) => {
    const distance = (name: ProfileName) =>
      Math.max(least - PROFILES[name].minor, PROFILES[name].minor - most, 0);
    return onStack.filter((name) => distance(name) === min(onStack, distance));
  };
  const minors = new Set(statedVersions(version).flatMap(({ minor }) => minor ?? []));
  if (minors.size === 0) return nearestTo(version.minMinor ?? 0, version.maxMinor ?? Infinity);
  return onStack.filter((name) => [...minors].some((minor) => nearestTo(minor, minor).includes(name)));
}

export function showsBug({ findings }: Judgement, { bug }: LibraryEntry): boolean {
  return bug?.expected.findings.every((kind) => findings.some((finding) => finding.kind === kind)) ?? false;
}

const tried = new Map<string, boolean>();

/** The first of `profiles` on which the model still has the bug. Its own profile goes first. */
export function profileWithBug(
  entry: LibraryEntry,
  profiles: readonly ProfileName[],
): ProfileName | undefined {
  if (profiles.includes(entry.scenario.profile)) return entry.scenario.profile;
  return profiles.find((profile) => {
    const key = `${entry.name} ${profile}`;
    if (!tried.has(key)) tried.set(key, showsBug(judge({ ...entry.scenario, profile }), entry));
    return tried.get(key);
  });
}
