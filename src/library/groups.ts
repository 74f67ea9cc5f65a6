import type { Scenario } from '../scenario/types.ts';
import type { ProfileName } from '../versions/presets.ts';
import {
  libraryProfilesFor,
  type VersionChoice,
  profileOf,
  profileHas,
  usesCsi,
} from '../versions/profiles.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
import { liesOutside } from './fix.ts';
import type { Fix, LibraryEntry } from './types.ts';

export const GROUP_NAMES = ['founding', 'today', 'history'] as const;
export type GroupName = (typeof GROUP_NAMES)[number];

export const GROUPS: Readonly<Record<GroupName, { readonly title: string; readonly about: string }>> = {
  founding: { title: 'Founding bugs', about: 'The five reports that Volrace was made to explain.' },
  today: {
    title: 'Today',
    about: 'What still goes wrong on the newest releases, and what goes right on them.',
  },
  history: {
    title: 'History',
    about: 'Fixed since, or in code that is gone. The same steps may still do other harm.',
  },
};

export function todaysProfilesFor(choice: VersionChoice): ProfileName[] {
  return libraryProfilesFor(choice).filter((name) => !profileOf({ profile: name }).historical);
}

/** On today's releases for the scenario's cloud. */
function isReleased(switches: Fix['switches'], scenario: Scenario): boolean {
  const names = SWITCH_NAMES.filter((name) => name in switches);
  return todaysProfilesFor(scenario).every((profile) =>
    names.every((name) => profileHas({ profile }, name) === switches[name]),
  );
}

export function groupOf({ founding, scenario, bug }: LibraryEntry): GroupName {
  if (founding) return 'founding';
  if (!bug) return 'today';
  const { fix, changedBy } = bug;
  const isGone =
    !usesCsi(scenario) ||
    (fix !== undefined && !liesOutside(fix) && isReleased(fix.switches, scenario)) ||
    (changedBy !== undefined && isReleased({ [changedBy]: true }, scenario));
  return isGone ? 'history' : 'today';
}
