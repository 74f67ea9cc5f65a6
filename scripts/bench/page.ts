import { range } from 'd3-array';
import { libraryEntry } from '../../src/library/index.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { PLAIN } from '../../src/search/plain.test-support.ts';
import { inBrowser, LOADED_MS, nextReport, repeated, type Opener } from './browser.ts';
import { percentile, type Row } from './measure.ts';
import { rollout } from './scale.ts';

const MOVES = 120;
/** How long the pointer rests on the dot before it presses. A finger cannot rest, so the page cannot prepare for it. */
const AIMS = [
  { aimMs: 700, note: '' },
  { aimMs: 0, note: ', with no rest before the press' },
];

interface Subject {
  readonly scenario: Scenario;
  readonly eventId: string;
  readonly aimMs: number;
}

declare global {
  interface Window {
    stripMs: Promise<number>;
  }
}

/** Runs in the page. */
function watch(): void {
  const { afterPaint } = window;
  const onMove = async ({ buttons }: PointerEvent) => {
    const start = performance.now();
    await afterPaint();
    if (buttons) console.debug(performance.now() - start);
  };
  addEventListener('pointermove', (event) => void onMove(event), true);
  window.stripMs = new Promise((resolve) => {
    const onPress = async () => {
      const start = performance.now();
      do await afterPaint();
      while (!document.querySelector('.race-strip'));
      resolve(performance.now() - start);
    };
    addEventListener('pointerdown', () => void onPress(), { capture: true, once: true });
  });
}

/** A new page, with the pointer resting on the event. */
async function aimedAt(open: Opener, { scenario, eventId, aimMs }: Subject) {
  const page = await open(scenario, 'lanes');
  const dot = page.locator(`[data-event-id=${JSON.stringify(eventId)}]`);
  await dot.scrollIntoViewIfNeeded();
  await page.waitForTimeout(LOADED_MS);
  const box = await dot.boundingBox();
  if (!box) throw new Error(`${eventId} is not drawn`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.evaluate(watch);
  await page.mouse.move(x, y);
  await page.waitForTimeout(aimMs);
  return { page, x, y };
}

/** Across the whole run and back, so that it passes through healthy and broken runs alike. */
async function dragFramesMs(open: Opener, subject: Subject): Promise<number[]> {
  const { page, x, y } = await aimedAt(open, subject);
  const framesMs: number[] = [];
  await page.mouse.down();
  for (const step of range(1, MOVES + 1)) {
    const wave = Math.sin((2 * Math.PI * step) / MOVES);
    const painted = nextReport(page);
    await page.mouse.move(x + wave * (wave < 0 ? x - 170 : 1000 - x), y);
    framesMs.push(Number(await painted));
  }
  await page.close();
  return framesMs;
}

async function stripMs(open: Opener, subject: Subject): Promise<number> {
  const { page } = await aimedAt(open, subject);
  await page.mouse.down();
  await page.mouse.up();
  const ms = await page.evaluate(() => window.stripMs);
  await page.close();
  return ms;
}

function describeFrames(drags: readonly (readonly number[])[]): string {
  const spread = describeSpread(drags.map((framesMs) => percentile(framesMs, 0.95)));
  const all = drags.flat();
  return `p95 ${percentile(all, 0.95).toFixed(1)} ms (drags: ${spread}), median ${percentile(all, 0.5).toFixed(1)} ms`;
}

function describeSpread(timesMs: readonly number[]): string {
  return `${Math.round(Math.min(...timesMs))} to ${Math.round(Math.max(...timesMs))} ms`;
}

async function rowsOf(open: Opener, { aimMs, note }: (typeof AIMS)[number]): Promise<Row[]> {
  const dragRow = async (name: string, subject: Subject, target: string): Promise<Row> => ({
    measure: `Pointer move to painted frame, ${name}${note}`,
    value: describeFrames(await repeated(() => dragFramesMs(open, subject))),
    target,
  });
  const rows: Row[] = [];
  const strips: number[] = [];
  for (const name of Object.keys(PLAIN)) {
    const bug = libraryEntry(name)?.bug;
    if (!bug) throw new Error(`The library has no bug ${name}`);
    const subject = { scenario: bug.twin, eventId: bug.drag.event, aimMs };
    rows.push(await dragRow(`\`${name}\``, subject, 'p95 16.7 ms'));
    strips.push(...(await repeated(() => stripMs(open, subject))));
  }
  const large = { scenario: rollout('k8s-1.22', 10, 50), eventId: 'user/create-pod/new-0#1', aimMs };
  rows.push(await dragRow('10 nodes and 50 volumes', large, 'p95 100 ms'));
  const measure = `Race window shown after a press, founding bugs${note}`;
  return [...rows, { measure, value: describeSpread(strips), target: '300 ms' }];
}

export function benchPage(): Promise<Row[]> {
  return inBrowser(async (open) => {
    const rows: Row[] = [];
    for (const aim of AIMS) rows.push(...(await rowsOf(open, aim)));
    return rows;
  });
}
