import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const { analysis, bug } = entryNamed('stale-device-path');
if (!bug) throw new Error('stale-device-path has no twin');

test.use({ viewport: { width: 1280, height: 720 } });

test.beforeEach(async ({ bench }) => {
  await bench.visitLanes();
  await expect(bench.verdict).toContainText(analysis.summary);
});

test('it opens on a bug, carries out its hint both ways, and a healthy attach leads back to it', async ({
  page,
  bench,
}) => {
  await expect(bench.verdict).toContainText(analysis.circumstances);
  await expect(bench.hint).toContainText(bug.drag.toMend);
  await expect(bench.plot.getByText(/never heals/).first()).toBeVisible();
  await bench.button('Legend').click();
  await expect(page.getByRole('dialog').getByText('An outage')).toBeInViewport();
  await page.keyboard.press('Escape');
  await expect(bench.plot.locator('.activity[data-stuck]').first()).toBeVisible();
  await expect(page.getByText('actual state (ASOW)')).toBeInViewport();
  expect(await bench.timeline.evaluate((it) => it.scrollHeight - it.clientHeight), 'hidden lanes').toBe(0);

  await bench.button('Do it for me').click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.button('Do it for me').click();
  await expect(bench.verdict).toContainText(analysis.summary);

  await bench.openFromLibrary(entryNamed('first-attach').title);
  await expect(bench.verdict).toContainText(entryNamed('first-attach').analysis.summary);
  await expect(bench.plot.locator('[data-finding]')).toHaveCount(0);
  await bench.button('See it go wrong').click();
  await expect(bench.verdict).toContainText(analysis.summary);
});

test('lanes, terms and dots explain themselves on hover', async ({ page, bench }) => {
  const tip = page.getByRole('tooltip');
  await page.locator('.lane-name[data-view="asow"] .term').hover();
  await expect(tip).toContainText('actual state of world (ASOW)');

  const minor = eventMatching(analysis, /^controller\/DetachVolume-reply/);
  await bench.dot(minor.id).hover();
  await expect(tip.filter({ hasText: minor.label })).toBeVisible();

  await bench.panel.locator('.term', { hasText: 'kubelet' }).hover();
  await expect(tip).toContainText('The agent on each node');
});

test('the help sheet lists the keys, and takes them while it is open', async ({ page, bench }) => {
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Move the selected event earlier Shift+←');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(bench.playhead).toHaveAttribute('aria-valuenow', '0');
});

test('the same steps run on another profile, which is marked as historical @sweep', async ({ bench }) => {
  await bench.button(/^Version.*historical/).click();
  await bench.preset('Kubernetes 1.22').click();
  await expect(bench.verdict).toContainText(
    analyseScenario({ ...analysis.scenario, profile: 'k8s-1.22' }).summary,
  );
  await expect(bench.hint).toContainText('the same steps on Kubernetes 1.22, which already has the 1.15 fix');
  await bench.expectOffered(/^Apply the/, false);
  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText(analysis.summary);
});

test('the theme follows the system until it is chosen, and is then remembered @sweep', async ({
  page,
  bench,
}) => {
  const [light, dark] = ['rgb(255, 255, 255)', 'rgb(18, 22, 29)'];
  const body = page.locator('body');
  await expect(body).toHaveCSS('background-color', light);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(body).toHaveCSS('background-color', dark);

  await bench.press('Switch to the light theme');
  await page.reload();
  await expect(bench.verdict).toBeVisible();
  await expect(body).toHaveCSS('background-color', light);
});
