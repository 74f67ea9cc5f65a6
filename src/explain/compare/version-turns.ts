import type { FindingKind } from '../../scenario/names.ts';
import type { ProfileName } from '../../versions/presets.ts';
import { isOlderProfile } from '../../versions/profiles.ts';
import type { VersionRun } from './version-run.ts';

export type Turn = 'fixed' | 'regressed' | 'fixed again';

/** A healthy run in which an edit did not apply has not been put to the test. */
export function provesNothing({ verdict, dormantEdits }: VersionRun): boolean {
  return verdict === 'healthy' && dormantEdits > 0;
}

/** Where the trouble goes away or comes back, reading the runs in order. An older release starts a new line. */
export function versionTurns(runs: readonly VersionRun[]): Map<ProfileName, Turn> {
  const turns = new Map<ProfileName, Turn>();
  let cured = new Set<FindingKind>();
  let previous: VersionRun | undefined;

  for (const run of runs.filter((each) => each.verdict !== 'undecided' && !provesNothing(each))) {
    const { profile, findings } = run;
    if (!previous || isOlderProfile(profile, previous.profile)) {
      cured = new Set();
    } else if (findings.length === 0 && previous.findings.length > 0) {
      turns.set(profile, previous.findings.some((kind) => cured.has(kind)) ? 'fixed again' : 'fixed');
      for (const kind of previous.findings) cured.add(kind);
    } else if (previous.findings.length === 0 && findings.some((kind) => cured.has(kind))) {
      turns.set(profile, 'regressed');
    }
    previous = run;
  }
  return turns;
}
