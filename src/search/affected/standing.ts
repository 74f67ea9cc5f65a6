import type { Fix } from '../../library/types.ts';
import { laterPresets, releasesFor, stopsAfter, stopsBackFrom, type Stop } from '../../versions/lines.ts';
import { profileOf, usesCsi, type VersionChoice } from '../../versions/profiles.ts';
import { isOlder, PROGRAMS, releaseName, type Program, type Release } from '../../versions/releases.ts';
import { SWITCH_NAMES, SWITCHES } from '../../versions/switches.ts';
import { occurrenceOn, type Occurrence } from './occurrence.ts';
import type { Trouble } from './trouble.ts';

/** Where one cluster stands with one bug. */
export interface Standing extends Occurrence {
  /** The release that ends it, such as "driver 1.27": the upgrade to make if it occurs, or else the one that was made. */
  readonly fixedIn: string | null;
  /** If it occurs on EKS or OpenShift, the first later release of that product that is clear of it. */
  readonly productFix: Stop | null;
}

/** The releases that brought a fix, if it is made of switches that releases turn on. */
function releasesOf(fix: Fix | undefined): Release[] {
  return SWITCH_NAMES.flatMap((name) => (fix?.switches[name] ? (SWITCHES[name].since ?? []) : []));
}

/** Either of two programs can end a bug. The one that was changed for it is asked first. */
function firstNamed(fix: Fix | undefined, find: (program: Program) => Stop | undefined): string | null {
  for (const program of new Set([...releasesOf(fix).map((release) => release.program), ...PROGRAMS])) {
    const found = find(program);
    if (found) return found.name;
  }
  return null;
}

function upgradeFrom(trouble: Trouble, choice: VersionChoice, fix: Fix | undefined) {
  const isClear = (stop: Stop) => {
    const { answer } = occurrenceOn(trouble, stop.choice);
    return answer === 'clear' || (answer === 'not-applicable' && usesCsi(stop.choice) !== usesCsi(choice));
  };
  // If the newest release has the bug, one on the way that happens to miss it is no upgrade to advise.
  const firstClear = (later: readonly Stop[]) =>
    later.slice(-1).some(isClear) ? later.find(isClear) : undefined;
  const { versions } = profileOf(choice);
  const productFix = firstClear(laterPresets(choice)) ?? null;
  const fixedIn = firstNamed(fix, (program) =>
    firstClear(stopsAfter(releasesFor(choice, program), versions[program])),
  );
  return { fixedIn: fixedIn ?? productFix?.name ?? null, productFix };
}

/** The release after the last one before `choice` that has the trouble. */
function pastFix(trouble: Trouble, choice: VersionChoice, fix: Fix | undefined): string | null {
  const { versions } = profileOf(choice);
  const [release, ...others] = releasesOf(fix);
  // No run can go back past a fix that is older than any release that works with the rest of the cluster.
  if (release && others.length === 0 && !isOlder(versions[release.program], release.version)) {
    const stops = releasesFor(choice, release.program);
    if (!stops.some(({ version }) => isOlder(version, release.version))) return releaseName(release);
  }
  return firstNamed(fix, (program) => {
    const earlier = stopsBackFrom(releasesFor(choice, program), versions[program]);
    return earlier[earlier.findIndex((stop) => occurrenceOn(trouble, stop.choice).answer === 'occurs') - 1];
  });
}

export function standingOn(trouble: Trouble, choice: VersionChoice, fix?: Fix): Standing {
  const occurrence = occurrenceOn(trouble, choice);
  if (occurrence.answer === 'occurs') return { ...occurrence, ...upgradeFrom(trouble, choice, fix) };
  const fixedIn = occurrence.answer === 'clear' ? pastFix(trouble, choice, fix) : null;
  return { ...occurrence, fixedIn, productFix: null };
}
