import type { Scenario } from '../scenario/types.ts';
import type { LibraryEntry } from './types.ts';

/** The title of a scenario that is set as an exercise, which its entry's story and hints would give away. */
export const EXERCISE_TITLE = 'An exercise';

/** Begins the title of a result of the race finder that is not the library's bug, though it may have the same steps. */
export const FOUND_RACE_TITLE = 'Found race: ';

export function isFoundRace({ title }: Scenario): boolean {
  return title?.startsWith(FOUND_RACE_TITLE) ?? false;
}

function plotOf({ nodes, volumes, pods, actions, faults }: Scenario): string {
  return JSON.stringify([nodes, volumes, pods, actions, faults]);
}

/**
 * Finds the entry that a scenario was made from, whatever its edits, profile and switches. Links hold no library name.
 * Whether the entry's words are true of the run is for `likeness.ts` to say.
 */
export function finderAmong(entries: readonly LibraryEntry[]) {
  const byPlot = new Map(entries.map((entry) => [plotOf(entry.scenario), entry]));
  return (scenario: Scenario): LibraryEntry | undefined =>
    scenario.title === EXERCISE_TITLE || isFoundRace(scenario) ? undefined : byPlot.get(plotOf(scenario));
}
