import { expect, type Locator } from '@playwright/test';
import { DISRUPTIONS, scenarioOn } from '../src/cluster/logs/disruptions/disruptions.test-support.ts';
import { logsOf } from '../src/cluster/logs/run-logs.ts';
import { entryNamed, eventMatching, test, type WorkbenchPage } from './workbench.ts';

async function openLogs(bench: WorkbenchPage, name: string): Promise<{ lines: Locator; lit: Locator }> {
  await bench.open(entryNamed(name).scenario);
  await bench.openTab('Logs');
  await expect(bench.panel).toContainText('ids and dates are made up');
  return {
    lines: bench.page.locator('[data-line-of]'),
    lit: bench.page.locator('[data-line-of][aria-current="true"]'),
  };
}

test('a line selects its event, and an event lights its lines and scrolls to them', async ({
  bench,
  page,
}) => {
  const { analysis } = entryNamed('stale-device-path');
  const { lines, lit } = await openLogs(bench, 'stale-device-path');
  await lines.filter({ hasText: 'Volume detached' }).click();
  await bench.expectSelected(eventMatching(analysis, /forget/));
  await expect(lit).toContainText('Nothing was detached');

  const { x, y } = await bench.centreOf(bench.dot(eventMatching(analysis, /reply\/sync/).id));
  await page.mouse.click(x, y);
  await expect(lit).toContainText('BulkVerifyVolumes failed');
  await expect(lit).toBeInViewport({ ratio: 0.9 });

  await bench.button('Widen the panel').click();
  await page.keyboard.press('ArrowRight');
  await expect(lit).toContainText('AttachVolume started');
  await expect(lit).toBeInViewport({ ratio: 0.9 });
});

test('lines are filtered by source, text and flag, and copied', async ({ bench, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { lines } = await openLogs(bench, 'throttled-detach');
  await bench.choose(/^Source/, 'kubelet on node-a');
  await expect(lines).toHaveText([/TearDown succeeded/, /UnmountDevice succeeded/, /Volume detached/]);

  await bench.choose(/^Source/, 'controller-manager');
  await page.getByRole('checkbox', { name: 'Only misleading' }).click();
  await expect(lines).toHaveText([/DetachVolume.Detach succeeded.*No DetachVolume call was sent/]);
  await page.getByRole('checkbox', { name: 'Only misleading' }).click();

  await page.getByRole('searchbox').click();
  await page.keyboard.type('got requestlimit');
  await bench.button('Copy the lines').click();
  await expect(bench.notices).toContainText('Copied 4 lines');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^(W1201 [\d:.]+ +\d+ retry_handler\.go:\d+] Got RequestLimitExceeded error on AWS request \(ec2::DescribeVolumes\)\n){4}$/,
  );

  await page.getByRole('searchbox').fill('no such words');
  await expect(bench.panel).toContainText('No line matches');
});

test('retries are folded, and unfolded only those in view are drawn @sweep', async ({ bench, page }) => {
  const { analysis } = entryNamed('kubelet-stopped');
  const all = logsOf(analysis.run).lines;
  const { lines } = await openLogs(bench, 'kubelet-stopped');
  await expect(lines.first()).toContainText(/×\d+/);

  await page.getByRole('checkbox', { name: 'Fold repeats' }).click();
  await expect(lines.first()).not.toContainText('×');
  await page.keyboard.press('End');
  await expect(bench.selected).toHaveCount(1);
  const reached = analysis.event((await bench.selected.getAttribute('data-event-id')) ?? '')?.index ?? -1;
  const lastPassed = all.findLast(({ eventIndex }) => eventIndex <= reached);
  await expect(page.locator(`[data-index="${lastPassed?.index}"]`)).toBeInViewport();
  await expect(page.locator('[data-index="0"]')).toHaveCount(0);
  expect(await lines.count()).toBeLessThan(all.length / 10);
});

test('a drain shows kubectl’s own output @sweep', async ({ bench, page }) => {
  await bench.open(scenarioOn('csi-2026', DISRUPTIONS.drain));
  await bench.openTab('Logs');
  await bench.choose(/^Source/, 'kubectl drain node-a');
  const lines = page.locator('[data-line-of]');
  await expect(lines.filter({ hasText: 'disruption budget' }).first()).toBeVisible();
  await lines.filter({ hasText: 'node/node-a drained' }).click();
  await expect(page.locator('[data-line-of][aria-current="true"]')).toContainText(
    'a drain does not wait for that',
  );
});
