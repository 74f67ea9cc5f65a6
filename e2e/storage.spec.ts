import { expect } from '@playwright/test';
import version1 from '../src/ui/state/samples/version-1.json' with { type: 'json' };
import { BuilderPage } from './builder.ts';
import { entryNamed, test } from './workbench.ts';

const throttled = entryNamed('throttled-detach');

function listed(bench: BuilderPage, name: 'Drafts' | 'Named scenarios') {
  return bench.builder.getByRole('list', { name }).getByRole('listitem');
}

async function saveAs(bench: BuilderPage, name: string): Promise<void> {
  await bench.tab('Saved');
  await bench.enter('Name to save it under', name);
}

async function expectTitle(bench: BuilderPage, title: string): Promise<void> {
  await expect(bench.button(/^Scenario/)).toContainText(title);
}

test.use({ reducedMotion: 'reduce' });

test('a named scenario, the draft and unfinished YAML survive a reload', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.enter('Title', 'First');
  await bench.button('Undo').click();
  await bench.press('Redo');
  await saveAs(bench, 'Mine');
  await expect(listed(bench, 'Drafts')).toHaveCount(1);
  await bench.tab('Cluster');
  await bench.enter('Title', 'Second');
  await page.reload();
  await expectTitle(bench, 'Second');

  await bench.tab('YAML');
  await bench.appendYaml('pods: [oops');
  await page.reload();
  await expect(bench.yaml).toContainText('pods: [oops');
  await bench.button('Discard this text').click();

  await saveAs(bench, 'Mine');
  await expect(bench.builder).toContainText('A different scenario is saved as “Mine”');
  await bench.button(/^Mine/).click();
  await expectTitle(bench, 'First');
  await expect(bench.field('Name to save it under')).toHaveValue('Mine');
  await expect(listed(bench, 'Drafts')).toHaveText([/^Second/]);
  await bench.button('Delete Mine').click();
  await bench.button('Delete for good').click();
  await expect(listed(bench, 'Named scenarios')).toHaveCount(0);
});

test('what version 1 stored still opens, and what cannot be read is kept', async ({ page }) => {
  const bench = new BuilderPage(page);
  const unreadable = { 'volrace.scenario.Later': { version: 99, data: {} }, 'volrace.scenario.Torn': '{' };
  await page.addInitScript(
    (items) =>
      Object.entries(items).forEach(([key, item]) => localStorage.setItem(key, JSON.stringify(item))),
    { ...version1, ...unreadable },
  );
  await page.goto('./');
  await expect(bench.yaml).toContainText('title: Begun earlier');
  await expect(bench.button('Use this text')).toBeVisible();
  await expectTitle(bench, 'Half done');

  await saveAs(bench, 'Later');
  await expect(bench.builder.getByRole('alert')).toContainText('A newer Volrace has used that name');
  await expect(listed(bench, 'Named scenarios')).toHaveText([/newer Volrace/, /^Slow move/, /damaged/]);
  await bench.button(/^Slow move/).click();
  await bench.scenario.toEqual(version1['volrace.scenario.Slow move'].data.scenario);
});

test('old drafts go only when asked @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.addInitScript(({ version, data: { scenario } }) => {
    for (let savedAt = 1; savedAt <= 12; savedAt++) {
      const data = { savedAt, scenario: { ...scenario, title: `Number ${savedAt}` } };
      localStorage.setItem(`volrace.draft.${savedAt}`, JSON.stringify({ version, data }));
    }
  }, version1['volrace.scenario.Slow move']);
  await bench.startBlank();
  await bench.enter('Title', 'Newest');
  await bench.tab('Saved');
  await bench.button('Show 3 older').click();
  await bench.button(/^Number 1 /).click();
  await expectTitle(bench, 'Number 1');
  await bench.button('Delete the older ones').click();
  await bench.button('Delete for good').click();
  await expect(listed(bench, 'Drafts')).toHaveCount(11);
  await expect(listed(bench, 'Drafts').last()).toContainText(/Number 1 .*on screen/);
});

test('blocked storage is reported, and the address keeps the work @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    }
  });
  await bench.startBlank();
  await bench.enter('Title', 'Unkept');
  await expect(bench.notices).toContainText('Your draft is not being kept. This browser blocks storage');
  await saveAs(bench, 'Mine');
  await expect(bench.builder.getByRole('alert')).toContainText('Not saved.');
  await bench.scenario.toMatchObject({ title: 'Unkept' });

  await bench.tab('YAML');
  await bench.appendYaml('pods: [oops');
  const asked: string[] = [];
  page.once('dialog', (dialog) => {
    asked.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  expect(asked).toEqual(['beforeunload']);
  await expectTitle(bench, 'Unkept');
});

test('full storage is reported, and the draft is kept again once there is room @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.enter('Title', 'Long. '.repeat(30));
  await saveAs(bench, 'A spare one that takes more room than a draft');
  await bench.tab('Cluster');
  await bench.enter('Title', 'Small');
  await page.evaluate(() => {
    for (let size = 2 ** 23, filler = ''; size >= 1; size /= 2) {
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {
        // That was too much, and the next try is half as large.
      }
    }
  });
  await bench.tab('Cluster');
  await bench.enter('Title', 'Larger than it was');
  await expect(bench.notices).toContainText(/Your draft is not being kept.*is full/);
  await bench.scenario.toMatchObject({ title: 'Larger than it was' });
  await page.reload();
  await expectTitle(bench, 'Larger than it was');

  await saveAs(bench, 'Another');
  await expect(bench.builder.getByRole('alert')).toContainText(/Not saved.*is full/);
  await bench.tab('Cluster');
  await bench.enter('Title', 'Fits');
  await bench.button('Dismiss').click();
  await bench.tab('Saved');
  await bench.button(/^Delete A spare/).click();
  await bench.button('Delete for good').click();
  await expect(listed(bench, 'Drafts')).toHaveText([/^Fits/, /^Small/]);
});

