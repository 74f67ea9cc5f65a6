import { expect } from '@playwright/test';
import { BuilderPage } from './builder.ts';
import { entryNamed, test } from './workbench.ts';

const OF_AWS = /\b(AWS|EC2|EBS)\b/;

test('the picker moves delete-before-detach to Cinder, in OpenStack’s words, and the link keeps it', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(entryNamed('delete-before-detach').scenario);
  await expect(page.locator('body')).not.toContainText(/Cinder|OpenStack|Nova/);
  await bench.button(/^Version/).click();
  await page.getByRole('combobox', { name: 'Find a version' }).pressSequentially('cinder 3.3');
  await bench.preset('Cinder, OpenShift 3.3').click();

  await expect(bench.verdict).toContainText('PV Failed');
  await expect(bench.timeline).toContainText('DeleteVolume: 400');
  await expect(bench.panel).toContainText('Nothing was tried on a live OpenStack');
  for (const tab of ['Event', 'Logs', 'Machines']) {
    await bench.openTab(tab);
    await expect(page.locator('body')).not.toContainText(OF_AWS);
  }

  await expect(async () => {
    await page.reload();
    await expect(bench.button(/^Version/)).toContainText('Cinder, OpenShift 3.3', { timeout: 2000 });
  }).toPass();
});

test('the picker says by name what keeps a scenario off OpenStack', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.open(entryNamed('throttled-detach').scenario);
  await bench.button(/^Version/).click();
  await page.getByRole('combobox', { name: 'Find a version' }).pressSequentially('cinder 2026');
  await expect(page.getByRole('dialog')).toContainText('"throttle" has no meaning on OpenStack');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
});
