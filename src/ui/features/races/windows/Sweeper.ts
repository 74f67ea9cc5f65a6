import { dequal } from 'dequal/lite';
import type { Scenario } from '../../../../scenario/types.ts';
import type { Sweep } from '../../../../search/landings.ts';
import { sweepWindows, type RaceWindows } from '../../../../search/windows.ts';
import { warming } from './warming.ts';

/** Which work may go on. A moving drag has first claim on the processor. */
export type AllowedWork = 'all' | 'first-windows' | 'none';

interface Progress {
  readonly sweep: Sweep;
  readonly steps: ReturnType<typeof sweepWindows>;
  result: RaceWindows | null;
  report?: (result: RaceWindows) => void;
}

function begin(sweep: Sweep): Progress {
  return { sweep, steps: sweepWindows(sweep), result: null };
}

function advance(progress: Progress | undefined): boolean {
  if (!progress || progress.result?.done) return false;
  const { value } = progress.steps.next();
  if (value) {
    progress.result = value;
    progress.report?.(value);
  }
  return true;
}

/** Holds the sweep that is on screen and the one that is likely to be asked for next. */
export class Sweeper {
  #asked: Progress | undefined;
  #expected: Progress | undefined;
  #warming: ReturnType<typeof warming> | undefined;

  /** Replaces the sweep under way. `report` is called each time its windows change. */
  ask(sweep: Sweep | null, report: (result: RaceWindows) => void): void {
    const ready = dequal(sweep, this.#expected?.sweep) ? this.#expected : undefined;
    if (ready) this.#expected = undefined;
    this.#asked = sweep ? { ...(ready ?? begin(sweep)), report } : undefined;
    if (ready?.result) report(ready.result);
  }

  /** Takes a sweep as far as its first windows, and keeps them in case it is asked for. */
  expect(sweep: Sweep): void {
    const isKnown = [this.#asked, this.#expected].some((known) => dequal(known?.sweep, sweep));
    if (!isKnown) this.#expected = begin(sweep);
  }

  /** Prepares for any sweep of this scenario, while there is nothing else to do. */
  warm(scenario: Scenario): void {
    this.#warming = warming(scenario);
  }

  /** Makes the most urgent run that `allowed` allows. False if there is none. */
  step(allowed: AllowedWork): boolean {
    if (allowed === 'none') return false;
    if (advance([this.#asked, this.#expected].find((each) => each?.result === null))) return true;
    return allowed === 'all' && (advance(this.#asked) || this.#warming?.next().done === false);
  }
}