test('two tabs on one draft each keep their own work @sweep', async ({ page, context }) => {
  const [first, second] = [new BuilderPage(page), new BuilderPage(await context.newPage())];
  await first.startBlank();
  await first.enter('Title', 'Shared');
  await second.page.goto('./');
  await expectTitle(second, 'Shared');
  await second.tab('Cluster');
  await second.enter('Title', 'Second tab');
  await expect(first.notices).toContainText('Another tab has changed this draft');
  await expectTitle(first, 'Shared');

  await first.enter('Title', 'First tab');
  await second.tab('Saved');
  await saveAs(first, 'Mine');
  await expect(listed(second, 'Named scenarios')).toHaveText([/^Mine/]);
  await expect(listed(second, 'Drafts')).toHaveText([/^First tab/, /^Second tab/]);
  await saveAs(second, 'Mine');
  await expect(second.button('Replace it')).toBeVisible();
  await second.page.keyboard.press('Escape');
  await expect(second.button('Replace it')).toBeHidden();
  await expect(second.builder).toBeVisible();

  await Promise.all([page.reload(), second.page.reload()]);
  await expectTitle(first, 'First tab');
  await expectTitle(second, 'Second tab');
});

test('Save offers the name that was last used, after a reload and on the next visit @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const expectOffered = async (name: string) => {
    await bench.tab('Saved');
    await expect(bench.field('Name to save it under')).toHaveValue(name);
  };
  await bench.startBlank();
  await saveAs(bench, 'A');
  await saveAs(bench, 'B');
  await page.reload();
  await expectOffered('B');
  await page.goto('./');
  await expectOffered('B');

  await bench.openFromLibrary(throttled.title);
  await expectOffered(throttled.title);
  await bench.button(/^B /).click();
  await page.reload();
  await expectOffered('B');
});

test('Back resumes the draft, with its unfinished YAML and what Reset returns to @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.enter('Title', 'Mine');
  await bench.tab('YAML');
  await bench.appendYaml('pods: [oops');
  await bench.openFromLibrary(throttled.title);
  await expect(bench.yaml).toContainText('throttle');
  await expect(bench.yaml).not.toContainText('oops');

  await page.goBack();
  await expect(bench.yaml).toContainText('pods: [oops');
  await bench.button('Discard this text').click();
  await bench.tab('Cluster');
  await bench.enter('Title', 'Mine still');
  await bench.tab('Saved');
  await expect(listed(bench, 'Drafts')).toHaveText([/^Mine still .*on screen/]);

  await page.reload();
  await bench.button('Reset').click();
  await bench.scenario.not.toHaveProperty('title');
  await expect(bench.button('Reset')).toBeHidden();
});

test('no text or search follows into the next scenario, and Undo brings the text back @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const search = page.getByRole('searchbox', { name: 'Find a switch' });
  await page.goto('./');
  await bench.openFromLibrary(throttled.title);
  await saveAs(bench, 'Mine');
  await bench.tab('YAML');
  await bench.appendYaml('oops: [');
  await bench.tab('Switches');
  await search.fill('detach');

  await bench.openFromLibrary(throttled.title);
  await expect(search).toHaveValue('');
  await bench.tab('Saved');
  await expect(bench.field('Name to save it under')).toHaveValue(throttled.title);
  await expect(listed(bench, 'Drafts')).toHaveText([/unfinished YAML/]);
  await bench.tab('YAML');
  await expect(bench.yaml).toContainText('throttle');
  await expect(bench.yaml).not.toContainText('oops');
  await bench.button('Undo').click();
  await expect(bench.yaml).toContainText('oops: [');
});

test('Back before the address has caught up loses no edit @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.clock.install();
  await bench.startBlank();
  await expect(bench.field('Title')).toBeVisible();
  await page.clock.pauseAt(Date.now() + 60_000);
  await bench.enter('Title', 'First');
  await bench.enter('Title', 'Last');
  await bench.scenario.toMatchObject({ title: 'First' });
  await page.goBack();
  await expect(bench.field('Title')).not.toHaveValue('Last');
  await page.goForward();
  await expectTitle(bench, 'Last');
  await page.clock.resume();
  await bench.scenario.toMatchObject({ title: 'Last' });
});

test('a reload resumes the draft, also if the address catches up while the page is on its way @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.enter('Title', 'First');
  await bench.enter('Title', 'Last');
  // Chromium drops the state of a history entry whose address changes during a reload.
  await page.route('**/', async (route) => {
    await expect.poll(() => page.url()).toContain('#late');
    await route.continue();
  });
  await page.evaluate(() =>
    addEventListener('beforeunload', () =>
      setTimeout(() => history.replaceState(history.state, '', '#late')),
    ),
  );
  await page.reload();
  await expectTitle(bench, 'Last');
  await expect(bench.button('Reset')).toBeEnabled();
});
