import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { LIMITS } from '../src/scenario/limits.ts';
import { decodeLink, encodeLink } from '../src/scenario/link.ts';
import { readScenario } from '../src/scenario/read.ts';
import type { Scenario } from '../src/scenario/types.ts';
import { fleet } from '../src/ui/timeline/lanes/fleet.test-support.ts';
import { test } from './workbench.ts';

const linkTo = (scenario: Scenario) =>
  encodeLink({ scenario, playheadMs: 0, selection: null, verdict: null }, './');

test('a long run shows its progress, can be cancelled, and opens when it is done', async ({
  page,
  bench,
}) => {
  const progress = page.getByRole('progressbar', { name: 'Simulating a long run…' });
  await page.goto('./');
  const first = await bench.verdict.innerText();
  await page.goto(linkTo(fleet(200, 20)));
  await expect(progress).toBeVisible();
  await bench.button('Cancel').click();
  await expect(progress).toBeHidden();
  await expect(bench.verdict).toHaveText(first, { useInnerText: true });

  const scenario = fleet(60, 10);
  await page.goto(linkTo(scenario));
  await expect(progress).toBeVisible();
  await expect(bench.verdict).toContainText(analyseScenario(scenario).summary, { timeout: 60_000 });
  await expect(progress).toBeHidden();
});

test('a dragged dot is at the pointer before its run is worked out @sweep', async ({ page, bench }) => {
  const deletion = 'user/delete-pod/old-2#1';
  await bench.open(fleet(50, 10));
  const [before, start] = [await bench.timeOf(deletion), await bench.centreOf(bench.dot(deletion))];
  await bench.pull(start, start.x + 20);
  await expect.poll(() => bench.timeOf(deletion)).toBeGreaterThan(before);
  await expect(page.locator('.in-hand')).toBeHidden();

  // Notes where the stand-in and the dot are at the moment when the stand-in appears.
  const appearance = await page.evaluateHandle(
    (id) => ({
      xs: new Promise<number[]>((resolve) =>
        new MutationObserver(() => {
          const marks = ['.in-hand', `[data-event-id="${id}"]`].map((each) => document.querySelector(each));
          const boxes = marks.flatMap((mark) => mark?.getBoundingClientRect() ?? []);
          if (boxes.length === 2) resolve(boxes.map(({ x, width }) => x + width / 2));
        }).observe(document.body, { childList: true, subtree: true }),
      ),
    }),
    deletion,
  );
  await page.mouse.move(start.x + 120, start.y);
  const [inHand, dot] = await appearance.evaluate(({ xs }) => xs);
  expect(Math.abs(inHand - (start.x + 120))).toBeLessThan(10);
  expect(Math.abs(dot - (start.x + 20))).toBeLessThan(10);

  await page.mouse.up();
  await expect(page.locator('.in-hand')).toBeHidden();
  await bench.button('Undo').click();
  await bench.expectAt(deletion, before);
});

test('a worker shows a long run during its drag, and the page has it whole after the drop @sweep', async ({
  page,
  bench,
}) => {
  const deletion = 'user/delete-pod/old-2#1';
  await page.goto(linkTo(fleet(60, 10)));
  await expect(bench.plot).toBeVisible({ timeout: 60_000 });
  const [before, start] = [await bench.timeOf(deletion), await bench.centreOf(bench.dot(deletion))];
  // The page's own slices of work never come round, so any run that is shown is the worker's.
  const channel = await page.evaluateHandle(() => {
    const real = MessageChannel;
    window.MessageChannel = class extends real {
      override port2 = new real().port2;
    };
    return real;
  });
  await bench.pull(start, start.x + 120);
  await expect.poll(() => bench.timeOf(deletion), { timeout: 60_000 }).toBeGreaterThan(before);
  await expect(page.locator('.in-hand')).toBeHidden({ timeout: 60_000 });
  await expect(page.locator('.panel-lagging')).toBeAttached();
  const [shownMs, verdict] = [await bench.timeOf(deletion), await bench.verdict.innerText()];

  await channel.evaluate((real) => void (window.MessageChannel = real));
  await page.mouse.up();
  await expect(page.locator('.panel-lagging')).not.toBeAttached({ timeout: 60_000 });
  await bench.expectAt(deletion, shownMs);
  await expect(bench.verdict).toHaveText(verdict, { useInnerText: true });
});

