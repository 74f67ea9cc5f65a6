import { create } from 'zustand';
import type { ClusterOptions, ClusterStart } from '../../../import/cluster/index.ts';
import { useWorkbench } from '../../state/store.ts';
import type { LogSource } from './import.worker.ts';
import { shownWorker, useImport } from './importStore.ts';

interface ClusterState {
  readonly shown: {
    readonly sources: readonly LogSource[];
    readonly keepNames: boolean;
    readonly start: ClusterStart;
  } | null;
  readonly isBusy: boolean;
  readonly failure: string | null;
}

const NO_CLUSTER: ClusterState = { shown: null, isBusy: false, failure: null };

export const useCluster = create<ClusterState>()(() => NO_CLUSTER);
const { getState: get, setState: set } = useCluster;
let latestRequest = 0;

// The scenario holds real names, so it is dropped when the logs change.
useImport.subscribe(({ sources }, before) => {
  if (sources === before.sources) return;
  latestRequest++;
  set(NO_CLUSTER);
});

/** Null if it failed, or a later request has taken its place. */
async function request(options: ClusterOptions): Promise<ClusterStart | null> {
  const own = ++latestRequest;
  set({ isBusy: true, failure: null });
  let [start, failure]: [ClusterStart | null, string | null] = [null, null];
  try {
    start = (await shownWorker()?.ask((api) => api.startFromCluster(options))) ?? null;
    if (!start) failure = 'No part of this cluster fits in a scenario.';
  } catch (error) {
    failure = `Volrace could not make a scenario of this cluster. ${String(error)}`;
  }
  if (own !== latestRequest) return null;
  set({ isBusy: false, failure });
  return start;
}

export async function loadCluster(sources: readonly LogSource[], keepNames: boolean): Promise<void> {
  const { shown, isBusy } = get();
  if (!isBusy && shown?.sources === sources && shown.keepNames === keepNames) return;
  const start = await request({ keepNames });
  if (start) set({ shown: { sources, keepNames, start } });
}

function noticeOf({ differences, drained, realNames, isLive, remarks }: ClusterStart) {
  const [difference] = differences;
  if (difference !== undefined)
    return { tone: 'warning', text: `This run is not in the state of your cluster. ${difference}` } as const;
  const alias = realNames.find(({ kind, real }) => kind === 'node' && real === drained)?.model;
  if (drained !== null) {
    const text = `Press Play to see ${drained} drained.${alias ? ` It is called ${alias} here.` : ''}`;
    return { tone: 'info', text } as const;
  }
  if (remarks.history.length > 0)
    return {
      tone: 'warning',
      text: 'At the playhead this run is in the state of your cluster. What comes before is assumed, and what follows rests on that.',
    } as const;
  return {
    tone: 'info',
    text: `This is your cluster${isLive ? '' : ', with every pod running'}.`,
  } as const;
}

/** Opens the run in the Cluster view, at the moment that stands for the input's. */
export async function openCluster(onDone: () => void, drain?: string): Promise<void> {
  const { shown, isBusy } = get();
  if (!shown || isBusy) return;
  const start = drain === undefined ? shown.start : await request({ keepNames: shown.keepNames, drain });
  if (!start) return;
  const { open, notify } = useWorkbench.getState();
  open({ scenario: start.scenario, playheadMs: start.nowMs });
  // A lesson may have refused it, and has then said so.
  if (useWorkbench.getState().scenario === start.scenario) {
    useWorkbench.setState({ view: 'cluster' });
    notify(noticeOf(start));
  }
  onDone();
}
