import { expect, test } from 'vitest';
import { PROFILE_NAMES, profileHas } from './profiles.ts';
import { SWITCH_NAMES } from './switches.ts';

// A profile's name never changes meaning, so any change to this table is a break or a correction.
test('what each profile turns on', async () => {
  const rows = SWITCH_NAMES.map(
    (name) => `${PROFILE_NAMES.map((profile) => (profileHas(profile, name) ? 'Y' : '-')).join(' ')}  ${name}`,
  );
  await expect([PROFILE_NAMES.join(' '), ...rows, ''].join('\n')).toMatchFileSnapshot(
    'profiles.switches.txt',
  );
});
