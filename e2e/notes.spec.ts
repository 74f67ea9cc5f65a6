import { expect, type Page } from '@playwright/test';
import type { Scenario } from '../src/scenario/types.ts';
import { BuilderPage } from './builder.ts';
import { saved } from './downloads.ts';
import { accessibilityFaults, entryNamed, eventMatching, test } from './workbench.ts';

// The viewer's zone is not the scenario's, and must not show.
test.use({ timezoneId: 'America/Los_Angeles', viewport: { width: 1280, height: 720 } });

const { scenario, analysis, story } = entryNamed('stale-device-path');
const DELETE = 'user/delete-pod/web-0#1';
const MARKUP = '</text><script>alert(1)</script> & **all** of it is kept, however long the note goes on';
const told: Scenario = {
  ...scenario,
  startsAt: '2026-03-14T09:26:00+05:30',
  notes: [
    { event: DELETE, text: 'Paged here' },
    { atMs: 240_000, text: MARKUP },
    { event: 'user/stop-controller#1', text: 'We restarted it' },
  ],
};

const flag = (page: Page, text: string) => page.locator('.note-flag', { hasText: text });
const notes = (page: Page) => page.getByRole('region', { name: 'Notes' }).getByRole('listitem');

test('a note is added to an event, moves with it, and is changed and removed', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.open(scenario);
  await bench.dot(DELETE).click();
  await bench.button('Add a note to this event').click();
  await expect(page.getByLabel('Note on this event')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(bench.panel.getByRole('alert')).toHaveText('It is empty.');
  await page.keyboard.type('Paged here, no 0');
  await page.keyboard.press('Enter');
  await expect(bench.button('Add a note to this event')).toBeFocused();
  await bench.scenario.toMatchObject({ notes: [{ event: DELETE, text: 'Paged here, no 0' }] });
  await expect(bench.hint).toContainText('Do it for me');

  const from = await bench.centreOf(bench.dot(DELETE));
  await bench.drag(from, from.x + 30);
  const dot = await bench.centreOf(bench.dot(DELETE));
  expect((await flag(page, 'Paged here').boundingBox())?.x).toBeCloseTo(dot.x, -0.5);

  await bench.button('Change note 1').click();
  await page.keyboard.type('7');
  await bench.button('Save note').click();
  await expect(flag(page, 'Paged here, no 07')).toBeVisible();
  await bench.button('Remove note 1').click();
  await expect(page.locator('.note-flag')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(flag(page, 'Paged here, no 07')).toBeVisible();
});

test('a note at the playhead outlasts a change of tab, a reload and the healthy twin @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(scenario);
  await bench.button('Add a note at the playhead').click();
  await page.getByLabel('Note at 0 s').pressSequentially('We added the taint');
  await bench.dot(DELETE).click();
  await page.getByRole('tab', { name: 'Story' }).click();
  await page.getByLabel('Note at 2 s').press('Enter');
  await bench.scenario.toMatchObject({ notes: [{ at: '2s', text: 'We added the taint' }] });

  await bench.button('Change note 1').click();
  await page.keyboard.type(' by mistake');
  await page.keyboard.press('Escape');
  await expect(notes(page)).toHaveText(['1We added the taint 2 s']);
  await expect(bench.panel).toContainText(story);

  await page.reload();
  await bench.press('Show the healthy twin');
  await expect(bench.verdict).toContainText('Healthy');
  await expect(flag(page, 'We added the taint')).toBeVisible();
});

test('a click on a flag goes to its note, and a dormant note is listed @sweep', async ({ page, bench }) => {
  await bench.open(told);
  await expect(notes(page).last()).toContainText(/We restarted it ?dormant .* does not happen in this run/);
  await flag(page, 'Paged here').click();
  await bench.expectSelected(analysis.event(DELETE));
  await expect(notes(page)).toHaveText(/Paged here/);
  await expect(notes(page)).toBeInViewport({ ratio: 1 });
  await flag(page, '</text>').click();
  await expect(bench.playhead).toHaveAttribute('aria-valuetext', '09:30:00 UTC+05:30');
  await expect(notes(page).nth(1)).toContainText(MARKUP);
  await expect(notes(page).nth(1)).toBeInViewport({ ratio: 1 });
  await bench.button('Change note 3').click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await bench.button('Save and move to 09:30:00 UTC+05:30').click();
  await expect(bench.panel).not.toContainText('dormant');
});

test('the builder sets the start, and the axis and the logs then tell the time of day @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(scenario, eventMatching(analysis, /DetachVolume/));
  await bench.tab('Cluster');
  await bench.enter('Starts at', '2026-03-14 09:26');
  await expect(bench.builder.getByRole('alert')).toContainText('has no time zone');
  await bench.enter('Starts at', '2026-03-14 09:25:57 UTC');
  await bench.scenario.toMatchObject({ startsAt: '2026-03-14T09:25:57Z' });
  await expect(bench.playhead).toHaveAttribute('aria-valuetext', /^09:26:\d\d\.\d+ UTC$/);
  await expect(bench.playhead.getByText('09:26:20', { exact: true })).toBeVisible();
  await bench.button('Close the builder').click();
  await bench.openTab('Logs');
  await expect(bench.panel).toContainText('times are in UTC');
  await expect(bench.panel).toContainText('I0314 09:26:');
});

test('an exported picture has the flags, each note whole and as text, and the zone @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(told);
  await bench.press('Export');
  const { text } = await saved(bench, 'Save SVG');
  const words = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return [...picture.querySelectorAll('text')].map(({ textContent }) => textContent);
  }, text);
  expect(text).not.toContain('<script');
  expect(words).toEqual(
    expect.arrayContaining([
      'Paged here',
      `2. 09:30:00 UTC+05:30: ${MARKUP}`,
      expect.stringContaining('does not happen in this run: We restarted it'),
      expect.stringContaining('0 s is 2026-03-14 09:26:00 UTC+05:30.'),
    ]),
  );
});

test('a picture has the flag of a note that the page has never drawn @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  await page.keyboard.press('t');
  await expect(bench.plot).toBeHidden();
  await bench.button('Add a note at the playhead').click();
  await page.getByLabel('Note at 0 s').fill('Paged here');
  await page.keyboard.press('Enter');
  await bench.press('Export');
  expect((await saved(bench, 'Save SVG')).text).toContain('>Paged here</text>');
});

test('a challenge is made without the notes, and its author is told @sweep', async ({ page, bench }) => {
  await bench.open(told);
  await page.evaluate(() => (location.hash = 'teach'));
  await expect(page.getByText('Its notes are left out')).toBeVisible();
  await expect(flag(page, 'Paged here')).toBeVisible();
  await bench.button('Make a challenge of this run').click();
  await expect(page.locator('.note-flag')).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.getItem('volrace.challenges'))).toMatch(
    /^(?!.*Paged).*web-0/,
  );
});
