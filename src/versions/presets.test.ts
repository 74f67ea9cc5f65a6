import { describe, expect, test } from 'vitest';
import { behaviorOf } from './behavior.ts';
import { RELEASES } from './catalog.ts';
import { describeVersions } from './describe.ts';
import { laterPresets, presetsOf, releasesFor } from './lines.ts';
import type { ProfileName } from './presets.ts';
import { objectionTo, profileHas, profileOf, type VersionChoice } from './profiles.ts';
import type { Release } from './releases.ts';
import { SWITCHES, switchesOn } from './switches.ts';

function clusterOn({ program, version }: Release): VersionChoice {
  return program === 'kubernetes'
    ? { profile: `k8s-${version}` as ProfileName }
    : { profile: 'csi-2021', versions: { [program]: version } };
}

test.each(switchesOn('aws'))('%s turns on at exactly its release, and stays on', (name) => {
  const { since, with: other } = SWITCHES[name];
  const program = since?.program ?? 'kubernetes';
  const releases = RELEASES[program];
  const needed = other && { versions: { [other.program]: other.version } };
  const having = releases.filter(
    (version) => behaviorOf({ ...clusterOn({ program, version }), ...needed }, {}).on[name],
  );
  if (since) expect(releases).toContain(since.version);
  // The kubelet began to blank the path in 1.10, so the releases before that keep it too.
  const early = name === 'keep-device-path' ? releases.slice(0, releases.indexOf('1.10')) : [];
  expect(having).toEqual([...early, ...(since ? releases.slice(releases.indexOf(since.version)) : [])]);
});

test.each<[VersionChoice, graceS: number, timeoutS: number, leaseS: number]>([
  [{ profile: 'k8s-1.31' }, 40, 60, 15],
  [{ profile: 'k8s-1.32' }, 50, 60, 15],
  [{ profile: 'eks-1.31', versions: { driver: '1.24' } }, 40, 15, 15],
  [{ profile: 'eks-1.31', versions: { driver: '1.25' } }, 40, 60, 15],
  [{ profile: 'eks-1.31', versions: { driver: '1.45' } }, 40, 60, 15],
  [{ profile: 'eks-1.31', versions: { driver: '1.46' } }, 40, 360, 15],
  [{ profile: 'openshift-4.8' }, 40, 15, 15],
  [{ profile: 'openshift-4.9' }, 40, 15, 137],
  [{ profile: 'openshift-4.13' }, 40, 15, 137],
  [{ profile: 'openshift-4.14' }, 40, 60, 137],
  [{ profile: 'openshift-4.22' }, 50, 60, 137],
])('%j has a grace period of %i s, a timeout of %i s and a lease of %i s', (choice, ...seconds) => {
  const { defaultMs, csi } = behaviorOf(choice, {});
  expect([defaultMs.nodeGracePeriod, defaultMs.attacherTimeout, csi?.leaseMs]).toEqual(
    seconds.map((each) => each * 1000),
  );
});

describe('a chosen driver', () => {
  test('brings the sidecars of its chart, except on OpenShift', () => {
    const versions = { driver: '1.61' };
    expect(profileOf({ profile: 'eks-1.31', versions }).versions.attacher).toBe('4.12');
    expect(profileOf({ profile: 'openshift-4.16', versions }).versions.attacher).toBe('4.5');
  });

  test('moves an in-tree cluster to CSI', () => {
    expect(profileHas({ profile: 'k8s-1.21' }, 'csi-migration-aws')).toBe(false);
    expect(profileHas({ profile: 'k8s-1.21', versions: { driver: '1.4' } }, 'csi-migration-aws')).toBe(true);
  });

  test('stays through an upgrade of EKS, and not of OpenShift', () => {
    const versions = { driver: '1.20' };
    expect(laterPresets({ profile: 'eks-1.31', versions })[0]?.choice).toEqual({
      profile: 'eks-1.32',
      versions,
    });
    expect(laterPresets({ profile: 'openshift-4.16', versions })[0]?.choice).toEqual({
      profile: 'openshift-4.17',
    });
  });
});

test.each<[VersionChoice, string]>([
  [{ profile: 'eks-1.31' }, 'Kubernetes 1.31, driver 1.35 (assumed)'],
  [{ profile: 'eks-1.31', versions: { driver: '1.35' } }, 'Kubernetes 1.31, driver 1.35'],
  [{ profile: 'eks-1.31', versions: { kubernetes: '1.32' } }, 'Kubernetes 1.32, driver 1.35 (assumed)'],
  [{ profile: 'openshift-4.16' }, 'Kubernetes 1.29, driver 1.26'],
  [{ profile: 'openshift-4.22' }, 'Kubernetes 1.35, driver 1.48, attacher 4.10 (assumed)'],
  [{ profile: 'k8s-1.13' }, 'Kubernetes 1.13, in-tree'],
])('%j is described as %s', (choice, words) => {
  expect(describeVersions(choice)).toBe(words);
});

test('a product’s presets are in the order of their releases', () => {
  const versions = presetsOf('openshift').map(({ version }) => version);
  expect(versions.slice(0, 6)).toEqual(['3.3', '3.4', '3.5', '3.9', '4.1', '4.6']);
  expect(versions.slice(8, 11)).toEqual(['4.9', '4.10', '4.11']);
});

test('the releases that a cluster can move through leave out those that cannot run on it', () => {
  expect(releasesFor({ profile: 'eks-1.31' }, 'driver')[0]?.name).toBe('driver 0.9');
  expect(objectionTo({ profile: 'eks-1.31', versions: { driver: '0.8' } })).toContain('1.22 removed');
  expect(releasesFor({ profile: 'k8s-1.13' }, 'driver')).toEqual([]);
});
