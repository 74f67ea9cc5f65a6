import { expect } from '@playwright/test';
import { entryNamed, test } from './workbench.ts';

const [first, second] = [entryNamed('slow-detach-opens-guard'), entryNamed('pod-moves')];

test('searches and choices do not follow into the next scenario @sweep', async ({ page, bench }) => {
  await bench.open(first.scenario);
  await bench.openTab('Machines');
  const picker = bench.panel.getByRole('button', { expanded: false }).first();
  const following = await picker.innerText();
  await picker.click();
  await page.getByRole('menuitem').last().click();
  await bench.openTab('Logs');
  await page.getByRole('searchbox').fill('zebra');
  await bench.panel.getByText('Only misleading').click();
  await bench.button('Widen the panel').click();
  await bench.button('Why?').click();
  await bench.button('Filter').click();
  await page.getByRole('menuitemcheckbox').first().click();
  await page.keyboard.press('Escape');
  await bench.press('Show as a table');
  for (const name of [/repeats/i, /plumbing/i]) await page.getByRole('checkbox', { name }).click();
  await bench.button('Next page').click();

  await bench.openFromLibrary(second.title);
  await expect(bench.verdict).toContainText(second.analysis.summary);
  await expect(page.getByRole('list', { name: 'Chain of events' })).toBeHidden();
  await expect(bench.button('Filter')).toBeVisible();
  await expect(page.getByRole('checkbox', { name: /repeats/i })).not.toBeChecked();
  await expect(page.getByText(/^(Rows 1 to|\d+ rows)/)).toBeVisible();
  await bench.openTab('Logs');
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(bench.panel.getByText('Only misleading')).not.toBeChecked();
  await expect(bench.button('Widen the panel')).toBeVisible();

  await bench.openFromLibrary(first.title);
  await bench.openTab('Machines');
  await expect(picker).toHaveText(following, { useInnerText: true });
});
