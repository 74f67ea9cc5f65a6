import { expect } from '@playwright/test';
import { analyseScenario } from '../src/analysis/index.ts';
import { withShift } from '../src/scenario/edits.ts';
import { accessibilityFaults, entryNamed, test } from './workbench.ts';

const { bug, scenario } = entryNamed('stale-device-path');

test('the strip shows where an event breaks the run, and a drag there does', async ({ page, bench }) => {
  await bench.open(bug.twin);
  const dot = await bench.centreOf(bench.dot(bug.drag.event));
  await page.mouse.click(dot.x, dot.y);
  const stuck = page.locator('.race-strip [data-verdict="stuck"]');
  await expect(stuck).toContainText('stuck');

  const { plannedMs } = analyseScenario(bug.twin).event(bug.drag.event);
  const verdictAt = (atMs) => analyseScenario(withShift(bug.twin, bug.drag.event, atMs - plannedMs)).verdict;
  const [fromMs, untilMs] = [
    Number(await stuck.getAttribute('data-from-ms')),
    Number(await stuck.getAttribute('data-until-ms')),
  ];
  expect([fromMs - 1, fromMs, untilMs - 1, untilMs].map(verdictAt)).toEqual([
    'healthy',
    'stuck',
    'stuck',
    'healthy',
  ]);
  const list = page.getByRole('region', { name: 'If it lands at another time' });
  await expect(list).toContainText(`${(untilMs - fromMs) / 1000} s wide`);

  await bench.pull(dot, (await bench.centreOf(stuck)).x);
  await expect(bench.verdict).toContainText('Stuck');
  await expect(stuck).toBeVisible();
  await page.mouse.up();
  await expect(list.getByRole('button', { name: /^Stuck/ })).toHaveAttribute('aria-current', 'true');

  await list
    .getByRole('button', { name: /^Healthy/ })
    .first()
    .press('Enter');
  await expect(bench.verdict).toContainText('Healthy');
  expect(await bench.timeOf(bug.drag.event)).toBeLessThan(fromMs);

  await bench.button(/^Apply the .* fix/).click();
  await expect(list).toContainText('wherever it lands');
  await page.keyboard.press('Escape');
  await expect(page.locator('.race-strip')).toHaveCount(0);
});

test('a search can be stopped, and an empty one states its bounds', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.button('Find races').click();
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  const outcome = dialog.getByRole('status');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('100000');
  await bench.button('Search').click();
  await expect(dialog.getByRole('article').first()).toBeVisible();
  await bench.button('Stop').click();
  await expect(outcome).toContainText('Stopped early. Found');
  await expect(bench.button('Search')).toBeFocused();

  for (const fault of ['throttled calls', 'lost replies', 'controller restarts', 'kubelet stops'])
    await dialog.getByLabel(fault).uncheck();
  await dialog.getByLabel('Look for').selectOption('pv-failed');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('500');
  await bench.button('Search').click();
  await expect(outcome).toHaveText(
    'Found no race to pv-failed in 500 runs. That is no proof that there is none.',
  );
  await expect(dialog.getByRole('region', { name: 'What was tried' })).toContainText(
    'each of which ends: stale reads (missing up to 3 changes).',
  );
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a fix removes its race from the results, and a result opens as a scenario', async ({ page, bench }) => {
  await bench.open(entryNamed('throttled-detach').bug.twin);
  await bench.button('Find races').click();
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  const outcome = dialog.getByRole('status');
  await dialog.getByLabel('Look for').selectOption('volume-leaked');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('500');
  await bench.button('Search').click();
  await expect(outcome).toHaveText(/^Found \d+ races? to volume-leaked in 500 runs/);
  const card = dialog.getByRole('article').filter({ hasText: 'forgotten-attachment' }).first();
  const summary = await card.getByRole('heading').innerText();
  expect(await accessibilityFaults(page)).toEqual([]);
  await card.getByRole('button', { name: 'Open' }).click();
  await expect(bench.verdict).toContainText(summary);

  await bench.button('Find races').click();
  await expect(card.getByRole('button', { name: 'On screen' })).toBeVisible();
  await dialog.getByLabel(/^Search with the .* fix/).check();
  await expect(outcome).toHaveText(/^With detach-propagates-errors on. Found/);
  await expect(dialog.getByRole('region', { name: 'No longer found' })).toContainText(summary);
});

test('a fix is measured even if the same search has not run without it', async ({ page, bench }) => {
  test.slow();
  await bench.open(scenario);
  await bench.button('Find races').click();
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  await dialog.getByLabel('Look for').selectOption('stale-device-path');
  await dialog.getByLabel(/^Search with the .* fix/).check();
  const removed = dialog.getByRole('region', { name: 'No longer found' }).getByRole('listitem');
  await expect(removed).toContainText('DescribeVolumes (precheck', { timeout: 60_000 });
  await expect(removed).toContainText('The same damage is still reached');
  await expect(dialog.getByRole('article').first()).toContainText('DescribeInstances');
  await expect(bench.button('Stop')).toBeHidden();
});

test('code that is fetched on demand shows without waiting for any timer', async ({ page, bench }) => {
  await page.clock.install({ time: 0 });
  await bench.open(bug.twin);
  const dot = await bench.centreOf(bench.dot(bug.drag.event));
  await page.clock.pauseAt(3_600_000);
  await page.mouse.click(dot.x, dot.y);
  await expect(page.locator('.race-strip')).toContainText('stuck');
  await bench.button('Find races').press('Enter');
  await expect(bench.button('Search')).toBeVisible();
});
