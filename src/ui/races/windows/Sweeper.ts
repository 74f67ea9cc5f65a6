import { dequal } from 'dequal/lite';
import type { Sweep } from '../../../search/landings.ts';
import { sweepWindows, type RaceWindows } from '../../../search/windows.ts';

interface Progress {
  readonly sweep: Sweep;
  readonly steps: ReturnType<typeof sweepWindows>;
  result: RaceWindows | null;
}

function begin(sweep: Sweep): Progress {
  return { sweep, steps: sweepWindows(sweep), result: null };
}

/** Shares one thread between the sweep that is on screen and the one that is likely to be asked for next. */
export class Sweeper {
  /** While quiet, a sweep rests once it has something to show. */
  isQuiet = false;
  #asked: (Progress & { readonly report: (result: RaceWindows) => void }) | undefined;
  #expected: Progress | undefined;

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

  /** Makes one run of the most urgent sweep. False if none needs one. */
  step(): boolean {
    const asked = this.#asked;
    const next =
      [asked, this.#expected].find((each) => each?.result === null) ??
      (this.isQuiet || asked?.result?.done ? undefined : asked);
    if (!next) return false;
    const { value } = next.steps.next();
    if (value) {
      next.result = value;
      if (next === asked) asked.report(value);
    }
    return true;
  }
}
