import { expect, type Page } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { bugsFor } from '../src/library/index.ts';
import { standingOfEntry } from '../src/search/affected/library.ts';
import { markOf, MARKS, standingWords } from '../src/search/affected/standing-words.ts';
import { onVersions } from '../src/versions/profiles.ts';
import { BuilderPage } from './builder.ts';
import { accessibilityFaults, entryNamed, test } from './workbench.ts';

const staleLink = entryNamed('stale-nvme-link');
const RUNNING_ALL = { timeout: 75_000 };

const search = (page: Page) => page.getByRole('combobox', { name: 'Find a version' });
const driver = (page: Page) => page.getByRole('combobox', { name: 'Driver' });
const card = (page: Page, name: string) =>
  page.getByRole('article', { name: entryNamed(name).title, exact: true });

test('the picker is searched by key, marks an assumed driver and takes another', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.open(staleLink.scenario);
  await bench.button(/^Version/).press('Enter');
  await expect(search(page)).toBeFocused();
  await page.keyboard.type('gke');
  await expect(page.getByRole('dialog')).toContainText('No profile matches. Volrace has EKS 1.23 to 1.37');
  await search(page).fill('eks 1.32');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([
    /EKS 1.32.*driver 1.38 \(assumed\)/,
  ]);
  await search(page).fill('eks');
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(bench.button(/^Version/)).toHaveText(/EKS 1.31 driver 1.35 assumed$/);
  await expect(bench.button(/^Version/)).toBeFocused();
  await expect(bench.verdict).toContainText('Healthy');

  await page.keyboard.press('Enter');
  await driver(page).selectOption('1.26');
  await expect(bench.preset('EKS 1.31')).not.toContainText('assumed');
  await bench.button('Use EKS 1.31 with driver 1.26').click();
  await expect(bench.verdict).toContainText('Unsafe');
  await bench.scenario.toMatchObject({ profile: 'eks-1.31', versions: { driver: '1.26' } });

  // On EKS the driver is upgraded apart from the control plane, so it stays until the field says otherwise.
  await bench.chooseVersion('EKS 1.32');
  await bench.scenario.toMatchObject({ profile: 'eks-1.32', versions: { driver: '1.26' } });
  await bench.button(/^Version/).click();
  await driver(page).selectOption('');
  await bench.preset('OpenShift 4.17').click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.scenario.not.toHaveProperty('versions');
});

test('the picker says what was checked against the release under the cursor @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(staleLink.scenario);
  await bench.button(/^Version/).click();
  const foot = page.getByRole('dialog').locator('footer');
  await search(page).fill('eks 1.34');
  await expect(foot).toContainText(/Kubernetes 1\.34: the model agrees with \d+ of \d+ recordings/);
  await expect(foot).toContainText('EC2, the driver and the sidecars were not checked.');
  await search(page).fill('eks 1.36');
  await expect(foot).toContainText('but not 1.36');
});

test('a library bug runs on another version as that was released, unless its switches are kept @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const { scenario } = entryNamed('skipped-attach');
  await bench.open(scenario);
  await bench.chooseVersion('EKS 1.31');
  await bench.scenario.not.toHaveProperty('switches');
  await expect(bench.verdict).toContainText('Healthy');

  await page.keyboard.press('Control+z');
  await bench.button(/^Version/).click();
  await expect(page.getByRole('checkbox', { name: /Keep this run’s switches/ })).not.toBeChecked();
  await search(page).fill('Server Version: v1.31.4-eks-2d5f260');
  await page.getByRole('checkbox', { name: /Keep this run’s switches/ }).check();
  await bench.button('Use EKS 1.31').click();
  await bench.scenario.toMatchObject({ profile: 'eks-1.31', switches: scenario.switches });
  await expect(bench.verdict).toContainText(analyseScenario({ ...scenario, profile: 'eks-1.31' }).summary);
  await expect(bench.verdict).toContainText('Delayed');
});

test('a search for a release that Volrace lacks says so @sweep', async ({ page, bench }) => {
  await page.goto('./');
  await bench.button(/^Scenario/).click();
  await page.getByRole('searchbox').pressSequentially('OpenShift 3.11');
  await expect(page.getByRole('dialog')).toContainText('Volrace has no such release');
  await expect(page.getByRole('article')).toHaveCount(0);
});

