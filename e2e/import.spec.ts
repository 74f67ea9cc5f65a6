import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { decodeLink } from '../src/scenario/link.ts';
import { accessibilityFaults, test } from './workbench.ts';

const report = (name: string) => readFileSync(`src/import/reports/${name}.txt`, 'utf8');

function partsOf(page: Page) {
  const view = page.getByRole('dialog', { name: 'Import logs' });
  return {
    view,
    headline: view.getByRole('status', { name: 'Diagnosis' }),
    chart: view.getByRole('group', { name: 'The observed run' }),
    line: view.getByRole('region', { name: 'Source line' }),
    panel: view.getByRole('tabpanel'),
    press: (name: string | RegExp) => view.getByRole('button', { name, exact: true }).click(),
    async paste(text: string) {
      await view.getByRole('textbox', { name: 'Logs' }).focus();
      await page.keyboard.insertText(text);
      await this.press('Read logs');
    },
  };
}

async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
  }
}

test('a pasted report is drawn, diagnosed, reproduced and handed to the workbench', async ({
  page,
  bench,
}) => {
  const parts = partsOf(page);
  const { view, headline, chart, line, panel, press } = parts;
  await page.goto('./');
  await bench.button('Import logs').click();
  await parts.paste(report('annotated-timeline'));
  await expect(headline).toContainText('ip-10-0-131-7 uses another device name');
  await expect(headline).toContainText('Known bug: Stale device path');
  for (const certainty of ['observed', 'inferred', 'unknown'])
    await expect(chart.locator(`[data-certainty="${certainty}"]`).first()).toBeVisible();

  await chart.getByRole('button', { name: /^detach, Controller/ }).click();
  await expect(line).toContainText('paste:4');
  await expect(line).toContainText('DetachVolume started');
  await page.keyboard.press('ArrowRight');
  await expect(line).toContainText('DetachVolume.Detach succeeded');
  await panel.getByText('Known bug').click();
  await panel.getByRole('button', { name: 'paste:20' }).first().click();
  await expect(line).toContainText('BulkVerifyVolumes');
  await expectAccessible(page);

  await press('Reproduce in the model');
  await expect(headline).toContainText('One possible cause');
  await expect(panel.getByRole('region', { name: 'Matched' })).toContainText('sync finds it missing');
  await expect(chart.locator('[data-basis="simulated"]').first()).toBeVisible();
  await press('Open in the workbench');
  await expect(view).toBeHidden();
  await expect(bench.verdict).toContainText('Stuck');
  await expect(bench.panel).toContainText('One possible cause: Stale device path');
  const shared = () => (page.url().includes('#') ? JSON.stringify(decodeLink(page.url())) : '');
  await expect.poll(shared).toContain('One possible cause');
  expect(shared()).not.toMatch(/vol-|pvc-|ip-10|queue/);

  await bench.button('Import logs').click();
  await view.getByLabel('Keep the real names').check();
  await expect(panel).toContainText('queue-1 never starts');
  await press('Open in the workbench');
  await expect.poll(shared).toContain('vol-07c1d2e3f4a5b6c78');

  await bench.button('Import logs').click();
  await press('Make a drill');
  await expect(page.getByRole('region', { name: 'Your drill' })).toContainText(
    'Pod default/queue-1 is not ready.',
  );
});

test('a cause comes with its outlook, its line and one command, and healthy logs get none @sweep', async ({
  page,
  bench,
}) => {
  const parts = partsOf(page);
  const { headline, line, panel, press } = parts;
  const labelled = (name: string) => readFileSync(`src/import/labelled/${name}.log`, 'utf8');
  await page.goto('./');
  await bench.button('Import logs').click();
  await parts.paste(labelled('causes/iam-denies-attach'));
  await expect(headline).toContainText(
    /high confidence.*AWS denies the call to attach .*UnauthorizedOperation/,
  );
  await expect(panel.getByRole('region', { name: 'Does it clear?' })).toContainText('not clear by itself');
  await expect(panel.getByRole('region', { name: 'To settle it' })).toContainText(
    'logs -l app=ebs-csi-controller',
  );
  await panel.getByRole('region', { name: 'The lines that show it' }).getByRole('button').first().click();
  await expect(line).toContainText('You are not authorized');
  await expect(panel.getByText('Known bug')).toHaveCount(0);
  await expectAccessible(page);

  await press('Start again');
  await parts.paste(labelled('healthy/two-volumes'));
  await expect(headline).toContainText(/No cause.*These lines show nothing going wrong/);
});

