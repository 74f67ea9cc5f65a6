import { expect, it } from 'vitest';
import { libraryEntry } from '../../library/index.ts';
import { LIBRARY_PROFILES, type ProfileName } from '../../versions/presets.ts';
import { versionRun, type VersionRun } from './version-run.ts';
import { provesNothing, versionTurns } from './version-turns.ts';

function onEveryProfile(name: string): VersionRun[] {
  const scenario = libraryEntry(name)?.scenario;
  if (!scenario) throw new Error(`The library has no ${name}`);
  return LIBRARY_PROFILES.map((profile) => versionRun({ ...scenario, profile }));
}

const healthy = (profile: ProfileName): VersionRun => ({
  profile,
  verdict: 'healthy',
  findings: [],
  dormantEdits: 0,
});
const stuck = (profile: ProfileName): VersionRun => ({
  ...healthy(profile),
  verdict: 'stuck',
  findings: ['pod-stuck'],
});

it('finds the fix, the regression and the second fix of delete-before-detach (bug 1371375)', () => {
  expect([...versionTurns(onEveryProfile('delete-before-detach'))].slice(0, 3)).toEqual([
    ['openshift-3.5', 'fixed'],
    ['openshift-3.9', 'regressed'],
    ['k8s-1.22', 'fixed again'],
  ]);
});

it('does not take a run in which an edit did not apply for a fix', () => {
  const untested = onEveryProfile('stale-device-path').filter(provesNothing);
  expect(untested.map(({ profile }) => profile)).toContain('csi-2026');
  expect(versionTurns([stuck('csi-2021'), ...untested.slice(-1)]).size).toBe(0);
});

it('does not call trouble that was never fixed a regression', () => {
  expect(versionTurns([healthy('openshift-3.3'), stuck('openshift-3.4')]).size).toBe(0);
});

it('does not read a turn into a step back to an older release', () => {
  expect([
    ...versionTurns([stuck('openshift-4.1'), healthy('k8s-1.22'), stuck('csi-2019'), healthy('csi-2021')]),
  ]).toEqual([
    ['k8s-1.22', 'fixed'],
    ['csi-2021', 'fixed'],
  ]);
});