test('a long run is waited for after its drag, and before an undo, and Esc calls either off @sweep', async ({
  page,
  bench,
}) => {
  const deletion = 'user/delete-pod/old-2#1';
  const progress = page.getByRole('progressbar', { name: 'Simulating a long run…' });
  await page.goto(linkTo(fleet(120, 20)));
  await expect(bench.plot).toBeVisible({ timeout: 60_000 });
  const [before, start] = [await bench.timeOf(deletion), await bench.centreOf(bench.dot(deletion))];
  await bench.drag(start, start.x + 120);
  await expect(progress).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(progress).toBeHidden();
  await bench.expectAt(deletion, before);

  await bench.drag(start, start.x + 120);
  await expect(progress).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(progress).toBeHidden();
  await bench.expectAt(deletion, before);

  await bench.drag(start, start.x + 120);
  // The click cannot land until the edit is made.
  await bench.button('Share').click();
  const { scenario } = decodeLink(await page.getByLabel('Link', { exact: true }).inputValue());
  expect(scenario.edits).toMatchObject([{ event: deletion }]);
  await page.keyboard.press('Escape');

  const moved = await bench.timeOf(deletion);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(progress).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(progress).toBeHidden();
  await bench.expectAt(deletion, moved);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(progress).toBeVisible();
  await expect(progress).toBeHidden({ timeout: 60_000 });
  await bench.expectAt(deletion, before);
});

test('a long run on another version is waited for, and can be called off @sweep', async ({ page, bench }) => {
  const progress = page.getByRole('progressbar', { name: 'Simulating a long run…' });
  const version = bench.button(/^Version/);
  await page.goto(linkTo(fleet(120, 20)));
  await expect(bench.plot).toBeVisible({ timeout: 60_000 });
  await bench.button('Build').click();
  await bench.chooseVersion('EKS 1.31');
  await expect(progress).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(progress).toBeHidden();
  await expect(version).toContainText('OpenShift 3.9');
  await bench.chooseVersion('EKS 1.31');
  await expect(progress).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(bench.button('Cancel')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(version).toBeFocused();
  await expect(version).toContainText('OpenShift 3.9');
  await expect(page.getByRole('tab', { name: 'Timings' })).toBeVisible();

  await bench.chooseVersion('EKS 1.31');
  await expect(version).toContainText('EKS 1.31', { timeout: 60_000 });
  await expect(progress).toBeHidden();
});

test('a scenario with all the actions that it may have takes no edit, so that it still opens', async ({
  page,
  bench,
}) => {
  const deletion = 'user/delete-pod/web#1';
  const idle = Array.from({ length: LIMITS.steps - 1 }, () => ({ at: '1m', do: 'uncordon', node: 'a' }));
  await bench.open(
    readScenario({
      version: 1,
      profile: 'csi-2026',
      nodes: [{ name: 'a' }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web', node: 'a', volumes: ['data'] }],
      actions: [{ at: '5s', do: 'delete-pod', pod: 'web' }, ...idle],
    }),
  );
  const start = await bench.centreOf(bench.dot(deletion));
  await bench.drag(start, start.x + 60);
  await expect(page.getByText(/^Nothing has changed\. The scenario would have 1001/)).toBeVisible();
  await bench.dot(deletion).click();
  await page.keyboard.press('Shift+ArrowRight');
  await bench.expectAt(deletion, 5000);
  await page.reload();
  await bench.expectAt(deletion, 5000);
});

test('a throttle of two days gets a verdict, and the page says which rounds it leaves out @sweep', async ({
  bench,
}) => {
  await bench.open(
    readScenario({
      version: 1,
      profile: 'csi-2026',
      nodes: [{ name: 'a' }, { name: 'b' }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web', node: 'a', volumes: ['data'], owner: 'deployment' }],
      actions: [{ at: '5s', do: 'delete-pod', pod: 'web' }],
      faults: [{ kind: 'throttle', from: '0s', until: '2d' }],
    }),
  );
  await expect(bench.verdict).toContainText('Delayed 2 d');
  await expect(bench.page.getByText(/Rounds that only repeat are left out from/)).toBeVisible();
  await bench.openTab('Terminal');
  await bench.enter('sleep 86400');
  await bench.enter('kubectl get events');
  await expect(bench.printed).toContainText('with their log lines, Events and calls');
  await bench.button('Step').click();
  await bench.openTab('Logs');
  await expect(bench.panel.getByText(/left out from .*, with all that they log/)).toBeVisible();
});
