import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { analyseScenario } from '../../src/judge/analyse.ts';
import { tellingEvents } from '../../src/judge/lanes/telling.ts';
import { LIBRARY } from '../../src/library/index.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { inBrowser, LOADED_MS, nextReport, type Opener } from './browser.ts';
import { percentile, type Row } from './measure.ts';

const FRAME_MS = 1000 / 60;
const THREE_ZONES = 'src/judge/cases/three-zones.yaml';

interface Step {
  readonly paintedMs: number;
  /** The same without the wait for the browser to begin a frame, which is up to a whole frame however quick the page. */
  readonly workMs: number;
  /** From each frame of the animation to the next. */
  readonly framesMs: readonly number[];
}

/** Runs in the page. The app listens between these two listeners, and React has drawn by the second. */
function watch(): void {
  let pressedMs = 0;
  const onHandled = async () => {
    const handledMs = performance.now();
    let beganMs = await window.afterPaint();
    const paintedMs = performance.now() - pressedMs;
    const step = { paintedMs, workMs: paintedMs - (beganMs - handledMs), framesMs: [] as number[] };
    while (document.querySelector('.cluster[aria-busy="true"]')) {
      const nextMs = await window.afterPaint();
      step.framesMs.push(nextMs - beganMs);
      beganMs = nextMs;
    }
    console.debug(JSON.stringify(step));
  };
  addEventListener('keydown', () => (pressedMs = performance.now()), true);
  addEventListener('keydown', () => void onHandled());
}

/** Presses Step through the whole run, each time once the picture has arrived. */
async function stepThrough(open: Opener, scenario: Scenario, isAnimated: boolean): Promise<Step[]> {
  const analysis = analyseScenario(scenario);
  const count = analysis.events.filter(tellingEvents(analysis)).length;
  const page = await open(scenario, 'cluster');
  await page.emulateMedia({ reducedMotion: isAnimated ? 'no-preference' : 'reduce' });
  await page.waitForTimeout(LOADED_MS);
  await page.evaluate(watch);
  const steps: Step[] = [];
  while (steps.length < count) {
    const report = nextReport(page);
    await page.keyboard.press('ArrowRight');
    steps.push(JSON.parse(await report) as Step);
  }
  // A press that did nothing would be quick to paint.
  await page.getByText(`Step ${count} of ${count}`).waitFor();
  await page.close();
  return steps;
}

function describe(timesMs: readonly number[]): string {
  return `p95 ${percentile(timesMs, 0.95).toFixed(1)} ms, median ${percentile(timesMs, 0.5).toFixed(1)} ms`;
}

function stepRow(name: string, steps: readonly Step[]): Row {
  const [painted, work] = [steps.map(({ paintedMs }) => paintedMs), steps.map(({ workMs }) => workMs)];
  return {
    measure: `Step key to painted frame, ${name}`,
    value: `${describe(painted)} over ${steps.length} steps (work alone: ${describe(work)})`,
    target: `p95 ${FRAME_MS.toFixed(1)} ms`,
  };
}

function animationRow(name: string, steps: readonly Step[]): Row {
  const framesMs = steps.flatMap((step) => step.framesMs);
  const late = framesMs.filter((ms) => ms > 1.5 * FRAME_MS).length;
  return {
    measure: `Frame to frame while a step is animated, ${name}`,
    value: `${describe(framesMs)}, ${late} of ${framesMs.length} late`,
    target: `${FRAME_MS.toFixed(1)} ms`,
  };
}

export function benchPicture(): Promise<Row[]> {
  const subjects = {
    'founding bugs': LIBRARY.filter(({ founding }) => founding).map(({ scenario }) => scenario),
    '3 zones, 6 nodes and 12 volumes': [readScenario(parse(readFileSync(THREE_ZONES, 'utf8')))],
  };
  return inBrowser(async (open) => {
    const rows: Row[] = [];
    for (const [name, scenarios] of Object.entries(subjects)) {
      const [animated, cut]: [Step[], Step[]] = [[], []];
      for (const scenario of scenarios) {
        animated.push(...(await stepThrough(open, scenario, true)));
        cut.push(...(await stepThrough(open, scenario, false)));
      }
      rows.push(
        stepRow(name, animated),
        stepRow(`${name}, reduced motion`, cut),
        animationRow(name, animated),
      );
    }
    return rows;
  });
}
