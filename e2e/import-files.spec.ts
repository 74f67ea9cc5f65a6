import { writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { MUST_GATHER, PASSWORD, tgz, writeFolder, zip } from '../src/import/read/bundles.test-support.ts';
import { accessibilityFaults, test } from './workbench.ts';

const attach = (disk: string) =>
  `I0304 10:00:00.250000 1 reconciler.go:355] "attacherDetacher.AttachVolume started" volumeName="kubernetes.io/csi/ebs.csi.aws.com^${disk}" nodeName="node-a"\n`;

function partsOf(page: Page) {
  const view = page.locator('.import');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  return {
    view,
    press,
    question: page.getByRole('dialog', { name: 'Add to the earlier logs?' }),
    cards: view.locator('.import-source'),
    sourcesTab: (count: string) => view.getByRole('tab', { name: `Sources ${count}`, exact: true }),
    drop: async (...files: string[]) => {
      const browserInput = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await browserInput.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
    },
    choose: async (button: string, path: string) => {
      const chooser = page.waitForEvent('filechooser');
      await press(button);
      await (await chooser).setFiles(path);
    },
  };
}

test.beforeEach(async ({ page, bench }) => {
  await page.goto('./');
  await expect(bench.verdict).toBeVisible();
});

test('a must-gather is read as a dropped or chosen folder, a zip or a tar', async ({ page }, testInfo) => {
  const { view, press, drop, choose, sourcesTab, cards } = partsOf(page);
  const folder = writeFolder(testInfo.outputPath('gathered'), MUST_GATHER);
  await writeFile(`${folder}.zip`, zip(MUST_GATHER));
  await writeFile(`${folder}.tar.gz`, await tgz(MUST_GATHER));
  const ways = [
    ['gathered', () => drop(folder)],
    ['gathered', () => choose('Choose a folder', folder)],
    ['gathered.zip', () => drop(`${folder}.zip`)],
    ['gathered.tar.gz', () => choose('Choose files', `${folder}.tar.gz`)],
  ] as const;

  for (const [name, give] of ways) {
    await give();
    await sourcesTab('4').click();
    await expect(cards.first()).toContainText('Read 4 files. Skipped 8 about other things');
    await expect(cards).toHaveCount(5);
    await expect(view).not.toContainText(PASSWORD);
    await view.getByRole('button', { name: /^attach, Controller/ }).click();
    const line = view.getByRole('region', { name: 'Source line' });
    await expect(line).toContainText(`${name}/…/kube-controller-manager-ip-10-0-9-9`);
    await expect(line).toContainText('/current.log:1');
    await press(`Remove ${name}`);
    await expect(view.getByRole('textbox', { name: 'Logs' })).toBeVisible();
  }
});

test('a drop or a paste joins earlier logs only when the user says so @sweep', async ({
  page,
  context,
}, testInfo) => {
  const { view, press, drop, question, sourcesTab, cards } = partsOf(page);
  const folder = writeFolder(testInfo.outputPath('logs'), {
    'first.log': attach('vol-11111111'),
    'second.log': attach('vol-22222222'),
    'blank.log': '\n \n',
  });
  await drop(`${folder}/blank.log`);
  await expect(view.getByRole('alert')).toHaveText('blank.log: It is empty.');
  await drop(`${folder}/first.log`);
  await sourcesTab('1').click();

  await drop(`${folder}/second.log`);
  await expect(question).toContainText(/New\s*second.log\s*Earlier\s*first.log/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(question).toBeHidden();
  await expect(cards).toHaveText([/^first.log/]);

  await press('Add logs');
  await page.keyboard.type('half a thought');
  await press('Close');
  await drop(`${folder}/second.log`);
  await expect(question.getByRole('button', { name: 'Add to them' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(sourcesTab('2')).toBeVisible();

  await drop(`${folder}/blank.log`);
  await press('Start anew');
  await expect(view.getByRole('alert')).toHaveText('blank.log: It is empty.');
  await sourcesTab('2').click();

  await context.grantPermissions(['clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), attach('vol-33333333'));
  await page.keyboard.press('ControlOrMeta+V');
  await press('Start anew');
  await sourcesTab('1').click();
  await expect(cards).toHaveText([/^paste/]);
  await press('Add logs');
  await expect(view.getByRole('textbox', { name: 'Logs' })).toHaveValue('half a thought');
});

test('thousands of files are listed a few at a time, and can be searched @sweep', async ({
  page,
}, testInfo) => {
  const { view, press, drop, sourcesTab, cards } = partsOf(page);
  const quiet = Array.from({ length: 2500 }, (_, at) => [`pods/app-${at}.log`, 'Nothing of interest\n']);
  await drop(
    writeFolder(testInfo.outputPath('many'), {
      ...Object.fromEntries(quiet),
      'z.log': attach('vol-11111111'),
    }),
  );
  await sourcesTab('2,501').click();
  await expect(cards).toHaveCount(20);
  await expect(cards.nth(1)).toContainText('z.log');
  await press('Show more files');
  await expect(cards).toHaveCount(40);

  await view.getByRole('searchbox', { name: 'Search the files' }).click();
  await page.keyboard.type('pods 2499');
  await expect(cards).toHaveText([/^app-2499.log/]);
  expect(await accessibilityFaults(page)).toEqual([]);
});
