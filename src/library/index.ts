import { ENTRY_FILES } from '#entry-files';
import { isSameCloud, type VersionChoice } from '../versions/profiles.ts';
import { FIRST_ENTRY } from './first.ts';
import { finderAmong } from './plots.ts';
import { readEntry } from './read-entry.ts';
import type { LibraryEntry } from './types.ts';

// The page tells scenarios apart by identity, so the first entry must be the same object here.
export const LIBRARY: readonly LibraryEntry[] = ENTRY_FILES.map(readEntry)
  .map((entry) => (entry.name === FIRST_ENTRY.name ? FIRST_ENTRY : entry))
  .toSorted((a, b) => a.place - b.place);

export function libraryEntry(name: string): LibraryEntry | undefined {
  return LIBRARY.find((entry) => entry.name === name);
}

export const entryBehind = finderAmong(LIBRARY);

/** The bugs of the cloud that these versions are on. */
export function bugsFor(choice: VersionChoice): LibraryEntry[] {
  return LIBRARY.filter(({ bug, scenario }) => bug && isSameCloud(scenario, choice));
}
