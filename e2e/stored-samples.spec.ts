// The sample stands for what people's browsers hold. Add to it, but never change or remove an entry.
import { expect, type Page } from '@playwright/test';
import { readScenario } from '../src/scenario/read.ts';
import SAMPLE from '../src/ui/state/samples/every-key-v1.json' with { type: 'json' };
import { BuilderPage } from './builder.ts';
import { test } from './workbench.ts';

const NAMED = SAMPLE.localStorage['volrace.scenario.Our drain'].data;
const DRAFT = SAMPLE.localStorage['volrace.draft.1798900060000-p7m2cd'].data;

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

/** Puts the sample back before each load of the page. */
async function holdSample(page: Page): Promise<void> {
  await page.addInitScript((areas) => {
    for (const [area, items] of Object.entries(areas))
      for (const [key, item] of Object.entries(items))
        window[area].setItem(key, typeof item === 'string' ? item : JSON.stringify(item));
  }, SAMPLE);
}

test.beforeEach(({ page }) => holdSample(page));

test('the workbench finds its draft, named scenario, theme, public address and versions', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await page.goto('./');
  await bench.scenario.toEqual(DRAFT.scenario);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await bench.tab('Saved');
  await expect(bench.field('Name to save it under')).toHaveValue('Our drain');
  await bench.button('Reset').click();
  await bench.scenario.toEqual(DRAFT.opened);
  await bench.button('Undo').click();
  await bench.scenario.toEqual(DRAFT.scenario);
  await bench.builder.getByRole('list', { name: 'Named scenarios' }).getByText('Our drain').click();
  await bench.scenario.toEqual(NAMED.scenario);

  await bench.button('Share').click();
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(
    /^https:\/\/example\.org\/volrace\/#v1\./,
  );
  await page.keyboard.press('Escape');
  await bench.button(/^Scenario/).click();
  await expect(bench.button('Our versions: EKS 1.31')).toBeVisible();
});

test('a reload that lost its entry’s state finds the draft by what the tab kept @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.addInitScript(() => {
    history.replaceState(null, '');
    localStorage.removeItem('volrace.current-draft');
  });
  await bench.open(readScenario(NAMED.scenario));
  await page.reload();
  await bench.scenario.toEqual(DRAFT.scenario);
});

test('a reload that cut short the wait for a draft resumes it @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.addInitScript(() => history.replaceState(null, '', location.pathname));
  await page.goto('./');
  await page.reload();
  await bench.scenario.toEqual(DRAFT.scenario);
});

test('the course finds its progress, its challenges and the slide of the talk @sweep', async ({
  page,
  bench,
}) => {
  await page.goto('./#learn');
  await expect(page.getByRole('region', { name: 'Your progress' })).toContainText(
    '1 of 7 lessons done on the short path',
  );
  await page.goto('./#drill');
  await expect(page.getByRole('link', { name: /passed$/ })).toHaveCount(2);
  await page.goto('./#teach');
  await expect(bench.button(/^1\. Free the volume/)).toBeVisible();

  await page.goto('./#talk/notes');
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new StorageEvent('storage', { key: 'volrace.talk-slide' })));
    await expect(page.locator('[aria-current="true"]')).toContainText('Slide 3', { timeout: 500 });
  }).toPass();
});

test('a drill goes on where it was left @sweep', async ({ page, bench }) => {
  await page.goto('./#drill/after-drain-1/47');
  await expect(bench.printed).toContainText(/kubectl get pods.*ContainerCreating.*sleep 60/s);
  await expect(page.getByLabel('What keeps the volume')).toHaveValue('attacher-silent');
  await expect(page.getByRole('list', { name: 'Hints' }).getByRole('listitem')).toHaveCount(1);
});

test('a drill that is being made keeps its texts, and a changed link is not said to be copied @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await page.goto('./');
  await bench.scenario.toEqual(DRAFT.scenario);
  await bench.press('Make a drill');
  await expect(page.getByLabel(/^Title/)).toHaveValue('Saturday’s drain');
  await expect(page.getByLabel('What the trainee is told')).toHaveValue('The database is down.');
  await expect(page.getByLabel('A first hint')).toHaveValue('Start from the pod.');
  await expect(page.getByLabel('What to take away')).toHaveValue('Compare the views before you act.');

  await bench.button('Copy link').click();
  await expect(bench.button('Copied')).toBeVisible();
  await page.getByLabel('A first hint').fill('Start from the node.');
  await expect(bench.button('Copy link')).toBeVisible();
});
