import { expect, test } from 'vitest';
import { LIBRARY_PROFILES } from './presets.ts';
import { profileHas } from './profiles.ts';
import { SWITCH_NAMES } from './switches.ts';

// A profile's name never changes meaning, so any change to this table is a break or a correction.
test('what each profile turns on', async () => {
  const rows = SWITCH_NAMES.map(
    (name) =>
      `${LIBRARY_PROFILES.map((profile) => (profileHas({ profile }, name) ? 'Y' : '-')).join(' ')}  ${name}`,
  );
  await expect([LIBRARY_PROFILES.join(' '), ...rows, ''].join('\n')).toMatchFileSnapshot(
    'profiles.switches.txt',
  );
});

test('OpenShift’s operator sets no preStop hook on another Kubernetes either', () => {
  const hasHook = (profile) =>
    profileHas({ profile, versions: { kubernetes: '1.33' } }, 'prestop-waits-for-va');
  expect([hasHook('openshift-4.16'), hasHook('eks-1.31')]).toEqual([false, true]);
});
