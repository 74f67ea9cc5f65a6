import { expect, type Page } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { decodeLink } from '../src/scenario/link.ts';
import { performBatch } from '../src/search/odds/batch.ts';
import { drainThen, SPOT, studyOf } from '../src/search/odds/drains.test-support.ts';
import { scenarioOfRun } from '../src/search/odds/draws.ts';
import { runStudy } from '../src/search/odds/run-study.ts';
import { byOutcome, ranked, typical } from '../src/search/odds/tally.ts';
import { Audit } from './audit.ts';
import { test } from './workbench.ts';

const TOO_SOON = drainThen('terminate-instance', '11s');

function panelOf(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'How often?' });
  const bars = (name: string) => dialog.getByRole('list', { name }).getByRole('button');
  const run = async (runs: string) => {
    await dialog.getByLabel(/^Runs( at each value)?$/).selectOption(runs);
    await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  };
  return { dialog, status: dialog.getByRole('status'), bars, run };
}

const scenarioIn = (page: Page) => decodeLink(page.url()).scenario;

test('a share or a bar opens such a run, and the results stay until the scenario changes', async ({
  page,
  bench,
}) => {
  const study = studyOf(TOO_SOON, { runs: 50 });
  const [sample] = await runStudy(study, [async (batch) => performBatch(batch)]);
  const [healthy, delayed] = byOutcome(ranked(sample));
  const { dialog, status, bars, run } = panelOf(page);
  await bench.open(TOO_SOON);
  await bench.press('How often?');
  await run('50');
  await expect(status).toHaveText('50 runs of this scenario on CSI 2026.');
  const shares = [
    new RegExp(`Healthy.* ${healthy.length} runs`),
    new RegExp(`Delayed.* ${delayed.length} runs`),
  ];
  await expect(bars('Outcomes')).toHaveText(shares);
  await expect(dialog.getByText('not a measurement')).toBeInViewport();
  await expect(dialog).toContainText('such as attach at 3 s');
  await new Audit(page).check('How often?', '[role="dialog"]');

  await bars('Outcomes').last().click();
  await expect(bench.verdict).toContainText(analyseScenario(scenarioOfRun(study, typical(delayed))).summary);
  await expect.poll(() => scenarioIn(page)).toEqual(scenarioOfRun(study, typical(delayed)));

  await bench.press('How often?');
  await expect(dialog).toContainText('One of them is on screen.');
  await expect(bars('Outcomes')).toHaveText(shares);
  await bars('Downtime')
    .filter({ hasText: /^10 s to 20 s/ })
    .press('Enter');
  await expect(bench.verdict).toContainText(/Healthy.*is down for 1\d/);
  await expect(bench.button('More tools')).toBeFocused();

  await bench.press('Undo');
  await expect(bench.verdict).toContainText('Delayed');
  await bench.press('Undo');
  await expect.poll(() => scenarioIn(page)).toEqual(TOO_SOON);
  await bench.press('How often?');
  await expect(bars('Outcomes')).toHaveText(shares);

  await page.keyboard.press('Escape');
  await bench.dot('user/terminate-instance/node-a#1').click();
  await bench.typeDelay('1m');
  await bench.press('How often?');
  await expect(bars('Outcomes')).toHaveText([/Healthy 100% 50 runs/]);
});

test('a range is checked, and its draw is in the run that opens @sweep', async ({ page, bench }) => {
  const { dialog, status, bars, run } = panelOf(page);
  await bench.open(TOO_SOON);
  await bench.press('How often?');
  await run('50');
  await expect(status).toContainText('50 runs of');
  await bench.button('Add a range').click();
  await expect(dialog).toContainText('from before your changes');
  await dialog.getByLabel('attach from').fill('20');
  await dialog.getByLabel('attach to').fill('30s');
  await run('50');
  await expect(dialog.getByRole('alert')).toContainText('attach: "20" is not a time');
  await expect(bars('Outcomes')).toHaveCount(2);

  await dialog.getByLabel('attach from').fill('20s');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('attach from 20 s to 30 s');
  await expect(status).toContainText('50 runs of');
  await expect(dialog).not.toContainText('from before your changes');
  await bars('Outcomes').first().click();
  await expect.poll(() => scenarioIn(page).timings.attach).toBeGreaterThanOrEqual(20_000);
  expect(scenarioIn(page).timings.attach).toBeLessThanOrEqual(30_000);

  await bench.press('How often?');
  await bench.button('Remove the range of attach').click();
  await expect(bench.button('Add a range')).toBeFocused();
  await expect(dialog.getByLabel('attach from')).toHaveCount(0);
});

test('a sweep overrules the pod’s own time to stop, and a point opens its run @sweep', async ({
  page,
  bench,
}) => {
  const { dialog, status, run } = panelOf(page);
  await bench.open(SPOT);
  await bench.press('How often?');
  await dialog.getByLabel('Sweep a setting').selectOption('containerStop');
  await dialog.getByLabel('Sweep from').fill('0s');
  await dialog.getByLabel('Sweep to').fill('200s');
  await run('50');
  await expect(status).toContainText('600 runs of', { timeout: 60_000 });
  await expect(
    dialog.getByRole('button', { name: /^containerStop at 1 min: median 1 min .* Healthy/ }),
  ).toBeVisible();
  await dialog.getByRole('button', { name: /^containerStop at 3 min: median .* Delayed/ }).click();
  await expect(bench.verdict).toContainText('Delayed');
  await expect.poll(() => scenarioIn(page).timings).toEqual({ containerStop: 180_000 });
  expect(scenarioIn(page).pods[0].stopTakesMs).toBeUndefined();
});

test('on a phone, outages with no end are marked in the plot and told in its table @sweep', async ({
  page,
  bench,
}) => {
  const { dialog, status, run } = panelOf(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await bench.open(drainThen('stop-kubelet', '20s'));
  await bench.press('How often?');
  await dialog.getByLabel('Sweep a setting').selectOption('containerStop');
  await dialog.getByLabel('Sweep to').fill('21s');
  await run('50');
  await expect(status).toContainText('600 runs of', { timeout: 60_000 });
  await dialog.getByText('As a table').click();
  await expect(dialog.getByRole('row', { name: /^21 s/ })).toContainText(/never ends.*100% Stuck/);
  expect(await dialog.locator('.odds-scroll').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await new Audit(page).check('A sweep', '[role="dialog"]');
  await bench.button('containerStop at 21 s: never ends in 100%').click();
  await expect(bench.verdict).toContainText('Stuck');
});

test('Stop keeps the runs made so far, and ends the workers @sweep', async ({ page, bench }) => {
  const { dialog, status, bars, run } = panelOf(page);
  await bench.open(TOO_SOON);
  await bench.press('How often?');
  await dialog.getByLabel('Sweep a setting').selectOption('attach');
  await run('5000');
  await expect(dialog.getByRole('progressbar')).toHaveAttribute('max', '60000');
  await expect(bars('Outcomes')).toHaveCount(2);
  const busy = page.workers().length;
  await bench.button('Stop').click();
  await expect(status).toHaveText(/^Stopped after [1-9][\d,]* of 60,000 runs/);
  await expect(bench.button('Run')).toBeFocused();
  await expect(bars('Outcomes')).toHaveCount(2);
  await expect.poll(() => page.workers().length).toBeLessThan(busy);
});
