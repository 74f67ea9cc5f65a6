import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { AWKWARD, awkwardScenario } from '../src/scenario/awkward-names.test-support.ts';
import { readScenario } from '../src/scenario/read.ts';
import { writeScenario } from '../src/scenario/write.ts';
import { saved } from './downloads.ts';
import { entryNamed, test } from './workbench.ts';

const { scenario, analysis } = entryNamed('throttled-detach');

test('awkward names stay text in every tab and in the picture', async ({ page, bench }) => {
  await bench.open(awkwardScenario());
  await expect(bench.verdict).toContainText(`Volume ${AWKWARD.volume} is attached to ${AWKWARD.node}`);
  await expect(bench.panel).toContainText(AWKWARD.title);
  await bench.dot(`user/delete-pod/${AWKWARD.pod}#1`).click();
  for (const name of ['Event', 'State', 'Machines', 'Logs']) {
    await bench.openTab(name);
    await expect(bench.panel).toContainText(new RegExp(`${AWKWARD.pod}|${AWKWARD.volume}|${AWKWARD.node}`));
    await expect(page.locator('body :is(script, img), .crash')).toHaveCount(0);
  }

  await bench.openTab('Terminal');
  await bench.enter('kubectl get pods,nodes -o wide; kubectl get pod "<img src=x>"');
  await expect(bench.printed).toContainText(AWKWARD.node);
  await expect(bench.printed).toContainText('pods "<img src=x>" not found');
  await expect(page.locator('body :is(script, img), .crash')).toHaveCount(0);

  await bench.press('Export');
  const svg = await saved(bench, 'Save SVG');
  expect(svg.name).toMatch(/^[a-z\d-]+\.svg$/);
  const picture = await page.evaluate((text) => {
    const { documentElement } = new DOMParser().parseFromString(text, 'image/svg+xml');
    const intruders = documentElement.querySelectorAll('script, img, parsererror, [onerror]').length;
    return {
      intruders,
      words: [...documentElement.querySelectorAll('text')].map((each) => each.textContent),
    };
  }, svg.text);
  expect(picture.intruders).toBe(0);
  for (const name of Object.values(AWKWARD)) expect(picture.words.join('\n')).toContain(name);
});

test('a direction override in a name turns no text of the picture @sweep', async ({ bench }) => {
  const document = JSON.stringify(writeScenario(scenario)).replaceAll('node-a', 'node\u202E-a');
  await bench.open(readScenario(JSON.parse(document)));
  await bench.press('Export');
  const { text } = await saved(bench, 'Save SVG');
  expect(text).not.toContain('\u202E');
  expect(text).toContain(String.raw`>node\u202e-a<`);
  expect(text).toContain('attached to node-a');
});

test('a file past a limit is refused by name, and the work on screen stays @sweep', async ({
  page,
  bench,
}) => {
  const aliases = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]`);
  const nodes = Array.from({ length: 21 }, (_, index) => ({ name: `n${index}` }));
  const files = [
    [['l0: &l0 [x]', ...aliases].join('\n'), 'its YAML aliases expand more than 2000 times'],
    ['a:\n  b: 1\n c: 2\n'.repeat(60_000), 'Line 3: This is not valid JSON or YAML'],
    [JSON.stringify({ ...writeScenario(scenario), nodes }), '21 nodes in all, and the limit is 20'],
  ];
  await bench.open(scenario);
  await bench.press('Open');
  const dialog = page.getByRole('dialog');
  for (const [text, cause] of files) {
    const file = { name: 'race.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) };
    await dialog.locator('[type=file]').setInputFiles(file);
    await expect(dialog.getByRole('alert')).toContainText(cause);
  }
  await page.keyboard.press('Escape');
  await expect(bench.verdict).toContainText(analysis.summary);
});

/** Makes a function of the browser throw, until the returned function is called. */
async function sabotage(page: Page, owner: 'window' | 'canvas', name: string) {
  const original = await page.evaluateHandle(
    ([where, method]) => {
      const target = where === 'window' ? window : CanvasRenderingContext2D.prototype;
      const kept = target[method];
      target[method] = () => {
        throw new Error('planted fault');
      };
      return () => (target[method] = kept);
    },
    [owner, name],
  );
  return () => original.evaluate((restore) => void restore());
}

test('a crash in a tab, a dialog or the timeline leaves the rest working, and offers the scenario @sweep', async ({
  page,
  bench,
  complaints,
}) => {
  const body = 'export function LogsView() { throw new Error("planted fault"); }';
  await page.route('**/LogsView-*.js', (route) => route.fulfill({ body, contentType: 'text/javascript' }));
  await bench.open(scenario);

  await bench.openTab('Logs');
  await expect(bench.panel.getByRole('alert')).toContainText('This tab has crashed');
  expect((await new AxeBuilder({ page }).include('.crash').analyze()).violations).toEqual([]);
  expect(JSON.parse((await saved(bench, 'Save the scenario')).text)).toEqual(writeScenario(scenario));
  await page.getByRole('tab', { name: 'Story' }).click();
  await expect(bench.panel).toContainText(scenario.title);

  // Links are made with `btoa`: by Share as it is drawn, and for the address bar some time after a step.
  const mendLinks = await sabotage(page, 'window', 'btoa');
  await bench.button('Step').click();
  await expect(bench.notices).toContainText('planted fault');
  await bench.button('Share').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('This dialog has crashed');
  await mendLinks();
  await bench.button('Try again').click();
  await expect(bench.button('Copy link')).toBeVisible();
  await page.keyboard.press('Escape');

  const mendLabels = await sabotage(page, 'canvas', 'measureText');
  await bench.press(/^Apply the .* fix$/);
  await expect(page.getByRole('main').getByRole('alert').first()).toContainText('The timeline has crashed');
  await expect(bench.verdict).not.toContainText(analysis.summary);
  await mendLabels();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.verdict).toContainText(analysis.summary);
  await expect(bench.plot).toBeVisible();

  expect(complaints.splice(0).filter((text) => !text.includes('planted fault'))).toEqual([]);
});
