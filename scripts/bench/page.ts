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
/** How long a pointer is over the picture before it presses. */
const AIM_MS = 700;

interface Subject {
  readonly scenario: Scenario;
  readonly eventId: string;
}

declare global {
  interface Window {
    framesMs: number[];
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
  window.framesMs = [];
  const onMove = async ({ buttons }: PointerEvent) => {
    const start = performance.now();
    await afterPaint();
    if (buttons) window.framesMs.push(performance.now() - start);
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
async function aimedAt(browser: Browser, base: string, { scenario, eventId }: Subject) {
  const page: Page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(encodeLink({ scenario, playheadMs: null, selection: null, verdict: null }, base));
  await page.locator('[aria-busy="false"]').waitFor();
  const dot = page.locator(`[data-event-id=${JSON.stringify(eventId)}]`);
  await dot.scrollIntoViewIfNeeded();
  await page.waitForTimeout(AIM_MS);
  const box = await dot.boundingBox();
  if (!box) throw new Error(`${eventId} is not drawn`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.evaluate(watch);
  await page.mouse.move(x, y);
  await page.waitForTimeout(AIM_MS);
  return { page, x, y };
}

/** Across the whole run and back, so that it passes through healthy and broken runs alike. */
async function dragFramesMs(browser: Browser, base: string, subject: Subject): Promise<number[]> {
  const { page, x, y } = await aimedAt(browser, base, subject);
  await page.mouse.down();
  for (const step of range(1, MOVES + 1)) {
    const wave = Math.sin((2 * Math.PI * step) / MOVES);
    await page.mouse.move(x + wave * (wave < 0 ? x - 170 : 1000 - x), y);
    await page.waitForFunction((count) => window.framesMs.length >= count, step);
  }
  const framesMs = await page.evaluate(() => window.framesMs);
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

function describeFrames(framesMs: readonly number[]): string {
  return `p95 ${percentile(framesMs, 0.95).toFixed(1)} ms, median ${percentile(framesMs, 0.5).toFixed(1)} ms`;
}

export async function benchPage(): Promise<Row[]> {
  const server = createServer(sirv('dist/page')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({ executablePath: findChromium() });
  const drags: Row[] = [];
  const strips: number[] = [];
  try {
    for (const name of Object.keys(PLAIN)) {
      const bug = libraryEntry(name)?.bug;
      if (!bug) throw new Error(`The library has no bug ${name}`);
      const subject = { scenario: bug.twin, eventId: bug.drag.event };
      const value = describeFrames(await dragFramesMs(browser, base, subject));
      drags.push({ measure: `Pointer move to painted frame, \`${name}\``, value, target: 'p95 16.7 ms' });
      strips.push(await stripMs(browser, base, subject));
    }
    const large = { scenario: rollout('k8s-1.22', 10, 50), eventId: 'user/create-pod/new-0#1' };
    const value = describeFrames(await dragFramesMs(browser, base, large));
    drags.push({ measure: 'The same with 10 nodes and 50 volumes', value, target: 'p95 100 ms' });
  } finally {
    await browser.close();
    server.close();
  }
  const value = `${Math.round(Math.min(...strips))} to ${Math.round(Math.max(...strips))} ms`;
  return [...drags, { measure: 'Race window shown after a press, founding bugs', value, target: '300 ms' }];
}
