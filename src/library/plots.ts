import { dequal } from 'dequal/lite';
import { LISTS } from '../scenario/inventory.ts';
import type { Scenario } from '../scenario/types.ts';
import { cloudOf } from '../versions/profiles.ts';
import { once } from './once.ts';
import type { LibraryEntry, Plot } from './types.ts';

/** The title of a scenario that is set as an exercise, which its entry's story and hints would give away. */
export const EXERCISE_TITLE = 'An exercise';

/** Begins the title of a result of the race finder that is not the library's bug, though it may have the same steps. */
export const FOUND_RACE_TITLE = 'Found race: ';

export function isFoundRace({ title }: Scenario): boolean {
  return title?.startsWith(FOUND_RACE_TITLE) ?? false;
}

export function plotOf(plot: Plot): string {
  return JSON.stringify(LISTS.map((list) => plot[list]));
}

/** The lists of `plot` that differ from those of `other`. */
export function listsUnlike(plot: Partial<Plot>, other: Plot): Partial<Plot> {
  const unlike = LISTS.filter((list) => list in plot && !dequal(plot[list], other[list]));
  return Object.fromEntries(unlike.map((list) => [list, plot[list]]));
}

/** The cloud is part of the key, since an entry's story names it. */
function keyOf(scenario: Scenario): string {
  return cloudOf(scenario).id + plotOf(scenario);
}

/**
 * Finds the entry that a scenario was made from, whatever its edits, releases and switches, and with or without its
 * remedy. Links hold no library name. Whether the entry's words are true of the run is for `likeness.ts` to say.
 */
export function finderAmong(entries: readonly LibraryEntry[]) {
  const byPlot = once(
    () =>
      new Map(
        entries.flatMap((entry) =>
          [{}, entry.bug?.fix?.plot].map((lists) => [keyOf({ ...entry.scenario, ...lists }), entry]),
        ),
      ),
  );
  return (scenario: Scenario): LibraryEntry | undefined =>
    scenario.title === EXERCISE_TITLE || isFoundRace(scenario) ? undefined : byPlot().get(keyOf(scenario));
}
