import type { Fix } from '../../library/types.ts';
import {
  fixedLinesOf,
  laterPresets,
  presetsOf,
  releasesFor,
  stopAt,
  stopsAfter,
  stopsBackFrom,
  type Stop,
} from '../../versions/lines.ts';
import { profileOf, usesCsi, type VersionChoice } from '../../versions/profiles.ts';
import { isOlder, PROGRAMS, type Program } from '../../versions/releases.ts';
import { occurrenceOn, type Occurrence } from './occurrence.ts';
import { hasOwnFix, releasesOf } from './own-fix.ts';
import type { Trouble } from './trouble.ts';

/** Where one cluster stands with one bug. */
export interface Standing extends Occurrence {
  /** The release that ends it, such as driver 1.27: the upgrade to make if it occurs, or else the one that was made. */
  readonly fixedIn: Stop | null;
  /** If it occurs on EKS or OpenShift, the first later release of that product that is clear of it. */
  readonly productFix: Stop | null;
}

/** An upgrade of Kubernetes, the driver or a sidecar can end a bug. The program that has the bug's fix is tried first. */
function inAnyProgram(fix: Fix | undefined, find: (program: Program) => Stop | undefined): Stop | undefined {
  for (const program of new Set([...releasesOf(fix).map((release) => release.program), ...PROGRAMS])) {
    const found = find(program);
    if (found) return found;
  }
  return undefined;
}

function upgradeFrom(trouble: Trouble, choice: VersionChoice, fix: Fix | undefined) {
  const isClear = (stop: Stop) => {
    const { answer } = occurrenceOn(trouble, stop.choice);
    return answer === 'clear' || (answer === 'not-applicable' && usesCsi(stop.choice) !== usesCsi(choice));
  };
  // A release that happens to miss the bug, between two that have it, is no upgrade to advise. So the advice is the
  // start of the clear stretch that leads to the bug's own fix, or else to the newest release.
  const firstClear = (later: readonly Stop[]) => {
    if (!later.slice(-1).some(isClear)) return undefined;
    const fixed = later.findIndex((stop) => hasOwnFix(stop.choice, fix) && isClear(stop));
    const leadUp = fixed < 0 ? later : later.slice(0, fixed);
    return later[leadUp.findLastIndex((stop) => !isClear(stop)) + 1];
  };
  const { versions } = profileOf(choice);
  const productFix = firstClear(laterPresets(choice));
  const fixedIn =
    inAnyProgram(fix, (program) => firstClear(stopsAfter(releasesFor(choice, program), versions[program]))) ??
    productFix ??
    firstClear(stopsAfter(fixedLinesOf(choice) ? [] : presetsOf('k8s'), versions.kubernetes));
  return { fixedIn: fixedIn ?? null, productFix: productFix ?? null };
}

/** The release after the last one before `choice` that has the trouble. Failing that, the one that brought its fix. */
function pastFix(trouble: Trouble, choice: VersionChoice, fix: Fix | undefined): Stop | undefined {
  const { versions } = profileOf(choice);
  const own = releasesOf(fix).findLast(({ program, version }) => !isOlder(versions[program], version));
  const ownStop = own && hasOwnFix(choice, fix) ? stopAt(choice, own) : undefined;
  // No run can go back past a fix that is older than any release that works with the rest of the cluster.
  if (
    own &&
    ownStop &&
    !releasesFor(choice, own.program).some(({ version }) => isOlder(version, own.version))
  )
    return ownStop;
  const found = inAnyProgram(fix, (program) => {
    const earlier = stopsBackFrom(releasesFor(choice, program), versions[program]);
    return earlier[earlier.findIndex((stop) => occurrenceOn(trouble, stop.choice).answer === 'occurs') - 1];
  });
  return found ?? ownStop;
}

export function standingOn(trouble: Trouble, choice: VersionChoice, fix?: Fix): Standing {
  const occurrence = occurrenceOn(trouble, choice);
  if (occurrence.answer === 'occurs') return { ...occurrence, ...upgradeFrom(trouble, choice, fix) };
  const fixedIn = occurrence.answer === 'clear' ? pastFix(trouble, choice, fix) : undefined;
  return { ...occurrence, fixedIn: fixedIn ?? null, productFix: null };
}
