import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Page } from '@playwright/test';
import sirv from 'sirv';
import { encodeLink, type RunView } from '../../src/scenario/link.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { findChromium } from '../find-chromium.js';

const REPEATS = 3;
/** How long a new page is left alone before it is measured. */
export const LOADED_MS = 700;

/** Gives a new page with the scenario at its start. `watch` runs in it before the page's own code. */
export type Opener = (scenario: Scenario, view: RunView, watch?: () => void) => Promise<Page>;

declare global {
  interface Window {
    /** Settles once the next frame has been painted, with the time at which the work on that frame began. */
    afterPaint: () => Promise<number>;
  }
}

/** Runs in the page. A message posted from an animation frame is handled once that frame has been painted. */
function defineAfterPaint(): void {
  window.afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const beganMs = performance.now();
        const { port1, port2 } = new MessageChannel();
        port1.addEventListener('message', () => resolve(beganMs));
        port1.start();
        port2.postMessage(null);
      }),
    );
}

/** Serves the built site to a browser for as long as `work` takes. */
export async function inBrowser<Result>(
  work: (open: Opener) => Promise<Result>,
  build = 'dist',
): Promise<Result> {
  const server = createServer(sirv(`${build}/page`)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await work(async (scenario, view, watch) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      if (watch) await page.addInitScript(watch);
      // A link with no view opens in Lanes, in the last release too.
      await page.goto(
        encodeLink(
          {
            scenario,
            view: view === 'lanes' ? undefined : view,
            playheadMs: null,
            selection: null,
            verdict: null,
          },
          base,
        ),
      );
      await page.locator('[aria-busy="false"]').first().waitFor({ timeout: 120_000 });
      await page.evaluate(defineAfterPaint);
      return page;
    });
  } finally {
    await browser.close();
    server.close();
  }
}

/** What the page next reports with `console.debug`. A question from outside would run within the time measured. */
export async function nextReport(page: Page): Promise<string> {
  return (await page.waitForEvent('console', (message) => message.type() === 'debug')).text();
}

export async function repeated<Result>(measure: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < REPEATS) results.push(await measure());
  return results;
}
