import { rememberPer } from '../../engine/remember.ts';
import type { LibraryEntry } from '../../library/types.ts';
import type { VersionChoice } from '../../versions/profiles.ts';
import { standingOn, type Standing } from './standing.ts';
import { troubleOf } from './trouble.ts';

/** Kept for each entry, and with it the runs that were made for it. */
export const troubleOfEntry = rememberPer(({ scenario, bug }: LibraryEntry) => troubleOf(scenario, bug));

/** What both `volrace affected` and the library's cards say. */
export function standingOfEntry(entry: LibraryEntry, choice: VersionChoice): Standing {
  return standingOn(troubleOfEntry(entry), choice, entry.bug?.fix);
}
