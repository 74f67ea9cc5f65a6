import { expect } from '@playwright/test';
import { GROUP_NAMES, groupOf, GROUPS } from '../src/library/groups.ts';
import { LIBRARY } from '../src/library/index.ts';
import { entryNamed, test } from './workbench.ts';

const slowDetach = entryNamed('slow-detach-opens-guard');

test('the library is searched by symptom and group, and opens a bug or its twin', async ({ page, bench }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await expect(bench.plot).toBeVisible();
  expect(fetched.filter((url) => url.includes('Gallery'))).toEqual([]);

  await bench.button(/^Scenario/).click();
  const cards = page.getByRole('article');
  const card = page.getByRole('article', { name: slowDetach.title });
  await expect(cards).toHaveCount(LIBRARY.length);
  await expect(cards.first()).toContainText(/Stuck.*OpenShift 4.1 historical.*on screen/);

  // Only a log line of the run has these words.
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('BulkVerifyVolumes failed');
  await expect(cards.first().locator('mark')).toHaveText('BulkVerifyVolumes failed');

  await page.getByRole('searchbox').fill('zebra');
  await expect(page.getByRole('dialog')).toContainText('No scenario shows that', { timeout: 60_000 });

  await bench.button('VolumeInUse').click();
  await expect(page.getByRole('article', { name: 'VolumeInUse for ever' })).toBeVisible();
  await bench.button(/^Today/).click();
  await expect(page.getByRole('article', { name: 'VolumeInUse for ever' })).toBeHidden();
  await expect(card).toContainText(/Delayed.*CSI 2026.*kubectl get events/);
  await expect(card.getByRole('link')).toHaveAttribute('href', slowDetach.bug?.source.url ?? '');

  await card.getByRole('button', { name: 'Healthy twin' }).click();
  await expect(bench.verdict).toContainText('Healthy');
  await expect(bench.button(/^Scenario/)).toContainText(slowDetach.title);
  await expect(bench.button(/^Scenario/)).toBeFocused();

  await page.keyboard.press('Enter');
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(cards).toHaveCount(LIBRARY.length);
  await card.getByRole('button', { name: 'Open the bug' }).press('Enter');
  await expect(bench.verdict).toContainText(slowDetach.analysis.summary);
});

test('the library is in three groups, and leads a newcomer to a healthy run @sweep', async ({
  page,
  bench,
}) => {
  const primer = entryNamed('first-attach');
  await page.goto('./');
  await bench.button(/^Scenario/).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveText(['Founding bugs', 'Today', 'History']);
  for (const name of GROUP_NAMES) {
    const titles = dialog
      .getByRole('region', { name: GROUPS[name].title })
      .getByRole('heading', { level: 4 });
    await expect(titles).toHaveText(
      LIBRARY.filter((entry) => groupOf(entry) === name).map(({ title }) => title),
    );
  }
  await expect(bench.button(primer.title)).toBeInViewport();
  await bench.button(primer.title).click();
  await expect(bench.verdict).toContainText(primer.analysis.summary);
});

test('the header is one row at any width, and on a phone More holds the rest @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(entryNamed('kubelet-maintenance').scenario);
  const header = page.getByRole('banner');
  const expectAllInView = async () => {
    for (const button of await header.locator('> div').getByRole('button').all())
      await expect(button).toBeInViewport({ ratio: 0.99 });
    expect(await header.evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);
  };
  for (const width of [1280, 1100, 900, 800, 390]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(bench.button('Build')).toBeVisible({ visible: width >= 900 });
    await expectAllInView();
    expect((await header.boundingBox())?.height, `height at ${width}`).toBeLessThan(50);
    expect((await bench.button(/^Scenario/).boundingBox())?.width, `title at ${width}`).toBeGreaterThan(170);
  }

  await bench.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('Share this run');
  await page.keyboard.press('Escape');
  await expect(bench.button('Share')).toBeFocused();

  await bench.choose(/^More tools/, 'Import logs');
  await expect(page.getByRole('dialog')).toContainText('What happened to your volume?');
  await page.keyboard.press('Escape');
  await expect(bench.button('More tools')).toBeFocused();
  await bench.choose(/^More tools/, 'Version');
  await bench.preset('CSI 2026').click();
  await expect(bench.hint).toContainText('the same steps on CSI 2026');
  await bench.choose(/^More tools/, 'Build');
  await expect(page.getByRole('complementary', { name: 'Builder' })).toBeVisible();
  await bench.choose(/^More tools/, 'Learn');
  await bench.page.getByRole('link', { name: 'Back to the workbench' }).click();

  await bench.openFromLibrary(slowDetach.title);
  await expect(bench.verdict).toContainText(slowDetach.analysis.summary);
});
