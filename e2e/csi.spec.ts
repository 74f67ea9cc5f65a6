import { expect } from '@playwright/test';
import { entryNamed, eventMatching, test } from './workbench.ts';

test('a CSI bug is followed through its chain, waits, machines and logs', async ({ page, bench }) => {
  const { scenario, analysis } = entryNamed('throttled-unpublish');
  await bench.open(scenario);

  await bench.button('Why?').first().click();
  await expect(bench.panel).toContainText('The attacher takes a final error for "detached"');
  await bench.button('What would clear it?').click();
  await expect(page.getByRole('group', { name: 'Remedies that help' })).toContainText('Detach data by hand');

  await bench.openTab('Logs');
  const mistake = page.locator('[data-line-of]').filter({ hasText: 'with error' });
  await page.getByRole('checkbox', { name: 'Only misleading' }).click();
  await bench.choose(/^Source/, 'csi-attacher');
  await expect(mistake).toContainText('lets the VolumeAttachment go');
  await mistake.click();
  await bench.expectSelected(eventMatching(analysis, /^attacher\/rpc-reply/));

  await bench.openTab('Machines');
  const chart = page.getByRole('img', { name: 'Statechart: External attacher' });
  await expect(chart.locator('text[data-taken="true"]', { hasText: 'counts as detached' })).toBeInViewport();

  await bench.openTab('State');
  await expect(bench.panel).toContainText('being deleted; has the finalizer');
  await bench.press('End');
  await expect(bench.panel).toContainText('nothing compares EC2 with the VolumeAttachments');
  await bench.panel.locator('.term', { hasText: 'CSINode' }).first().hover();
  await expect(page.getByRole('tooltip').filter({ hasText: 'attach limit' })).toBeVisible();

  await bench.openTab('Terminal');
  await bench.enter('kubectl get volumeattachment');
  await expect(bench.printed.locator('.terminal-stdout')).toHaveText([
    /^NAME/,
    /ebs\.csi\.aws\.com .* node-b +false/,
  ]);
});
