import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Browser, type Page } from '@playwright/test';
import { range } from 'd3-array';
import sirv from 'sirv';
import { libraryEntry } from '../../src/library/index.ts';
import { encodeLink } from '../../src/scenario/link.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { PLAIN } from '../../src/search/plain.test-support.ts';
import { findChromium } from '../find-chromium.js';
import { percentile, type Row } from './measure.ts';
import { rollout } from './scale.ts';

const MOVES = 120;
const REPEATS = 3;
const LOADED_MS = 700;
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

/** Runs in the page. A message posted from an animation frame is handled once that frame has been painted. */
function watch(): void {
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.addEventListener('message', resolve);
        port1.start();
        port2.postMessage(null);
      }),
    );
  const onMove = async ({ buttons }: PointerEvent) => {
    const start = performance.now();
    await afterPaint();
    // Reported, not asked for: a question from outside would run on the page's thread within the time measured.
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
async function aimedAt(browser: Browser, base: string, { scenario, eventId, aimMs }: Subject) {
  const page: Page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(encodeLink({ scenario, playheadMs: null, selection: null, verdict: null }, base));
  await page.locator('[aria-busy="false"]').waitFor();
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
async function dragFramesMs(browser: Browser, base: string, subject: Subject): Promise<number[]> {
  const { page, x, y } = await aimedAt(browser, base, subject);
  const framesMs: number[] = [];
  await page.mouse.down();
  for (const step of range(1, MOVES + 1)) {
    const wave = Math.sin((2 * Math.PI * step) / MOVES);
    const painted = page.waitForEvent('console', (message) => message.type() === 'debug');
    await page.mouse.move(x + wave * (wave < 0 ? x - 170 : 1000 - x), y);
    framesMs.push(Number((await painted).text()));
  }
  await page.close();
  return framesMs;
}

async function stripMs(browser: Browser, base: string, subject: Subject): Promise<number> {
  const { page } = await aimedAt(browser, base, subject);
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

async function repeated<Result>(measure: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < REPEATS) results.push(await measure());
  return results;
}

async function rowsOf(
  browser: Browser,
  base: string,
  { aimMs, note }: (typeof AIMS)[number],
): Promise<Row[]> {
  const dragRow = async (name: string, subject: Subject, target: string): Promise<Row> => ({
    measure: `Pointer move to painted frame, ${name}${note}`,
    value: describeFrames(await repeated(() => dragFramesMs(browser, base, subject))),
    target,
  });
  const rows: Row[] = [];
  const strips: number[] = [];
  for (const name of Object.keys(PLAIN)) {
    const bug = libraryEntry(name)?.bug;
    if (!bug) throw new Error(`The library has no bug ${name}`);
    const subject = { scenario: bug.twin, eventId: bug.drag.event, aimMs };
    rows.push(await dragRow(`\`${name}\``, subject, 'p95 16.7 ms'));
    strips.push(...(await repeated(() => stripMs(browser, base, subject))));
  }
  const large = { scenario: rollout('k8s-1.22', 10, 50), eventId: 'user/create-pod/new-0#1', aimMs };
  rows.push(await dragRow('10 nodes and 50 volumes', large, 'p95 100 ms'));
  const measure = `Race window shown after a press, founding bugs${note}`;
  return [...rows, { measure, value: describeSpread(strips), target: '300 ms' }];
}

export async function benchPage(): Promise<Row[]> {
  const server = createServer(sirv('dist/page')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({ executablePath: findChromium() });
  const rows: Row[] = [];
  try {
    for (const aim of AIMS) rows.push(...(await rowsOf(browser, base, aim)));
  } finally {
    await browser.close();
    server.close();
  }
  return rows;
}
