import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { withFix } from '../src/library/fix.ts';
import { LIBRARY } from '../src/library/index.ts';
import type { BugNotes, LibraryEntry } from '../src/library/types.ts';
import { collectComplaints, entryNamed, foundingBugs, test, WorkbenchPage } from './workbench.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'], reducedMotion: 'reduce' });

/** Opens a bug's twin, and makes its one drag with the mouse. */
async function breakTwin(
  bench: WorkbenchPage,
  { name, scenario }: LibraryEntry,
  bug: BugNotes,
): Promise<void> {
  await bench.open(bug.twin);
  await expect(bench.hint, name).toContainText(bug.drag.toBreak);
  await expect(bench.panel, name).toContainText('only after the drag');
  const target = await bench.centreOf(bench.page.locator('.target'));
  await bench.pull(await bench.centreOf(bench.dot(bug.drag.event)), target.x + 2);
  await expect(bench.verdict, `${name}, before the drop`).toContainText(analyseScenario(scenario).summary);
  await bench.page.mouse.up();
  await expect(bench.hint, name).toContainText(bug.drag.toMend);
}

test('one drag turns each of the other twins into its bug @sweep', async ({ bench }) => {
  test.slow();
  for (const entry of LIBRARY.filter(({ founding }) => !founding)) {
    if (!entry.bug) continue;
    await breakTwin(bench, entry, entry.bug);
    await bench.expectOffered('No known fix', !entry.bug.fix);
  }
});

test('a remedy changes the scenario, keeps its story through a reload, and can be removed', async ({
  page,
  bench,
}) => {
  const entry = entryNamed('rolling-update-deadlock');
  const { bug } = entry;
  if (!bug?.fix) throw new Error('It has no remedy');
  await breakTwin(bench, entry, bug);
  await bench.press('Apply the Recreate strategy remedy');
  await expect(page.locator('.verdict')).toHaveAttribute('data-verdict', 'healthy');
  await expect(bench.hint).toContainText(bug.fix.note);
  await page.reload();
  await expect(bench.hint).toContainText(bug.fix.note);
  await bench.button('Remove the remedy').click();
  await expect(page.locator('.verdict')).toHaveAttribute('data-verdict', 'stuck');
  await expect(bench.hint).toContainText(bug.drag.toMend);
});

for (const entry of foundingBugs()) {
  const { name, scenario, analysis, bug } = entry;
  if (!bug?.fix) throw new Error(`${name} has no fix`);
  const { fix } = bug;

  test(`one drag gives ${name}, its link gives the same run, and its fix can be tried`, async ({
    page,
    bench,
    browser,
    complaints,
  }) => {
    await breakTwin(bench, entry, bug);
    await expect(page.locator('.verdict')).toHaveAttribute('data-verdict', bug.expected.verdict);
    for (const kind of bug.expected.findings)
      await expect(page.locator(`[data-finding="${kind}"]`).first()).toBeVisible();
    const inferred = analysis.findings.filter(({ kind }) => bug.inferred.includes(kind));
    await expect(bench.verdict.getByText('Inferred, not reported')).toHaveCount(Math.min(inferred.length, 1));
    for (const { label } of inferred) await expect(bench.verdict).toContainText(`“${label}”`);
    const run = await bench.run();

    await bench.button('Share').click();
    await bench.button('Copy link').click();
    await expect(bench.button('Copied')).toBeVisible();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.keyboard.press('Escape');

    const elsewhere = await browser.newContext();
    collectComplaints(elsewhere, complaints);
    const reader = new WorkbenchPage(await elsewhere.newPage());
    await reader.page.goto(link);
    await expect(reader.verdict).toHaveText((await bench.verdict.textContent()) ?? '');
    await expect(reader.selected).toHaveAttribute('data-event-id', bug.drag.event);
    expect(await reader.run()).toEqual(run);
    await expect(reader.page.getByRole('tab', { name: 'Event' })).toHaveAttribute('aria-selected', 'true');
    await elsewhere.close();

    await page.getByRole('tab', { name: 'Story' }).click();
    await expect(bench.panel.getByRole('link', { name: bug.source.label })).toHaveAttribute(
      'href',
      bug.source.url,
    );
    if (bug.caveat) await expect(bench.panel).toContainText(bug.caveat);
    for (const kind of bug.inferred) {
      await expect(bench.panel.getByRole('listitem').filter({ hasText: kind }).first()).toContainText(
        'inferred',
      );
    }

    await bench.press(`Apply the ${fix.label} fix`);
    const fixed = analyseScenario(withFix(scenario, bug));
    await expect(bench.verdict).toContainText(fixed.summary);
    await expect(bench.hint).toContainText(fix.note);

    await bench.button('Remove the fix').click();
    await expect(bench.verdict).toContainText(analysis.summary);
    await expect(bench.hint).toContainText(bug.drag.toMend);
  });
}
