import { ENTRY_FILES } from '#entry-files';
import type { Scenario } from '../scenario/types.ts';
import { readEntry } from './read-entry.ts';
import type { LibraryEntry } from './types.ts';

export const LIBRARY: readonly LibraryEntry[] = ENTRY_FILES.map(readEntry).toSorted(
  (a, b) => a.place - b.place,
);

export function libraryEntry(name: string): LibraryEntry | undefined {
  return LIBRARY.find((entry) => entry.name === name);
}

function plotOf({ nodes, volumes, pods, actions, faults }: Scenario): string {
  return JSON.stringify([nodes, volumes, pods, actions, faults]);
}

const ENTRIES_BY_PLOT = new Map(LIBRARY.map((entry) => [plotOf(entry.scenario), entry]));

/** The title of a scenario that is set as an exercise, which its entry's story and hints would give away. */
export const EXERCISE_TITLE = 'An exercise';

/** Begins the title of a result of the race finder that is not the library's bug, though it may have the same steps. */
export const FOUND_RACE_TITLE = 'Found race: ';

export function isFoundRace({ title }: Scenario): boolean {
  return title?.startsWith(FOUND_RACE_TITLE) ?? false;
}

/**
 * The entry that a scenario was made from, whatever its edits, profile and switches. Links hold no library name.
 * Whether the entry's words are true of the run is for `likeness.ts` to say.
 */
export function entryBehind(scenario: Scenario): LibraryEntry | undefined {
  if (scenario.title === EXERCISE_TITLE || isFoundRace(scenario)) return undefined;
  return ENTRIES_BY_PLOT.get(plotOf(scenario));
}