test('a cause that is over still shows its confidence @sweep', async ({ page, bench }) => {
  const parts = partsOf(page);
  await page.goto('./');
  await bench.button('Import logs').click();
  await parts.paste(readFileSync('src/import/samples/describe-pod-multi-attach.log', 'utf8'));
  await expect(parts.headline).toContainText(/^Over · (high|medium|low) confidence/);
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(parts.headline.getByRole('button', { name: /lines understood/ })).toBeInViewport({ ratio: 1 });
});

test('dropped files are read together, and a source can be shifted or removed @sweep', async ({
  page,
  bench,
  context,
}, testInfo) => {
  const { view, headline, chart, panel, press } = partsOf(page);
  const files = ['pv.log.gz', 'wiki.log'].map((name) => testInfo.outputPath(name));
  await writeFile(files[0], gzipSync(report('failed-pv')));
  await writeFile(files[1], report('endless-retries'));
  await page.goto('./');
  await expect(bench.verdict).toBeVisible();
  const browserInput = await context.newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browserInput.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });

  await press('1 other volume');
  await panel.getByRole('button', { name: /^vol-71ac03be/ }).click();
  await expect(headline).toContainText('Delete before detach');
  await press(/lines understood$/);
  const source = panel.getByRole('region', { name: 'pv.log.gz' });
  await source.getByText(/not understood/).click();
  await expect(source).toContainText('Tearing down a test project');
  const offset = source.getByLabel('Offset').first();
  await offset.fill('soon');
  await offset.press('Enter');
  await expect(source.getByRole('alert')).toContainText('Give a time with its unit');
  await offset.fill('-2h');
  await offset.press('Enter');
  await expect(chart.getByRole('button', { name: /^claim released.*02:41:17/ })).toBeVisible();

  await press('Remove pv.log.gz');
  await expect(headline).toContainText('VolumeInUse for ever');
  await page.keyboard.press('Escape');
  await expect(view).toBeHidden();
});

test('markup stays text, nothing gives no blank chart, and a cancelled read loses nothing @sweep', async ({
  page,
  bench,
}, testInfo) => {
  const parts = partsOf(page);
  const { view, headline, chart, line, press } = parts;
  const markup = '<img src="x" onerror="document.title=1"><b id="planted">bold</b>';
  await page.goto('./');
  await bench.button('Import logs').click();
  await parts.paste(`${markup}\n`);
  await expect(headline).toContainText('No line tells');
  await expect(view).toContainText(markup);
  await expect(view).toContainText('kubectl describe pod');
  await expect(chart).toBeHidden();

  await press('Add logs');
  await parts.paste(report('pod-description').replace('for the condition', `for the condition ${markup}`));
  await chart.getByRole('button', { name: /^mount fails/ }).click();
  await expect(line).toContainText(markup);
  await expect(page.locator('#planted, img[src="x"]')).toHaveCount(0);
  await expect(view.getByRole('region', { name: 'Commands to run next' })).toContainText(
    'kubectl get node ip-10-2-8-14',
  );

  // Gzip members may follow one another, so this inflates to 900 MB, which leaves time to cancel.
  const huge = testInfo.outputPath('huge.log.gz');
  const member = gzipSync('I0611 08:12:40.112233 1 volume.go:1] a volume of no interest\n'.repeat(150_000));
  await writeFile(huge, Buffer.concat(Array.from({ length: 100 }, () => member)));
  await press('Add logs');
  await view.locator('input[type="file"][multiple]').setInputFiles(huge);
  await expect(view.getByRole('progressbar', { name: 'Reading' })).toBeVisible();
  await press('Cancel');
  await press('Back');
  await expect(view.getByRole('tab', { name: 'Sources 2' })).toBeVisible();
});

test('a delete that was typed by hand is drawn as OpenStack’s, and offers no run @sweep', async ({
  page,
  bench,
}) => {
  const parts = partsOf(page);
  await page.goto('./');
  await bench.button('Import logs').click();
  await parts.paste(
    "Failed to delete volume with name or ID '6f1c2a3b-1111-4222-8333-444455556666': Invalid volume: Volume status must be available or error",
  );
  await expect(parts.headline).toContainText('cannot be deleted yet');
  await expect(parts.view.getByText('caller not named')).toBeVisible();
  await expect(bench.button('Reproduce in the model')).toBeHidden();
});
