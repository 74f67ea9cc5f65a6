import { expect, type Locator, type Page } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { decodeLink, encodeLink } from '../src/scenario/link.ts';
import { fleet } from '../src/ui/timeline/lanes/fleet.test-support.ts';
import { Audit } from './audit.ts';
import { BuilderPage } from './builder.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const { scenario, analysis, bug } = entryNamed('stale-device-path');
const creation = analysis.event(bug.drag.event);
const throttled = entryNamed('throttled-detach');

const focused = (page: Page) => page.locator(':focus');

/** Presses Tab until it gets there, and says how many presses that took. */
async function tabTo(target: Locator, key = 'Tab'): Promise<number> {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((it) => it === document.activeElement)) return presses;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target.toString()}`);
}

test('axe finds nothing on the workbench, light or dark', async ({ page, bench }) => {
  await page.goto('./');
  await bench.dot(creation.id).click();
  await expect(page.locator('.race-strip')).toContainText('stuck');
  await new Audit(page).check('a selected event');
});

test('axe finds nothing on any screen, light or dark @sweep', async ({ page }) => {
  test.setTimeout(400_000);
  const [bench, audit] = [new BuilderPage(page), new Audit(page)];
  const dialog = page.getByRole('dialog');
  const shown = (text: string | RegExp) => expect(page.getByText(text).first()).toBeVisible();
  await page.emulateMedia({ reducedMotion: 'reduce' });

  await test.step('the workbench', async () => {
    await page.goto('./');
    await shown('Do it for me');
    await bench.button('Play').focus();
    await expect(page.getByRole('tooltip')).toBeAttached();
    await audit.check('stuck, with a tip');
    await audit.checkPopup(/^Scenario/, 'Open the bug');
    await audit.checkPopup(/^Version/, 'CSI 2026');
    await audit.checkPopup('More tools', 'Take the tour');
    await audit.checkPopup('More about this run', 'The healthy twin');
    await audit.checkPopup('More player controls', 'Zoom in');
    await audit.checkPopup('More tabs', 'Machines');
    await page.locator('[data-thing="disk/data"]').click();
    await shown('Do it now');
    await audit.check('a thing of the Cluster view');
    await bench.button('Lanes').click();
    await audit.check('Lanes, with the small picture');
    await audit.checkPopup('Legend', 'An outage');
    await audit.checkPopup('Help', 'Glossary');
    await audit.checkPopup('Open', 'Choose a file');
    await audit.checkPopup('Share', 'Copy link');

    await bench.dot(eventMatching(analysis, /^ec2\/DescribeVolumes\/data\/precheck/).id).click();
    await audit.checkPopup('Hold until…', 'Pick a dot');
    await audit.checkPopup(/^Fault/, 'Stale read');
    await bench.dot(creation.id).click();
    await expect(page.locator('.race-strip')).toContainText('stuck');
    for (const tab of ['Story', 'Event', 'Terminal', 'State', 'Machines', 'Logs', 'Edits']) {
      await bench.openTab(tab);
      await expect(bench.panel).toContainText(/\w/);
      await audit.check(`Details: ${tab}`, 'aside');
    }

    await bench.button('Why?').first().click();
    await bench.compareWith('The healthy twin');
    await bench.press('Which versions');
    await bench.versionRanges();
    await audit.check('race windows, Why, a comparison and the versions');
    await bench.button('Close the versions').click();

    await bench.press('Show as a table');
    await audit.checkTabs('Tables', 'main');
    await bench.button('Back to the picture').click();

    await bench.press('Export');
    await audit.checkTabs('What to export', '[role="dialog"]');
    await page.keyboard.press('Escape');

    await bench.open(fleet(6, 3));
    await bench.button('Filter').click();
    await page.getByRole('menuitemcheckbox', { name: 'node-0' }).click();
    await audit.check('the filter menu', '[role="menu"]');
    await page.keyboard.press('Escape');
    await audit.check('many volumes, filtered', 'main');

    await bench.open(throttled.bug.twin);
    await page.goto('./#v1.broken');
    await shown('Could not open the link');
    await audit.check('healthy, with a notice');
  });

  await test.step('the finder', async () => {
    await bench.press('Find races');
    await dialog.getByLabel('Runs', { exact: true }).selectOption('500');
    await bench.button('Search').click();
    await expect(dialog.getByRole('status')).toContainText(/^Found \d+ races? .*500 runs/, {
      timeout: 60_000,
    });
    await audit.check('the finder');
    await page.keyboard.press('Escape');
  });

  await test.step('the builder', async () => {
    await bench.open(throttled.scenario);
    await bench.button('Build').click();
    await audit.checkTabs('Parts of the scenario', 'aside');
    await bench.tab('YAML');
    await bench.appendYaml('\nprofil: none');
    await expect(bench.builder.getByRole('alert')).toBeVisible();
    await audit.check('YAML with an error', 'aside');
    await bench.tab('Steps');
    await bench.builder.locator('li [aria-expanded="false"]').last().click();
    await bench.button('Add an action').click();
    await expect(page.getByRole('menu')).toBeVisible();
    await audit.check('a form, a fault window and the action menu');
    await page.keyboard.press('Escape');
  });

  await test.step('importing', async () => {
    await bench.button('Import logs').click();
    await shown('What happened to your volume?');
    await audit.check('the paste form');
    await bench.button('Try it on simulated logs').click();
    await shown(/lines understood/);
    await audit.check('imported logs');
    await audit.checkTabs('About the logs', '.import .panel');
    await bench.button('Close').click();
  });

  await test.step('the course', async () => {
    const pages = {
      learn: 'Make challenges',
      'learn/tour': 'A pod that never starts',
      'learn/tour/belief': 'Controller believes',
      'learn/silent-node': 'Nodes, abridged',
      'learn/silent-node/end': 'How to recognise this',
      'talk/3': 'Who believes what',
      'talk/notes': '60 minutes',
      drill: 'Page me',
      'drill/new': 'Best known fix',
      teach: 'Make a challenge of this run',
    };
    for (const [address, text] of Object.entries(pages)) {
      await page.goto(`./#${address}`);
      await shown(text);
      await audit.check(address);
    }
  });
});

