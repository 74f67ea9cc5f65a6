import { expect, type Page } from '@playwright/test';
import { fleet } from '../src/ui/timeline/lanes/fleet.test-support.ts';
import { test } from './workbench.ts';

const sections = (page: Page) => page.locator('.section-name button');
const laneNames = (page: Page, text: string) =>
  page.locator('.lane-name:not([data-view])', { hasText: text });

test('of three volumes the troubled one is first and unfolded, and the others unfold by mouse or key', async ({
  page,
  bench,
}) => {
  const detach = bench.dot('controller/DetachVolume/vol-1/node-1#1');
  await bench.open(fleet(3, 3));
  await expect(sections(page)).toHaveText(['≠ vol-2', 'vol-0', 'vol-1']);
  await expect(page.locator('.lane-name[data-view="aws"]')).toHaveCount(1);
  await expect(detach).toHaveCount(0);

  await bench.button('volume vol-1').click();
  await expect(page.locator('.lane-name[data-view="aws"]')).toHaveCount(2);
  await expect(bench.plot.getByRole('button', { name: /^detach done · vol-1/ })).toHaveCount(1);
  await bench.button('volume vol-2').focus();
  await page.keyboard.press('Enter');
  await expect(bench.button('volume vol-2')).toHaveAttribute('aria-expanded', 'false');
  await expect(page.locator('[data-finding]'), 'a folded volume still shows its trouble').toHaveCount(1);

  await bench.button('the kubelet lanes').click();
  await expect(laneNames(page, 'kubelet')).toHaveText([/kubelets\s*3 nodes/]);
});

test('a filter keeps to its volume, says what it hides, and holds for stepping', async ({ page, bench }) => {
  await bench.open(fleet(12, 5));
  await bench.button('Filter').click();
  await page.getByRole('menuitemcheckbox', { name: 'vol-4' }).click();
  await page.keyboard.press('Escape');
  await expect(sections(page)).toHaveText(['vol-4']);
  await expect(page.getByText(/Only vol-4. Hidden: 11 of 12 volumes, \d+ troubled/)).toBeVisible();
  await expect(laneNames(page, 'kubelet')).toHaveText([/node-0/, /node-4/]);

  await bench.dot('user/delete-pod/old-4#1').click();
  for (let step = 0; step < 3; step++) {
    await page.keyboard.press('ArrowRight');
    await expect(bench.selected).toHaveAttribute('data-event-id', /(old|vol|node)-4/);
  }
  await bench.button('Show everything').click();
  await expect(sections(page).first()).toHaveText('≠ vol-2');
});

test('with fifty volumes in a short window, the events stay in reach and can be dragged @sweep', async ({
  page,
  bench,
}) => {
  const deletion = 'user/delete-pod/old-2#1';
  await page.setViewportSize({ width: 1280, height: 640 });
  await bench.open(fleet(50, 10));
  await expect(sections(page)).toHaveText(['≠ vol-2', /more troubled/, /untroubled/]);
  await expect(bench.dot(deletion)).toBeInViewport();

  await bench.button(/untroubled volumes/).click();
  await expect(page.getByRole('heading', { name: 'What happens' })).not.toBeInViewport();
  await bench.button(/more lanes/).click();
  await expect(laneNames(page, 'kubelets')).toBeInViewport();
  await expect(bench.button(/more lanes?/)).toBeHidden();

  const [before, start] = [await bench.timeOf(deletion), await bench.centreOf(bench.dot(deletion))];
  await bench.drag(start, start.x + 80);
  await expect.poll(() => bench.timeOf(deletion)).toBeGreaterThan(before);
  await expect(bench.dot(deletion)).toBeInViewport();
});
