import { expect, type Locator } from '@playwright/test';
import { explainEvent } from '../src/explain/explain-event.ts';
import { entryNamed, eventMatching, test, type WorkbenchPage } from './workbench.ts';

const { scenario, analysis } = entryNamed('slow-detach-opens-guard');
const call = eventMatching(analysis, /^ec2\/DetachVolume/);

/** One press closes it, and leaves the selection and a focus. */
async function expectEscapeCloses({ page, selected }: WorkbenchPage, part: Locator): Promise<void> {
  await expect(part).toBeVisible();
  // A tip lies over everything, and would take the press.
  await page.mouse.move(0, 0);
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(part).toBeHidden();
  await expect(selected.or(page.locator('[data-row] [aria-pressed="true"]'))).toHaveCount(1);
  await expect(page.locator(':focus')).toBeVisible();
}

test('Escape closes each dialog and menu, also from a search field @sweep', async ({ page, bench }) => {
  await bench.open(scenario, call);
  for (const name of [/^Scenario/, 'Hold until…']) {
    await bench.button(name).click();
    await page.getByRole('searchbox').fill('attach');
    await expectEscapeCloses(bench, page.getByRole('dialog'));
    await expect(bench.button(name)).toBeFocused();
  }
  for (const name of [
    'Find races',
    'How often?',
    'Import logs',
    'Open',
    'Export',
    'Help',
    'Share',
    'Legend',
    'Fault',
    'Filter',
  ]) {
    await bench.press(name);
    await expectEscapeCloses(bench, page.getByRole('dialog').or(page.getByRole('menu')));
    await expect(bench.buttonFor(name)).toBeFocused();
  }
});

test('Escape closes one thing for each press, the last opened first, and then deselects', async ({
  page,
  bench,
}) => {
  await bench.open(scenario, call);
  await bench.press('Which versions');
  await bench.compareWith('The healthy twin');
  await bench.selected.press('t');
  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'Switches' }).click();
  await page.getByRole('searchbox').fill('detach');

  const parts = [
    page.getByRole('complementary', { name: 'Builder' }),
    page.getByRole('region', { name: 'Timeline as a table' }),
    bench.button(/^Swap/),
    page.getByRole('region', { name: 'Versions' }),
  ];
  for (const part of parts) await expect(part).toBeVisible();
  for (const part of parts) await expectEscapeCloses(bench, part);
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(0);
});

test('Escape closes what the side panel opens @sweep', async ({ page, bench }) => {
  await bench.open(scenario, call);
  const delay = page.getByLabel('Delay');
  await bench.button('Hold until…').click();
  await bench.button('Pick a dot').click();
  await bench.selected.click();
  await expectEscapeCloses(bench, bench.notices.getByText('cannot wait for itself'));
  await expectEscapeCloses(bench, bench.hint.getByText('must wait for'));

  await page.getByText('How early can it come?').click();
  await expectEscapeCloses(bench, bench.panel.getByText(explainEvent(analysis, call).heldBy));
  await delay.fill('soon');
  await delay.press('Enter');
  await expectEscapeCloses(bench, bench.panel.getByRole('alert'));

  await bench.button('Why?').click();
  await page.getByRole('list', { name: 'Chain of events' }).getByRole('button').first().click();
  await expectEscapeCloses(bench, page.getByRole('list', { name: 'Chain of events' }));

  for (const tab of ['Terminal', 'Machines', 'Logs']) {
    await bench.openTab(tab);
    await bench.button('Widen the panel').click();
    if (tab === 'Logs') await page.getByRole('searchbox').fill('attach');
    await expectEscapeCloses(bench, bench.button('Narrow the panel'));
  }
  await expect(page.getByRole('searchbox')).toHaveValue('attach');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(bench.selected).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(0);
});

test('in the builder, Escape first discards what is half typed, or stops a drawing @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(scenario, call);
  const builder = page.getByRole('complementary', { name: 'Builder' });
  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'Timings' }).click();
  const field = builder.getByRole('textbox').first();
  const value = await field.inputValue();
  await field.fill('77');
  await page.keyboard.press('Escape');
  await expect(field).toHaveValue(value);
  await expectEscapeCloses(bench, builder);
  await expect(bench.button('Build')).toBeFocused();

  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'Steps' }).click();
  await bench.choose(/^Draw a fault/, 'Throttle');
  await expectEscapeCloses(bench, bench.timeline.getByText('drag sideways here'));
  await page.getByRole('tab', { name: 'YAML' }).click();
  await page.getByLabel('The scenario as YAML').click();
  await expectEscapeCloses(bench, builder);
});