test('the table tells the run, and an event is selected and moved in it by keyboard', async ({
  page,
  bench,
}) => {
  const table = page.getByRole('region', { name: 'Timeline as a table' });
  const rowOf = (id: string) => table.locator(`[data-row=${JSON.stringify(id)}]`);
  await page.goto('./');
  await expect(bench.plot).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(bench.button('Read the timeline as a table')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(focused(page)).toHaveAccessibleName('delete web-0, You, 2 s');
  await expect(table.getByRole('row', { name: /records it as attached/ }).first()).toContainText(
    /17.75 s.*Controller.*DescribeInstances.*Controller believes: attached to node-a.*ghost-attachment/,
  );
  await expect(table.getByRole('row', { name: /device wait times out/ }).first()).toContainText(
    'repeats for ever',
  );

  const ids = await table.locator('[data-row]').evaluateAll((rows) => rows.map(({ dataset }) => dataset.row));
  for (let place = 0; place < ids.indexOf(creation.id); place++) await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('complementary').getByRole('heading').first()).toHaveText(creation.label);
  for (const _ of [1, 2, 3]) await page.keyboard.press('Shift+ArrowRight');
  expect(Number(await rowOf(creation.id).getAttribute('data-at-ms'))).toBeGreaterThan(creation.atMs);
  await expect(focused(page), 'the focus moves with its row').toHaveAccessibleName(/^create web-1/);
  await page.keyboard.press('Tab');
  await page.keyboard.type('1s\n');
  await expect(rowOf(creation.id)).toContainText('moved 1 s later');
  await expect(bench.verdict).toContainText('Healthy');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('t');
  await expect(bench.dot(creation.id)).toBeFocused();

  await bench.open(scenario);
  await page.keyboard.press('t');
  await table.getByLabel('List plumbing').check();
  await table.getByLabel('List repeats').check();
  await expect(table.getByRole('status')).toHaveText(`Rows 1 to 50 of ${analysis.events.length}`);
  await bench.button('Next page').press('Enter');
  await rowOf(analysis.events[50].id).getByRole('rowheader').getByRole('button').click();
  await page.keyboard.press('ArrowUp');
  await expect(rowOf(analysis.events[49].id).locator(':focus'), 'the page turns with it').toBeInViewport();
  await bench.button('Next page').click();
  await bench.press('Show the healthy twin');
  for (const option of ['List plumbing', 'List repeats']) await table.getByLabel(option).check();
  await expect(table.getByRole('status'), 'another scenario starts at its top').toContainText('Rows 1 to');
  await bench.button('Undo').click();

  await table.getByRole('tab', { name: 'Who believes what' }).click();
  await expect(table.getByRole('row', { name: /stale-device-path/ })).toContainText(
    /kubelet node-a.*waiting for \/dev\/xvdbl.*the end/,
  );

  await page.goto('./#learn/tour/belief');
  await expect(table.getByRole('row', { name: /create web-1/ }).first()).toBeVisible();
  await expect(table.locator(':focus'), 'a lesson is read from its text').toHaveCount(0);
});