test('an impossible pair is refused, and nothing changes', async ({ page, bench }) => {
  await bench.open(staleLink.scenario);
  await bench.button(/^Version/).click();
  await driver(page).selectOption('0.5');
  await search(page).fill('eks 1.31');
  await search(page).press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'Driver 0.5 cannot run on Kubernetes 1.31',
  );
  await expect(bench.preset('EKS 1.31')).toBeDisabled();
  await expect(bench.button(/^Use /)).toBeHidden();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(bench.button(/^Version/)).toContainText('CSI 2021');
});

test('the timings follow the release until they are set, in one undo entry with it @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const [grace, timeout, cap] = ['Node grace period', 'Attacher timeout', 'Attacher retry cap'].map((name) =>
    page.getByRole('textbox', { name }),
  );
  await bench.open(entryNamed('pod-moves').scenario);
  await bench.button(/^Version/).click();
  await search(page).fill('k8s 1.13');
  await expect(grace).toHaveAttribute('placeholder', '40s (default)');
  await expect(timeout).toBeDisabled();
  await search(page).fill('eks 1.34');
  await expect(grace).toHaveAttribute('placeholder', '50s (default)');
  await expect(timeout).toHaveAttribute('placeholder', '6m (default)');

  await grace.pressSequentially('2s');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('at least 10s');
  await expect(bench.button('Use EKS 1.34')).toBeDisabled();
  await grace.fill('20s');
  await timeout.fill('30s');
  await cap.fill('1m');
  await page.keyboard.press('Enter');
  const timings = { nodeGracePeriod: '20s', attacherTimeout: '30s', attacherRetryCap: '1m' };
  await bench.scenario.toMatchObject({ profile: 'eks-1.34', timings });

  await bench.button(/^Version/).click();
  await expect(timeout).toHaveValue('30s');
  await timeout.clear();
  await bench.button('Use EKS 1.34').click();
  await bench.scenario.not.toHaveProperty('timings.attacherTimeout');
  await bench.button('Undo').click();
  await bench.scenario.toMatchObject({ timings });
  await bench.button('Undo').click();
  await bench.scenario.not.toHaveProperty('timings.nodeGracePeriod');
  await expect(bench.button(/^Version/)).not.toContainText('EKS');
});

test('chosen releases hold through a comparison, the builder, saved work and a reload @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const choice = { profile: 'eks-1.31', versions: { driver: '1.26' } } as const;
  const title = 'EKS 1.31 with driver 1.26';
  await bench.open(onVersions(staleLink.scenario, choice));
  await bench.compareWithVersion('EKS 1.32', '');
  await expect(page.getByRole('region', { name: 'Comparison' })).toContainText(
    new RegExp(`${title} Unsafe.*EKS 1.32 Healthy`),
  );
  await bench.button('Swap').click();
  await bench.scenario.not.toHaveProperty('versions');
  await bench.button('Swap').click();
  await bench.button('End the comparison').click();

  await bench.tab('Cluster');
  await bench.enter('Title', 'Ours');
  await bench.tab('Saved');
  await bench.enter('Name to save it under', 'Mine');
  await bench.tab('Cluster');
  await bench.button('Start from blank').click();
  await bench.scenario.toEqual(expect.objectContaining({ ...choice, volumes: [{ name: 'data' }] }));
  await page.reload();
  await expect(bench.button(/^Version/)).toContainText(title);
  await bench.chooseVersion('CSI 2026');
  await bench.tab('Saved');
  await expect(bench.builder.getByRole('list', { name: 'Named scenarios' })).toContainText(title);
  await bench.button(/^Mine/).click();
  await bench.scenario.toMatchObject({ ...choice, title: 'Ours' });
});

test('the header stays one row with every release chosen @sweep', async ({ page, bench }) => {
  const versions = { kubernetes: '1.28', driver: '1.20', attacher: '4.10', provisioner: '5.0' };
  await page.setViewportSize({ width: 900, height: 720 });
  await bench.open(onVersions(staleLink.scenario, { profile: 'eks-1.31', versions }));
  await expect(bench.button('Share')).toBeInViewport({ ratio: 0.99 });
  expect((await bench.button(/^Scenario/).boundingBox())?.width).toBeGreaterThan(150);
});

