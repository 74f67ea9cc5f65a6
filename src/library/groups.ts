import { LIBRARY_PROFILES } from '../versions/presets.ts';
import { profileOf, profileHas, usesCsi } from '../versions/profiles.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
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

export const TODAYS_PROFILES = LIBRARY_PROFILES.filter((name) => !profileOf({ profile: name }).historical);

/** A fix that is made of edits lies outside Kubernetes, so no release brings it. */
function isReleased({ switches, edits }: Fix): boolean {
  const names = SWITCH_NAMES.filter((name) => name in switches);
  return (
    edits.length === 0 &&
    TODAYS_PROFILES.every((profile) =>
      names.every((name) => profileHas({ profile }, name) === switches[name]),
    )
  );
}

export function groupOf({ founding, scenario, bug }: LibraryEntry): GroupName {
  if (founding) return 'founding';
  if (!bug) return 'today';
  const isGone = !usesCsi(scenario) || (bug.fix !== undefined && isReleased(bug.fix));
  return isGone ? 'history' : 'today';
}
