import type { Scenario } from '../scenario/types.ts';
import autoscalerRemovesNode from './entries/autoscaler-removes-node.json' with { type: 'json' };
import cleanDelete from './entries/clean-delete.json' with { type: 'json' };
import deleteBeforeDetach from './entries/delete-before-detach.json' with { type: 'json' };
import deletedBeforeDetachConfirmed from './entries/deleted-before-detach-confirmed.json' with { type: 'json' };
import deletedWhileControllerDown from './entries/deleted-while-controller-down.json' with { type: 'json' };
import detachErrorSameNode from './entries/detach-error-same-node.json' with { type: 'json' };
import emptyDevicePath from './entries/empty-device-path.json' with { type: 'json' };
import failedDetachCompletes from './entries/failed-detach-completes.json' with { type: 'json' };
import firstAttach from './entries/first-attach.json' with { type: 'json' };
import forceDetachHealthyNode from './entries/force-detach-healthy-node.json' with { type: 'json' };
import kubeletMaintenance from './entries/kubelet-maintenance.json' with { type: 'json' };
import kubeletStopped from './entries/kubelet-stopped.json' with { type: 'json' };
import multiAttachWait from './entries/multi-attach-wait.json' with { type: 'json' };
import oldDeviceName from './entries/old-device-name.json' with { type: 'json' };
import podMoves from './entries/pod-moves.json' with { type: 'json' };
import restartBeforeUnstage from './entries/restart-before-unstage.json' with { type: 'json' };
import retriesThrottleAccount from './entries/retries-throttle-account.json' with { type: 'json' };
import reusedDeviceName from './entries/reused-device-name.json' with { type: 'json' };
import skippedAttach from './entries/skipped-attach.json' with { type: 'json' };
import slowDetachOpensGuard from './entries/slow-detach-opens-guard.json' with { type: 'json' };
import staleDevicePath from './entries/stale-device-path.json' with { type: 'json' };
import staleNvmeLink from './entries/stale-nvme-link.json' with { type: 'json' };
import stoppedInstance from './entries/stopped-instance.json' with { type: 'json' };
import syncEatsQuota from './entries/sync-eats-quota.json' with { type: 'json' };
import throttledDetach from './entries/throttled-detach.json' with { type: 'json' };
import throttledUnpublish from './entries/throttled-unpublish.json' with { type: 'json' };
import tooManyVolumes from './entries/too-many-volumes.json' with { type: 'json' };
import volumeInUse from './entries/volume-in-use.json' with { type: 'json' };
import { readEntry } from './read-entry.ts';
import type { LibraryEntry } from './types.ts';

export const LIBRARY: readonly LibraryEntry[] = [
  staleDevicePath,
  volumeInUse,
  deleteBeforeDetach,
  throttledDetach,
  kubeletStopped,
  retriesThrottleAccount,
  failedDetachCompletes,
  oldDeviceName,
  reusedDeviceName,
  kubeletMaintenance,
  deletedWhileControllerDown,
  syncEatsQuota,
  stoppedInstance,
  emptyDevicePath,
  skippedAttach,
  detachErrorSameNode,
  forceDetachHealthyNode,
  autoscalerRemovesNode,
  tooManyVolumes,
  deletedBeforeDetachConfirmed,
  throttledUnpublish,
  slowDetachOpensGuard,
  staleNvmeLink,
  restartBeforeUnstage,
  firstAttach,
  podMoves,
  cleanDelete,
  multiAttachWait,
].map(readEntry);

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
