import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { withShift } from '../src/scenario/edits.ts';
import { readScenario } from '../src/scenario/read.ts';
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

  await bench.press(/^Apply the .* fix/);
  await expect(list).toContainText('wherever it lands');
  await expect(bench.notices, 'the fix removes the call that read stale').toContainText('not in force');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expect(page.locator('.race-strip')).toHaveCount(0);
});

test('a search can be stopped, and an empty one states its bounds @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.press('Find races');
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

test('a result has the word for its verdict that it has once it is opened @sweep', async ({
  page,
  bench,
}) => {
  await page.goto('./');
  await bench.press('Find races');
  const card = page
    .getByRole('article')
    .filter({ has: page.locator('[data-verdict="healed"]') })
    .first();
  await expect(card).toBeVisible({ timeout: 60_000 });
  await bench.button('Stop').click();
  const word = await card.locator('.verdict-word').innerText();
  await card.getByRole('button', { name: 'Open' }).click();
  await expect(bench.verdict).toContainText(new RegExp(`^${word} \\d`));
});

test('a fix removes its race from the results, and a result opens as a scenario', async ({ page, bench }) => {
  await bench.open(entryNamed('throttled-detach').bug.twin);
  await bench.press('Find races');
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

  await bench.press('Find races');
  await expect(card.getByRole('button', { name: 'On screen' })).toBeVisible();
  await dialog.getByLabel(/^Search with the .* fix/).check();
  await expect(outcome).toHaveText(/^With detach-propagates-errors on. Found/);
  await expect(dialog.getByRole('region', { name: 'No longer found' })).toContainText(summary);
});

test('an opened result is a scenario of its own, and a search says what it is of @sweep', async ({
  page,
  bench,
}) => {
  const clean = entryNamed('clean-delete');
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  const results = dialog.getByRole('region', { name: 'Results' });
  const cards = dialog.getByRole('article');
  await bench.open(clean.scenario);
  await bench.press('Find races');
  await dialog.getByLabel('Look for').selectOption('pv-failed');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('500');
  await bench.button('Search').click();
  await expect(dialog.getByRole('status')).toContainText('to pv-failed in 500 runs');

  for (const call of ['DescribeVolumes', 'DeleteVolume']) {
    await expect(results).toContainText('Search of “A clean delete” on Kubernetes 1.22.');
    await cards
      .filter({ hasText: `One ${call}` })
      .first()
      .getByRole('button', { name: 'Open' })
      .click();
    await expect(bench.button(/^Scenario/)).toContainText(`Found race: pv-failed when one ${call}`);
    await page.getByRole('tab', { name: 'Story' }).click();
    await expect(bench.panel).toContainText('What goes wrong');
    await expect(page.getByText(/Library:|A clean delete|at the first try|Seen enough/)).toHaveCount(0);
    await bench.press('Find races');
  }

  await bench.button('Search the earlier scenario again').click();
  await expect(dialog.getByRole('status')).toContainText('to pv-failed in 500 runs');
  await expect(bench.button('On screen')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);
  await bench.button('Search').click();
  await expect(results).toContainText(/Search of “Found race: .*DeleteVolume.*, with its 1 edit\./);
  await expect(dialog.getByRole('status')).toContainText('The run already goes wrong for a time');
});

test('only the result that is a library bug has its story, hint and fix @sweep', async ({ page, bench }) => {
  const { bug: known, story } = entryNamed('throttled-detach');
  const libraryWords = [
    bench.panel.getByText(story),
    bench.verdict.getByText('Inferred, not reported'),
    ...[/^Scenario Library:/, 'Do it for me'].map((name) => bench.button(name)),
  ];
  await bench.open(known.twin);
  await bench.press('Find races');
  const cards = page.getByRole('dialog').getByRole('article').filter({ hasText: 'forgotten-attachment' });
  await expect(cards.filter({ hasText: 'One DetachVolume' })).toBeVisible();
  await expect(cards.filter({ hasText: 'the library’s bug' })).toBeVisible();
  for (const [hasText, visible] of [
    ['One DetachVolume', false],
    ['the library’s bug', true],
  ] as const) {
    await cards.filter({ hasText }).getByRole('button', { name: 'Open' }).click();
    await page.getByRole('tab', { name: 'Story' }).click();
    for (const words of libraryWords) await expect(words).toBeVisible({ visible });
    for (const name of [/^Apply the/, /^Show the/]) await bench.expectOffered(name, visible);
    await bench.press('Find races');
  }
});

test('a search and its choices do not follow into the next scenario @sweep', async ({ page, bench }) => {
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  const results = dialog.getByRole('region', { name: 'Results' });
  await bench.open(entryNamed('clean-delete').scenario);
  await bench.openFromLibrary('Throttled detach');
  await bench.press('Find races');
  await expect(results).toContainText('Search of “Throttled detach” on OpenShift 3.9, without its 1 edit.');
  await dialog.getByLabel('lost replies').uncheck();
  await dialog.getByLabel('Look for').selectOption('volume-leaked');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('100000');
  await dialog.getByLabel('Seed').fill('7');
  await dialog.getByLabel(/^Search with the .* fix/).check();
  await expect(results).toContainText('of 100,000 runs');

  await page.goBack();
  await expect(results).toContainText('Search of “A clean delete” on Kubernetes 1.22.');
  await expect(results).not.toContainText('100,000');
  await expect(dialog.getByLabel('lost replies')).toBeChecked();
  await expect(dialog.getByLabel('Look for')).toHaveValue('');
  await expect(dialog.getByLabel('Seed')).toHaveValue('1');
});

test('a fix is measured even if the same search has not run without it @sweep', async ({ page, bench }) => {
  test.slow();
  await bench.open(scenario);
  await bench.press('Find races');
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  await dialog.getByLabel('Look for').selectOption('stale-device-path');
  await dialog.getByLabel(/^Search with the .* fix/).check();
  const removed = dialog.getByRole('region', { name: 'No longer found' }).getByRole('listitem');
  await expect(removed).toContainText('DescribeVolumes (precheck', { timeout: 60_000 });
  await expect(removed).toContainText('The same damage is still reached');
  await expect(dialog.getByRole('article').first()).toContainText('DescribeInstances');
  await expect(bench.button('Stop')).toBeHidden();
});

test('code that is fetched on demand shows without waiting for any timer @sweep', async ({ page, bench }) => {
  await page.clock.install({ time: 0 });
  await bench.open(bug.twin);
  const dot = await bench.centreOf(bench.dot(bug.drag.event));
  await page.clock.pauseAt(3_600_000);
  await page.mouse.click(dot.x, dot.y);
  await expect(page.locator('.race-strip')).toContainText('stuck');
  await bench.buttonFor('Find races').press('Enter');
  await bench.item('Find races').press('Enter');
  await expect(bench.button('Search')).toBeVisible();
});

test('a disruption that is ticked is tried, and its race opens with the added action @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(
    readScenario({
      version: 1,
      profile: 'eks-1.31',
      nodes: [{ name: 'node-a' }, { name: 'node-b' }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web', node: 'node-a', volumes: ['data'], owner: 'deployment' }],
    }),
  );
  await bench.press('Find races');
  const dialog = page.getByRole('dialog', { name: 'Find races' });
  await dialog.getByText('Disruptions').click();
  await dialog.getByLabel('rollouts').check();
  await dialog.getByLabel('Look for').selectOption('rollout-stalled');
  await dialog.getByLabel('Runs', { exact: true }).selectOption('500');
  await bench.button('Search').click();
  const race = dialog.getByRole('article').filter({ hasText: '“roll out web” is added at 1 s.' }).first();
  await expect(race).toContainText('rollout-stalled');
  expect(await accessibilityFaults(page)).toEqual([]);
  await race.getByRole('button', { name: 'Open' }).click();
  await expect(bench.verdict).toContainText('the rollout of web never finishes');
  await bench.expectAt('user/rollout/web#1', 1000);
});
