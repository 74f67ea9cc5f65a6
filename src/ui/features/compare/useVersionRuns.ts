import { useEffect, useState } from 'react';
import type { versionRun, VersionRun } from '../../../explain/compare/version-run.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { LIBRARY_PROFILES, type ProfileName } from '../../../versions/presets.ts';
import { startWorker } from '../../kit/worker.ts';
import { useWorkbench } from '../../state/store.ts';
import VersionsWorker from './versions.worker.ts?worker&inline';

export interface VersionRuns {
  /** The latest run on each profile. It stays, to keep the list still, until the next has arrived. */
  readonly runs: ReadonlyMap<ProfileName, VersionRun>;
  /** The profiles that have not yet been run with the scenario as it is now. */
  readonly pending: readonly ProfileName[];
  readonly failed: boolean;
}

function sameButForProfile(a: Scenario, b: Scenario): boolean {
  const keyOf = (scenario: Scenario) => JSON.stringify({ ...scenario, profile: null });
  return a === b || keyOf(a) === keyOf(b);
}

/** Runs the scenario on every profile in a worker. It asks for one at a time, so an edit wastes one run at most. */
export function useVersionRuns(): VersionRuns {
  const [state, setState] = useState<VersionRuns>({
    runs: new Map(),
    pending: LIBRARY_PROFILES,
    failed: false,
  });

  useEffect(() => {
    const worker = startWorker<typeof versionRun>(VersionsWorker);
    let { scenario } = useWorkbench.getState();
    let pending: readonly ProfileName[] = LIBRARY_PROFILES;
    let running: Scenario | null = null;

    const askNext = () => {
      const [profile] = pending;
      if (running || profile === undefined || useWorkbench.getState().drag) return;
      running = scenario;
      worker
        .ask((run) => run({ ...scenario, profile }))
        .then(receive, () => setState((now) => ({ ...now, failed: true })));
    };
    const receive = (run: VersionRun) => {
      if (running === scenario) {
        pending = pending.slice(1);
        setState((now) => ({ ...now, pending, runs: new Map(now.runs).set(run.profile, run) }));
      }
      running = null;
      askNext();
    };

    const unsubscribe = useWorkbench.subscribe((now, before) => {
      if (now.scenario !== before.scenario && !sameButForProfile(now.scenario, scenario)) {
        ({ scenario } = now);
        pending = LIBRARY_PROFILES;
        setState((shown) => (shown.pending === pending ? shown : { ...shown, pending }));
      }
      askNext();
    });
    askNext();
    return () => {
      unsubscribe();
      worker.stop();
    };
  }, []);

  return state;
}
