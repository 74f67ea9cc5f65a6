import { judge, type Judgement } from '../../judge/judge.ts';
import type { LibraryEntry } from '../../library/types.ts';
import { LIBRARY_PROFILES, type ProfileName } from '../../versions/presets.ts';
import { nearestProfiles, onVersions, usesCsi } from '../../versions/profiles.ts';
import { distanceTo } from '../../versions/releases.ts';
import type { VersionHints } from '../observations.ts';

/** The stated versions that the wording allows. A report often names others that were tried, too. */
export function statedVersions({ stated, minMinor, maxMinor }: VersionHints) {
  return stated.filter(({ minor }) => minor !== null && distanceTo([minMinor, maxMinor], minor) === 0);
}

/** The profiles nearest to the versions that may have written the logs, oldest first. All of them, if nothing tells. */
export function profilesFor(version: VersionHints): ProfileName[] {
  const onStack = LIBRARY_PROFILES.filter(
    (name) => version.stack === null || (version.stack === 'csi') === usesCsi({ profile: name }),
  );

  const minors = new Set(statedVersions(version).flatMap(({ minor }) => minor ?? []));
  if (minors.size === 0) return nearestProfiles(onStack, [version.minMinor, version.maxMinor]);
  return onStack.filter((name) =>
    [...minors].some((minor) => nearestProfiles(onStack, [minor, minor]).includes(name)),
  );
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
    if (!tried.has(key)) tried.set(key, showsBug(judge(onVersions(entry.scenario, { profile })), entry));
    return tried.get(key);
  });
}
