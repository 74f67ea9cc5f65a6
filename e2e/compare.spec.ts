import { expect, type Page } from '@playwright/test';
import { LIBRARY_PROFILES } from '../src/versions/presets.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const comparison = (page: Page) => page.getByRole('region', { name: 'Comparison' });
const changes = (page: Page) => page.getByRole('list', { name: 'Changed findings' }).getByRole('listitem');

test('the versions of delete-before-detach show its fix, its regression and its second fix', async ({
  page,
  bench,
}) => {
  const { scenario, analysis } = entryNamed('delete-before-detach');
  const versions = page.getByRole('region', { name: 'Versions' });
  const cards = versions.getByRole('listitem');
  await bench.open(scenario);
  await bench.press('Which versions');
  await expect(cards).toHaveCount(LIBRARY_PROFILES.length);
  await expect(cards).toContainText([
    /OpenShift 3.3 PV Failed\s+pv-failed/,
    /OpenShift 3.4 PV Failed\s+pv-failed/,
    /OpenShift 3.5 Healthy fixed\s*$/,
    /OpenShift 3.9 PV Failed regressed\s+pv-failed/,
    /OpenShift 4.1 PV Failed\s+pv-failed/,
    /Kubernetes 1.22 Healthy fixed again/,
  ]);
  await expect(versions).toHaveAttribute('data-pending', '0');

  await versions.getByRole('button', { name: /^OpenShift 3.5/ }).click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.expectOffered(/^Apply the/, false);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.verdict).toContainText(analysis.summary);

  await bench.press('Apply the 1.5 fix');
  await expect(versions).toContainText('Every version runs with delete-in-use-stays-released on');
  await bench.button('Run them as released').click();
  await bench.button('Do it for me').click();
  await expect(versions).toHaveAttribute('data-pending', '0');
  await expect(cards.filter({ hasText: 'pv-failed' })).toHaveCount(0);
  await bench.button('Close the versions').click();
  await expect(versions).toBeHidden();
});

test('a bug is compared with its twin, its fix, another version and the run before a drag', async ({
  page,
  bench,
}) => {
  const { scenario, analysis } = entryNamed('stale-device-path');
  const creation = eventMatching(analysis, /^user\/create-pod/);
  const kubelet = (side: string) => page.locator(`g[data-view="kubelet"][data-side="${side}"]`);
  await bench.open(scenario);

  await bench.compareWith('The healthy twin');
  await expect(comparison(page)).toContainText('“create web-1” comes before “DetachVolume” in A');
  await expect(changes(page)).toContainText([
    'new in A pod-stuck',
    'new in A ghost-attachment',
    'new in A stale-device-path',
  ]);
  await expect(kubelet('A')).toContainText('≠ waiting for /dev/xvdbl');
  await expect(kubelet('B')).not.toContainText('≠');
  await expect(page.locator('.first-difference')).toHaveAttribute('data-at-ms', String(creation.atMs));
  await bench.button(/^First difference/).click();
  await bench.expectSelected(creation);
  await bench.press('Which versions');
  await expect(page.getByRole('region', { name: 'Versions' })).toContainText(/CSI 2026 Not tested/);
  await bench.button('Close the versions').click();

  await bench.button('Swap').click();
  await expect(bench.verdict).toContainText('Healthy');
  await expect(changes(page).first()).toContainText('gone in A pod-stuck');
  await expect(kubelet('B')).toContainText('≠ waiting for /dev/xvdbl');
  await bench.button('Swap').click();

  await bench.compareWith('The 1.15 fix on');
  await expect(comparison(page)).toContainText(
    'A has “records it as attached” where B has “attach fails: uncertain”',
  );

  await bench.compareWith('CSI 2026');
  await expect(page.locator('g[data-view="volume-attachment"][data-side="B"]')).toContainText('node-a');
  await bench.button('End the comparison').click();
  await expect(page.locator('.plot [data-side]')).toHaveCount(0);

  await bench.button('Do it for me').click();
  await bench.compareWith('Before the last edit');
  await expect(comparison(page)).toContainText(/After the last edit Healthy.*Before the last edit Stuck/);
  const target = await bench.centreOf(page.locator('.target'));
  await bench.pull(await bench.centreOf(bench.dot(creation.id)), target.x);
  await expect(comparison(page)).toContainText(/After the last edit Stuck.*Before the last edit Healthy/);
  await page.mouse.up();

  await bench.open(entryNamed('pod-moves').scenario);
  await expect(comparison(page)).toBeHidden();
});

test('the names before and after an edit stay with their runs through Swap and Undo', async ({
  page,
  bench,
}) => {
  const forwards = /After the last edit Stuck.*Before the last edit Healthy/;
  const swapped = /Before the last edit Healthy.*After the last edit Stuck/;
  await bench.open(entryNamed('stale-device-path').bug.twin);
  await bench.button('Do it for me').click();
  await bench.compareWith('Before the last edit');
  for (const [button, names] of [
    ['Swap', swapped],
    ['Swap', forwards],
    ['Undo', swapped],
    ['Undo', forwards],
    ['Redo', swapped],
  ] as const) {
    await bench.press(button);
    await expect(comparison(page)).toContainText(names);
  }
  await bench.button('End the comparison').click();
  await bench.compareWith('After the last edit');
  await expect(comparison(page)).toContainText(swapped);
});
