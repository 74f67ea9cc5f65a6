import { expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import type { ProfileName } from '../../versions/presets.ts';
import { profileOf, usesCsi, type VersionChoice } from '../../versions/profiles.ts';
import { isOlder } from '../../versions/releases.ts';
import { BUG_NAMES, bugNamed, expectBorneOut } from './claims.test-support.ts';
import { standingOfEntry, troubleOfEntry } from './library.ts';
import { occurrenceOn } from './occurrence.ts';
import { settingsOf } from './settings.ts';
import { markOf, MARKS, standingWords } from './standing-words.ts';
import { shows } from './trouble.ts';

function wordsOn(name: string, choice: VersionChoice): string {
  const { entry, bug } = bugNamed(name);
  const standing = standingOfEntry(entry, choice);
  return `${MARKS[markOf(standing, bug)]}. ${standingWords(standing, bug)}`;
}

test.each<ProfileName>(['k8s-1.13', 'eks-1.28', 'openshift-4.16'])(
  'runs bear out what is said of each bug on %s',
  (profile) => {
    for (const name of BUG_NAMES) {
      const { entry, bug } = bugNamed(name);
      const trouble = troubleOfEntry(entry);
      const standing = standingOfEntry(entry, { profile });
      const { answer, fixedIn, productFix, needs, scenario } = standing;
      const occursOn = (choice: VersionChoice) =>
        shows(judge(occurrenceOn(trouble, choice).scenario), trouble);
      expectBorneOut(trouble, standing);
      if (answer === 'not-applicable') expect(usesCsi({ profile }), name).not.toBe(usesCsi(bug.twin));
      if (answer === 'clear' && fixedIn) {
        const own = profileOf({ profile }).versions[fixedIn.program ?? 'kubernetes'];
        expect(isOlder(own, fixedIn.version), name).toBe(false);
      }
      if (answer !== 'occurs') continue;
      for (const upgrade of [fixedIn, productFix])
        if (upgrade) expect(occursOn(upgrade.choice), name).toBe(false);
      if (!fixedIn) expect(occursOn({ profile: 'k8s-1.37' }), name).toBe(true);
      for (const { words, undo } of settingsOf(scenario))
        expect(shows(judge(undo(scenario)), trouble), `${name}, ${words}`).toBe(!needs.includes(words));
    }
  },
);

test.each(BUG_NAMES)('%s occurs as written on the releases that it stands for', (name) => {
  const { entry } = bugNamed(name);
  const { scenario } = entry;
  const trouble = troubleOfEntry(entry);
  expect(occurrenceOn(trouble, scenario, scenario.switches)).toMatchObject({
    answer: 'occurs',
    method: 'as-written',
  });
});

test.each<[string, VersionChoice, string]>([
  [
    'stale-device-path',
    { profile: 'openshift-4.1' },
    'Affected. Upgrading to Kubernetes 1.15 clears it, as does OpenShift 4.6. Tested as written.',
  ],
  ['stale-device-path', { profile: 'k8s-1.15' }, 'Fixed. Since Kubernetes 1.15. Tested as written.'],
  [
    'stale-device-path',
    { profile: 'k8s-1.5' },
    'Not affected. These steps do not give it, but other timing may. A search of 60 runs did not find it.',
  ],
  [
    'stale-device-path',
    { profile: 'eks-1.31' },
    'Not applicable. It was seen with the in-tree code. A search of 60 runs did not find it.',
  ],
  [
    'restart-before-unstage',
    { profile: 'k8s-1.23' },
    'Affected. No upgrade clears it: the newest releases have it too. Tested with its edits restated.',
  ],
])('%s on %j says how its answer was reached', (name, choice, words) => {
  expect(wordsOn(name, choice)).toBe(words);
});

test('an answer that rests on an assumed driver says so, until the driver is chosen', () => {
  const check = 'Driver 1.35 is assumed, so check yours.';
  expect(wordsOn('stale-nvme-link', { profile: 'eks-1.31' })).toContain(`Since driver 1.27. ${check}`);
  expect(wordsOn('stale-nvme-link', { profile: 'eks-1.31', versions: { driver: '1.35' } })).not.toContain(
    'assumed',
  );
  expect(wordsOn('stale-nvme-link', { profile: 'k8s-1.13' })).toContain(
    'Kubernetes 1.30 (driver 1.29 assumed)',
  );
});

test('a release that only misses the window is not called fixed, nor advised as an upgrade', () => {
  expect(wordsOn('force-detach-healthy-node', { profile: 'k8s-1.6' })).toContain(
    'Not affected. These steps stop giving it in Kubernetes 1.6, without the 1.25 fix.',
  );
  expect(wordsOn('force-detach-healthy-node', { profile: 'k8s-1.5' })).toContain(
    'Upgrading to Kubernetes 1.25',
  );
});

test('a bug that was fixed twice is given the fix that lies ahead', () => {
  expect(wordsOn('delete-before-detach', { profile: 'k8s-1.4' })).toContain('Upgrading to Kubernetes 1.5 ');
  expect(wordsOn('delete-before-detach', { profile: 'k8s-1.9' })).toContain('Upgrading to Kubernetes 1.18 ');
});