test('the library marks each bug on our versions, and remembers them @sweep', async ({ page, bench }) => {
  test.slow();
  const choice = { profile: 'openshift-4.16' } as const;
  const bugs = bugsFor(choice).map((entry) => ({
    entry,
    bug: entry.bug,
    standing: standingOfEntry(entry, choice),
  }));
  const affected = bugs.filter(({ standing }) => standing.answer === 'occurs');
  const ours = page.getByRole('region', { name: 'Does this affect us?' });
  await page.goto('./');
  await bench.button(/^Scenario/).click();
  await bench.button('Does this affect us?').click();
  await search(page).pressSequentially('ocp 4.16');
  await page.keyboard.press('Enter');
  await expect(ours).toContainText(`Affected by ${affected.length} of ${bugs.length} bugs`, RUNNING_ALL);
  await expect(
    page.getByRole('region', { name: 'Affects us' }).getByRole('heading', { level: 4 }),
  ).toHaveText(affected.map(({ entry }) => entry.title));
  for (const { entry, bug, standing } of bugs)
    await expect(page.getByRole('article', { name: entry.title, exact: true })).toContainText(
      `${MARKS[markOf(standing, bug)]}. ${standingWords(standing, bug)}`,
    );
  await expect(card(page, 'stale-nvme-link')).toContainText(
    'Affected. Upgrading to driver 1.27 clears it, as does OpenShift 4.17.',
  );
  await expect(card(page, 'force-detach-healthy-node')).toContainText('Fixed. Since Kubernetes 1.25.');
  await expect(card(page, 'volume-in-use')).toContainText('Not applicable.');
  expect(await accessibilityFaults(page)).toEqual([]);

  await card(page, 'stale-nvme-link').getByRole('button', { name: 'Run it on OpenShift 4.16' }).click();
  await expect(bench.verdict).toContainText('Unsafe');
  await expect(bench.button(/^Version/)).toContainText('OpenShift 4.16');

  await page.reload();
  await bench.button(/^Scenario/).click();
  await expect(bench.button('Our versions: OpenShift 4.16')).toBeVisible();
  await bench.button('Forget them').click();
  await expect(card(page, 'volume-in-use')).not.toContainText('Not applicable');
  await page.reload();
  await bench.button(/^Scenario/).click();
  await expect(bench.button('Does this affect us?')).toBeVisible();
});

test('stored versions that cannot be read are reported, and can be chosen anew @sweep', async ({
  page,
  bench,
}) => {
  const entry = JSON.stringify({ version: 1, data: { profile: 'eks-1.31', versions: { driver: '0.5' } } });
  await page.addInitScript((text) => localStorage.setItem('volrace.our-versions', text), entry);
  await page.goto('./');
  await bench.button(/^Scenario/).click();
  await expect(page.getByRole('dialog')).toContainText('The versions that you chose before cannot be read');
  await bench.button('Does this affect us?').click();
  await bench.preset('EKS 1.37').click();
  await expect(bench.button('Our versions: EKS 1.37')).toBeVisible();
  await expect(page.getByRole('dialog')).not.toContainText('cannot be read');
});

test('the library is searched by a product or one of its releases @sweep', async ({ page, bench }) => {
  test.slow();
  await page.goto('./');
  await bench.button(/^Scenario/).click();
  await page.getByRole('searchbox').pressSequentially('OpenShift 4.16');
  await expect(card(page, 'stale-nvme-link')).toContainText('Affects OpenShift 4.16.', RUNNING_ALL);
  await expect(page.getByRole('dialog')).not.toContainText('still running', RUNNING_ALL);
  await expect(card(page, 'force-detach-healthy-node')).toBeHidden();

  await page.getByRole('searchbox').fill('EKS');
  await expect(page.getByRole('dialog')).toContainText('Each release is run with an assumed driver');
  const forced = card(page, 'force-detach-healthy-node');
  await expect(forced).toContainText('Affects EKS 1.23 to 1.24.', RUNNING_ALL);
  await forced.getByRole('button', { name: 'Run it on EKS 1.24' }).click();
  await expect(bench.verdict).toContainText('Unsafe');
});
