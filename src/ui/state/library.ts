import { FIRST_ENTRY } from '../../library/first.ts';
import { finderAmong } from '../../library/plots.ts';
import type { LibraryEntry } from '../../library/types.ts';
import type { Scenario } from '../../scenario/types.ts';
import { loadComponents } from '../kit/loadComponents.ts';
import { watched } from '../kit/slowFetches.ts';
import { useWorkbench } from './store.ts';

// The first screen needs one entry. The others are fetched as soon as anything else could be opened.

let find = finderAmong([FIRST_ENTRY]);

/** The entry that a scenario was made from, among those that have been fetched. */
export function knownEntryBehind(scenario: Scenario): LibraryEntry | undefined {
  return find(scenario);
}

/** Gives no entries if they cannot be fetched. Runs then go without their stories. */
export async function loadLibrary(): Promise<readonly LibraryEntry[]> {
  const library = await watched(import('../../library/index.ts')).catch(() => undefined);
  if (!library) return [];
  const { scenario, staging, stage } = useWorkbench.getState();
  const known = find(scenario);
  find = library.entryBehind;
  // What is said of a run is kept with its analysis, so a new one is needed.
  if (find(scenario) !== known) stage(staging);
  return library.LIBRARY;
}

/** Fetches the other entries and the model's later components. Rejects if the components cannot be had. */
export async function loadRest(): Promise<void> {
  await Promise.all([loadComponents(), loadLibrary()]);
}
