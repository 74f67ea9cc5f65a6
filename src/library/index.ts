import { readEntry } from './read-entry.ts';
import type { Scenario } from '../scenario/types.ts';
import cleanDelete from './entries/clean-delete.json' with { type: 'json' };
import deleteBeforeDetach from './entries/delete-before-detach.json' with { type: 'json' };
import firstAttach from './entries/first-attach.json' with { type: 'json' };
import kubeletStopped from './entries/kubelet-stopped.json' with { type: 'json' };
import podMoves from './entries/pod-moves.json' with { type: 'json' };
import staleDevicePath from './entries/stale-device-path.json' with { type: 'json' };
import throttledDetach from './entries/throttled-detach.json' with { type: 'json' };
import volumeInUse from './entries/volume-in-use.json' with { type: 'json' };
import type { LibraryEntry } from './types.ts';

export const LIBRARY: readonly LibraryEntry[] = [
  staleDevicePath,
  volumeInUse,
  deleteBeforeDetach,
  throttledDetach,
  kubeletStopped,
  firstAttach,
  podMoves,
  cleanDelete,
].map(readEntry);

export function libraryEntry(name: string): LibraryEntry | undefined {
  return LIBRARY.find((entry) => entry.name === name);
}

function plotOf({ nodes, volumes, pods, actions, faults }: Scenario): string {
  return JSON.stringify([nodes, volumes, pods, actions, faults]);
}

const ENTRIES_BY_PLOT = new Map(LIBRARY.map((entry) => [plotOf(entry.scenario), entry]));

/** The entry that a scenario was made from, whatever its edits, profile and switches. Links hold no library name. */
export function entryBehind(scenario: Scenario): LibraryEntry | undefined {
  return ENTRIES_BY_PLOT.get(plotOf(scenario));
}
