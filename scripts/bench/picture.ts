import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { analyseScenario } from '../../src/judge/analyse.ts';
import { stepsOf } from '../../src/judge/lanes/telling.ts';
import { LIBRARY } from '../../src/library/index.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { inBrowser, LOADED_MS, nextReport, type Opener } from './browser.ts';
import { describeTimes, type Row } from './measure.ts';

const FRAME_MS = 1000 / 60;
const THREE_ZONES = 'src/judge/cases/three-zones.yaml';

interface Step {
  readonly paintedMs: number;
  /** From each frame of the animation to the next. */
  readonly framesMs: readonly number[];
}

/** Of Chromium's trace, in microseconds. */
interface TraceEvent {
  readonly name: string;
  readonly ts: number;
  readonly dur?: number;
  readonly args?: { readonly data?: { readonly type?: string } };
}

/** Runs in the page. The app listens first, and React has drawn by then. */
function watch(): void {
  const onHandled = async () => {
    let beganMs = await window.afterPaint();
    const framesMs: number[] = [];
    while (document.querySelector('.cluster[aria-busy="true"]')) {
      const nextMs = await window.afterPaint();
      framesMs.push(nextMs - beganMs);
      beganMs = nextMs;
    }
    console.debug(JSON.stringify(framesMs));
  };
  addEventListener('keydown', () => void onHandled());
}

/**
 * From each key to the end of the next frame's work on the main thread. The page cannot time that itself: after a key,
 * Chromium often draws a second frame before it runs any task.
 */
function paintTimesMs(trace: Buffer): number[] {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const events = traceEvents.toSorted((a, b) => a.ts - b.ts);
  return events
    .filter(({ name, args }) => name === 'EventDispatch' && args?.data?.type === 'keydown')
    .map((key) => {
      const last = events.find(({ name, ts }) => name === 'Layerize' && ts > key.ts);
      if (!last) throw new Error('A step painted nothing');
      return (last.ts + (last.dur ?? 0) - key.ts) / 1000;
    });
}

/** Presses Step through the whole run, each time once the picture has arrived. */
async function stepThrough(open: Opener, scenario: Scenario, isAnimated: boolean): Promise<Step[]> {
  const analysis = analyseScenario(scenario);
  const count = stepsOf(analysis).length;
  const page = await open(scenario, 'cluster');
  await page.emulateMedia({ reducedMotion: isAnimated ? 'no-preference' : 'reduce' });
  await page.waitForTimeout(LOADED_MS);
  await page.evaluate(watch);
  const browser = page.context().browser();
  if (!browser) throw new Error('The page has no browser to trace');
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const animations: number[][] = [];
  while (animations.length < count) {
    const report = nextReport(page);
    await page.keyboard.press('ArrowRight');
    animations.push(JSON.parse(await report) as number[]);
  }
  const timesMs = paintTimesMs(await browser.stopTracing());
  // A press that did nothing would be quick to paint.
  await page.getByText(`Step ${count} of ${count}`).waitFor();
  await page.close();
  return timesMs.map((paintedMs, index) => ({ paintedMs, framesMs: animations[index] ?? [] }));
}

function stepRow(name: string, steps: readonly Step[]): Row {
  const timesMs = steps.map(({ paintedMs }) => paintedMs);
  const quick = timesMs.filter((ms) => ms <= FRAME_MS).length;
  return {
    measure: `Step key to painted frame, ${name}`,
    value: `${describeTimes(timesMs)}, ${quick} of ${steps.length} within a frame`,
    target: `p95 ${FRAME_MS.toFixed(1)} ms`,
  };
}

function animationRow(name: string, steps: readonly Step[]): Row {
  const framesMs = steps.flatMap((step) => step.framesMs);
  const late = framesMs.filter((ms) => ms > 1.5 * FRAME_MS).length;
  return {
    measure: `Frame to frame while a step is animated, ${name}`,
    value: `${describeTimes(framesMs)}, ${late} of ${framesMs.length} late`,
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
