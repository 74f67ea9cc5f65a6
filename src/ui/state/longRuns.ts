import { dequal } from 'dequal/lite';
import { create } from 'zustand';
import { analyseScenario, analysing } from '../../judge/analyse.ts';
import type { Analysis } from '../../judge/types.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { Scenario } from '../../scenario/types.ts';
import { inSlices } from '../kit/inSlices.ts';

/** From this size on, even time 0 takes long enough to be felt. */
const MANY_VOLUMES = 60;
const MANY_EVENTS = 50_000;
/** About 10,000 events. */
const STEPS_AT_ONCE = 250;

interface Progress {
  /** Of the way to the scenario's last action. Undefined beyond it, where the end is not known. */
  readonly share: number | undefined;
  readonly cancel: () => void;
}

/** Opens a scenario with `open`: at once if its run is short, and else when that has been worked out. */
export function whenWorkedOut(scenario: Scenario, open: () => void): void {
  const ready = workOut(scenario);
  if (ready === true) open();
  else void ready.then((isWanted) => isWanted && open());
}

/** Set while a long run is being worked out: before it is opened or returned to, or after the drag that made it. */
export const useLongRun = create<{ readonly progress: Progress | null }>()(() => ({ progress: null }));

let workedOut: Analysis | undefined;

function isLarge(scenario: Scenario): boolean {
  return allVolumes(scenario).length >= MANY_VOLUMES;
}

export function isLong({ scenario, events }: Analysis): boolean {
  return isLarge(scenario) || events.length > MANY_EVENTS;
}

/** The scenario that was last worked out, if this one equals it. Opening that costs nothing more. */
export function asWorkedOut(scenario: Scenario): Scenario {
  return workedOut && dequal(workedOut.scenario, scenario) ? workedOut.scenario : scenario;
}

export function analysisOf(scenario: Scenario): Analysis {
  const known = workedOut;
  workedOut = undefined;
  return known?.scenario === scenario ? known : analyseScenario(scenario);
}

/**
 * Works a run out before it is opened. A short one is done at once. For a long one this gives a promise, of false if the
 * user has cancelled it or opened another, and the page stays alive meanwhile.
 */
export function workOut(scenario: Scenario): true | Promise<boolean> {
  useLongRun.getState().progress?.cancel();
  const work = analysing(scenario);
  for (let left = isLarge(scenario) ? 0 : STEPS_AT_ONCE; left > 0; left--) {
    const step = work.next();
    if (!step.done) continue;
    workedOut = step.value;
    return true;
  }
  const lastMs = Math.max(1, ...scenario.actions.map(({ atMs }) => atMs));
  return new Promise((resolve) => {
    function end(analysis?: Analysis): void {
      sliced.cancel();
      workedOut = analysis;
      useLongRun.setState({ progress: null });
      resolve(analysis !== undefined);
    }
    const cancel = () => end();
    function show(reachedMs: number): void {
      const share = reachedMs > lastMs ? undefined : Math.round((100 * reachedMs) / lastMs) / 100;
      const { progress } = useLongRun.getState();
      if (!progress || progress.share !== share) useLongRun.setState({ progress: { share, cancel } });
    }
    const sliced = inSlices(work, end, show);
    show(0);
  });
}
