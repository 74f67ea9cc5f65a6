import { expect, type Page } from '@playwright/test';
import { entryNamed, eventMatching, test } from './workbench.ts';

const comparison = (page: Page) => page.getByRole('region', { name: 'Comparison' });
const changes = (page: Page) => page.getByRole('list', { name: 'Changed findings' }).getByRole('listitem');

test('the versions of delete-before-detach show its fix, its regression and its second fix @sweep', async ({
  page,
  bench,
}) => {
  const { scenario, analysis } = entryNamed('delete-before-detach');
  const versions = page.getByRole('region', { name: 'Versions' });
  const ranges = [
    /^Affected from 1.3 to 1.4/,
    /^Fixed in 1.5, clear to 1.8.*By kubernetes#31978.*Confirmed by flipping that switch/,
    /^Affected from 1.9 to 1.17/,
    /^Fixed in 1.18, clear to 1.22.*By kubernetes#86250/,
    /^Not applicable to 1.23 to 1.37.*It was seen with the in-tree code/,
  ];
  await bench.open(scenario);
  await bench.press('Which versions');
  const rows = await bench.versionRanges();
  await expect(rows).toHaveText(ranges);

  await bench.button('Open Kubernetes 1.9').click();
  await expect(bench.button(/^Version/)).toContainText('Kubernetes 1.9');
  await expect(bench.verdict).toContainText('PV Failed');
  await expect(rows.nth(2)).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('ControlOrMeta+z');
  await bench.button('Open Kubernetes 1.5').click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.expectOffered(/^Apply the/, false);
  await expect(rows).toHaveText(ranges);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.verdict).toContainText(analysis.summary);

  // The releases are run as they were released, whatever fix is on.
  await bench.press('Apply the 1.5 fix');
  await expect(versions).toContainText('own setting of delete-in-use-stays-released is left out');
  await expect(await bench.versionRanges()).toHaveText(ranges);
  await bench.button('Remove the fix').click();
  await bench.button('Do it for me').click();
  await expect(versions).toContainText('The run has no finding');
  await expect(await bench.versionRanges()).toHaveText([
    /^Not affected from 1.3 to 1.22/,
    /^Not affected from 1.23/,
  ]);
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
  await expect(await bench.versionRanges()).toHaveText([
    /^Not affected from 1.3 to 1.9.*Searched on 1.3 to 1.8, 60 runs each: not found/,
    /^Affected from 1.10 to 1.14.*Tested as written/,
    /^Fixed in 1.15.*By kubernetes#78595/,
    /^Not applicable to 1.23 to 1.37/,
  ]);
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

  await bench.compareWithVersion('CSI 2026');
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

test('the names before and after an edit stay with their runs through Swap and Undo @sweep', async ({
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
