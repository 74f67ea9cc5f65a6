import { expect } from '@playwright/test';
import { analyseScenario } from '../src/analysis/index.ts';
import { LIBRARY } from '../src/library/index.ts';
import { collectComplaints, test, WorkbenchPage } from './workbench.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

for (const { name, title, scenario, bug } of LIBRARY) {
  if (!bug) continue;

  test(`one drag turns the twin into ${name}, and its link gives the same run`, async ({
    page,
    bench,
    browser,
    complaints,
  }) => {
    await page.goto('./');
    await bench.choose(/^Scenario/, title);
    await bench.button('Show the healthy twin').click();
    await expect(bench.verdict).toContainText('Healthy');
    await expect(bench.hint).toContainText(bug.drag.toBreak);

    const target = await bench.centreOf(page.locator('.target'));
    await bench.pull(await bench.centreOf(bench.dot(bug.drag.event)), target.x + 2);
    await expect(bench.verdict, 'the verdict follows before the drop').toContainText(
      analyseScenario(scenario).summary,
    );
    await page.mouse.up();
    await expect(bench.verdict).toContainText(bug.expected.verdict, { ignoreCase: true });
    await expect(bench.hint).toContainText(bug.drag.toMend);
    for (const kind of bug.expected.findings)
      await expect(page.locator(`[data-finding="${kind}"]`).first()).toBeVisible();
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
    await elsewhere.close();
  });

  test(`${name} tells its story, and its fix can be applied and removed`, async ({ bench }) => {
    await bench.open(scenario);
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

    await bench.button(`Apply the ${bug.fix.label} fix`).click();
    const fixed = analyseScenario({ ...scenario, switches: { ...scenario.switches, ...bug.fix.switches } });
    await expect(bench.verdict).toContainText(fixed.summary);
    await expect(bench.hint).toContainText(bug.fix.note);

    await bench.button('Remove the fix').click();
    await expect(bench.verdict).toContainText(analyseScenario(scenario).summary);
    await expect(bench.hint).toContainText(bug.drag.toMend);
  });
}
