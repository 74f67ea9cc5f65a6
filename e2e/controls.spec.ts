import { expect, type Locator } from '@playwright/test';
import { entryNamed, foundingBugs, test } from './workbench.ts';

test.use({ viewport: { width: 1280, height: 720 } });

const CONTROLS = 'button, a[href], input, select, summary, [role="button"]';
/** The marks of the two pictures, the glossary's terms, and the skip links that only the Tab key shows. */
const NOT_COUNTED = '[data-event-id], [data-thing], .term, .skip-links *';

test('the first screen has few controls, and one hint with one action', async ({ page, bench }) => {
  const { analysis, bug } = entryNamed('stale-device-path');
  await page.goto('./');
  await expect(bench.plot).toBeVisible();
  await expect(page.locator(`:is(${CONTROLS}):not(${NOT_COUNTED})`).filter({ visible: true })).toHaveText([
    /^Scenario/,
    /^Version/,
    'Build',
    'Learn',
    'Import logs',
    'More',
    'Share',
    'Why?',
    'What would clear it?',
    'More',
    'Lanes',
    'Cluster',
    'Do it for me',
    'Back',
    'Play',
    'Step',
    'Next disagreement',
    'More',
    'Story',
    'Event',
    'Terminal',
    'More',
    bug.source.label,
    ...analysis.findings.flatMap(({ kind }) => [new RegExp(kind), 'Why?']),
    'Add a note at the playhead',
  ]);
  await expect(page.getByRole('banner').locator('.button-primary')).toHaveText('Share');
});

test('Undo, Reset and Fit come and go without moving another button @sweep', async ({ page, bench }) => {
  const places = (...names: string[]) => Promise.all(names.map((name) => bench.button(name).boundingBox()));
  const fixed = ['Step', 'Next disagreement', 'More player controls'];
  await page.goto('./');
  const atFirst = await places(...fixed);

  await bench.button('Do it for me').click();
  await bench.press('Zoom in');
  const [undo, reset, fit] = await places('Undo', 'Reset', 'Fit');
  expect(await places(...fixed)).toEqual(atFirst);

  await bench.button('Reset').click();
  await expect(bench.button('Reset')).toBeHidden();
  expect(await places('Undo', 'Fit')).toEqual([undo, fit]);
  await bench.button('Fit').click();
  await expect(bench.button('Fit')).toBeHidden();
  await bench.button('Undo').press('Enter');
  expect(await places('Undo', 'Reset')).toEqual([undo, reset]);
  await page.keyboard.press('Enter');
  await expect(bench.button('Undo')).toBeHidden();
  await expect(bench.button('More player controls')).toBeFocused();
  expect(await places(...fixed)).toEqual(atFirst);

  await page.keyboard.press('Enter');
  await expect(bench.item('Redo')).toContainText(/Shift\+Z/);
  await expect(bench.item('Redo')).toBeEnabled();
  await expect(bench.item('Zoom out')).toBeDisabled();
});

test('a tab from More stays in the row, and a dormant edit brings out its own @sweep', async ({
  page,
  bench,
}) => {
  const tabs = page.getByRole('tablist', { name: 'Details' }).getByRole('tab');
  await page.goto('./');
  await bench.openTab('Logs');
  await bench.openTab('Story');
  await expect(tabs).toHaveText(['Story', 'Event', 'Terminal', 'Logs']);
  await bench.openTab('Machines');
  await expect(tabs).toHaveText(['Story', 'Event', 'Terminal', 'Machines']);

  await bench.chooseVersion('CSI 2026');
  await bench.openTab('Story');
  await expect(tabs).toHaveText(['Story', 'Event', 'Terminal', /^Edits.*1 dormant/]);
  expect((await tabs.last().boundingBox())?.y, 'in one row').toBe((await tabs.first().boundingBox())?.y);

  await bench.openFromLibrary(entryNamed('pod-moves').title);
  await expect(tabs).toHaveText(['Story', 'Event', 'Terminal']);
});

/** The lanes whose middle is neither scrolled away nor under the axis. */
function lanesInSight(timeline: Locator): Promise<string[]> {
  return timeline.evaluate((scroller) => {
    const top = scroller.querySelector('.axis-row')?.getBoundingClientRect().bottom ?? Infinity;
    const { bottom } = scroller.getBoundingClientRect();
    return [...scroller.querySelectorAll<HTMLElement>('.lane-name')]
      .filter((lane) => {
        const { y, height } = lane.getBoundingClientRect();
        return y + height / 2 > top && y + height / 2 < bottom;
      })
      .map(({ dataset, textContent }) => dataset.view ?? `events of ${textContent}`);
  });
}

test('Compare and Which versions push no event lane of a founding bug out of sight @sweep', async ({
  page,
  bench,
}) => {
  test.slow();
  for (const { name, scenario, analysis } of foundingBugs()) {
    await bench.open(scenario);
    const events = (await lanesInSight(bench.timeline)).filter((lane) => lane.startsWith('events'));
    // A verdict of four lines leaves no room for the last lane even before.
    expect(events.length, name).toBeGreaterThanOrEqual(analysis.actors.length - 1);
    const expectInSight = (when: string) =>
      expect
        .poll(() => lanesInSight(bench.timeline), { message: `${name}, ${when}` })
        .toEqual(expect.arrayContaining([...events, 'asow', 'aws', 'kubelet']));

    await bench.press('Which versions');
    await bench.versionRanges();
    await expectInSight('with the versions');
    await bench.compareWith('The healthy twin');
    await expect(bench.button('Swap')).toBeInViewport();
    await expect(bench.button('Close the versions')).toBeInViewport();
    await expectInSight('with both');
    await bench.button('Close the versions').click();
    await bench.compareWith('The .* fix on');
    await expect(page.getByRole('region', { name: 'Comparison' })).toContainText('fix');
    await expectInSight('compared with its fix');
    await bench.button('End the comparison').click();
    await expect(bench.timeline).toHaveJSProperty('scrollTop', 0);
  }
});

test('nor do they push the events out from under the Cluster view @sweep', async ({ page, bench }) => {
  for (const { name, scenario } of foundingBugs()) {
    await bench.open(scenario, undefined, 'cluster');
    await bench.press('Which versions');
    await bench.compareWith('The healthy twin');
    await expect(page.getByRole('region', { name: 'Comparison' })).toBeVisible();
    await expect(bench.plot, name).toBeInViewport({ ratio: 0.99 });
    await expect(bench.button('Step'), name).toBeInViewport({ ratio: 1 });
    await bench.button('Close the versions').click();
    await bench.button('End the comparison').click();
  }
});

test('a comparison that begins in the Cluster view has every event lane in sight in Lanes @sweep', async ({
  page,
  bench,
}) => {
  for (const { name, scenario, analysis } of foundingBugs()) {
    await bench.open(scenario, undefined, 'cluster');
    await bench.compareWithVersion('CSI 2026');
    await bench.button('Lanes').click();
    await expect
      .poll(async () => (await lanesInSight(bench.timeline)).filter((lane) => lane.startsWith('events')), {
        message: name,
      })
      .toHaveLength(analysis.actors.length);
    await expect(page.getByRole('region', { name: 'Comparison' })).toBeVisible();
  }
});