test('Tab reaches every feature in reading order, and each gives the focus back @sweep', async ({
  page,
  bench,
}) => {
  const popup = page.locator('[role="dialog"], [role="menu"]');
  await bench.open(scenario, creation);
  const popups = [
    /^Scenario/,
    /^Version/,
    'Import logs',
    'More tools',
    'Share',
    'More about this run',
    'Legend',
    'More player controls',
    'More tabs',
    'Hold until…',
  ];
  for (const name of popups) {
    expect(await tabTo(bench.button(name)), `stops before ${name}`).toBeLessThan(22);
    await page.keyboard.press('Enter');
    await expect(popup.and(page.locator(':focus-within'))).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(bench.button(name)).toBeFocused();
  }
  await bench.expectSelected(creation);

  await tabTo(bench.dot(creation.id), 'Shift+Tab');
  await page.keyboard.press('?');
  await expect(popup).toContainText('Switch between the timeline and its table t');
  await page.keyboard.press('Escape');
  await expect(bench.dot(creation.id)).toBeFocused();

  const chooseByKeys = async (menu: Locator, name: string | RegExp) => {
    await menu.press('Enter');
    await tabTo(bench.item(name), 'ArrowDown');
    await page.keyboard.press('Enter');
  };
  for (const name of ['Find races', 'How often?', 'Open', 'Export', 'Help']) {
    await chooseByKeys(bench.buttonFor(name), name);
    await expect(page.getByRole('dialog').and(page.locator(':focus-within'))).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(bench.buttonFor(name)).toBeFocused();
  }
  const more = bench.button('More about this run');
  for (const [item, closer] of [
    [/^Which versions/, 'Close the versions'],
    [/^The healthy twin/, 'End the comparison'],
    [/^Apply the/, 'Remove the fix'],
  ] as const) {
    await chooseByKeys(more, item);
    await expect(more).toBeFocused();
    await bench.button(closer).press('Enter');
    await expect(more).toBeFocused();
  }
  await bench.button('Build').press('Enter');
  await bench.button('Close the builder').press('Enter');
  await expect(bench.button('Build')).toBeFocused();

  await bench.button('Skip to the side panel').press('Enter');
  await expect(page.getByRole('tab', { name: 'Event' })).toBeFocused();
  await bench.button('Skip to the events').press('Enter');
  await expect(bench.dot(creation.id)).toBeFocused();
  await tabTo(page.getByRole('link', { name: 'Learn' }), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle(/^Course/);
});

for (const [reducedMotion, moves] of [
  ['no-preference', true],
  ['reduce', false],
] as const) {
  test(`with the motion setting "${reducedMotion}" the picture ${moves ? 'moves' : 'cuts'} @sweep`, async ({
    page,
    bench,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await bench.open(scenario);
    await expect(page.locator('.dot-halo')).toHaveCSS('animation-name', moves ? 'beckon' : 'none');
    const glides = await page.locator('.lanes').evaluateHandle((lanes) => {
      const changes: MutationRecord[] = [];
      new MutationObserver((records) => changes.push(...records)).observe(lanes, {
        attributeFilter: ['aria-busy'],
      });
      return changes;
    });
    await bench.button('Do it for me').click();
    await expect(bench.verdict).toContainText('Healthy');
    expect(await glides.evaluate((changes) => changes.length > 0)).toBe(moves);
  });
}

test('Back and Forward go between scenarios, each as it was left @sweep', async ({ page, bench }) => {
  const linked = entryNamed('pod-moves');
  const mended = analyseScenario(throttled.bug.twin);
  const entries = () => page.evaluate(() => history.length);
  await page.goto('./');
  const before = await entries();

  await bench.openFromLibrary(throttled.title);
  await bench.button('Do it for me').click();
  await expect(bench.verdict).toContainText(mended.summary);
  await bench.button('Step').click();
  const playheadMs = await bench.playhead.getAttribute('aria-valuenow');
  await bench.press('Open');
  await page.keyboard.insertText(
    encodeLink({ scenario: linked.scenario, playheadMs: 0, selection: null, verdict: null }, ''),
  );
  await page.keyboard.press('Enter');
  await expect(bench.verdict).toContainText(linked.analysis.summary);
  expect(await entries(), 'edits and steps add none').toBe(before + 2);

  await page.goBack();
  await expect(bench.verdict).toContainText(mended.summary);
  await expect(bench.playhead).toHaveAttribute('aria-valuenow', playheadMs);
  await page.goBack();
  await expect(bench.verdict).toContainText(analysis.summary);
  await page.goForward();
  await expect(bench.verdict).toContainText(mended.summary);

  await bench.button('Do it for me').click();
  await expect.poll(() => decodeLink(page.url()).verdict).toBe(throttled.analysis.verdict);
  await page.reload();
  await expect(bench.verdict).toContainText(throttled.analysis.summary);
  await page.goForward();
  await expect(bench.verdict, 'an edit and a reload keep the way forward').toContainText(
    linked.analysis.summary,
  );
  expect(await entries()).toBe(before + 2);
});
