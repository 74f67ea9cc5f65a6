import { expect, type Page } from '@playwright/test';
import { decodeLink } from '../src/scenario/link.ts';
import { accessibilityFaults, test, type WorkbenchPage } from './workbench.ts';

const ALONE_IN_ITS_ZONE = 'ip-10-0-40-9.eu-west-1.compute.internal';

async function importFile(page: Page, bench: WorkbenchPage, ...files: string[]) {
  await page.goto('./');
  await bench.button('Import logs').click();
  const view = page.getByRole('dialog', { name: 'Import logs' });
  const chooser = page.waitForEvent('filechooser');
  await view.getByRole('button', { name: 'Choose files' }).click();
  await (await chooser).setFiles(files.map((file) => `src/import/${file}`));
  return {
    view,
    tab: view.getByRole('tab', { name: 'Your cluster' }),
    press: (name: string) => view.getByRole('button', { name, exact: true }).click(),
    shared: () => (page.url().includes('#') ? decodeLink(page.url()) : null),
  };
}

test('a node of a healthy dump is drained, in the Cluster view and under other names', async ({
  page,
  bench,
}) => {
  const { view, tab, press, shared } = await importFile(page, bench, 'cluster/samples/eks-healthy.yaml');
  await tab.click();
  await expect(view).toContainText('3 nodes, 3 pods and 3 EBS volumes, run as EKS 1.31');
  await view.getByText('What the names stand for').click();
  await expect(view.getByText(`node-c is ${ALONE_IN_ITS_ZONE}`)).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await view.getByLabel('Node to drain').selectOption(ALONE_IN_ITS_ZONE);
  await expect(view).toContainText('It has 1 volume, in eu-west-1b.');
  await press('Drain');
  await expect(view).toBeHidden();
  await expect(bench.verdict).toContainText('app-a-1 never starts');
  await expect(page.getByText('It is called node-c here.')).toBeVisible();
  await expect
    .poll(shared)
    .toMatchObject({ view: 'cluster', scenario: { actions: [{ do: 'drain', node: 'node-c' }] } });
  expect(JSON.stringify(shared())).not.toMatch(/ip-10|orders|eu-west|hunter2/);

  await bench.button('Import logs').click();
  await view.getByLabel('Keep the real names').click();
  await expect(view.getByText('What the names stand for')).toBeHidden();
  await press('Open as it is');
  await expect.poll(() => shared()?.scenario.pods[0]?.name).toBe('orders-0');
  expect(shared()?.scenario.actions).toEqual([]);
});

test('a stuck dump opens at the moment of the same state @sweep', async ({ page, bench }) => {
  const { view, press, shared } = await importFile(page, bench, 'cluster/samples/openshift-lost-node.json');
  await expect(view.getByRole('status', { name: 'Diagnosis' })).toContainText(
    'ip-10-0-58-201 has gone silent',
  );
  await press('Start from my cluster');
  await expect(view).toContainText('The run comes to the same state at 6 min.');
  await expect(view).toContainText('Only the kubelet has stopped on ip-10-0-58-201');
  await press('Open as it is');
  await expect(bench.verdict).toContainText('stays Terminating');
  await expect(page.getByText('At the playhead this run is in the state of your cluster.')).toBeVisible();
  await expect.poll(shared).toMatchObject({ view: 'cluster', playheadMs: 360_000 });
});

test('the headline of a dump leads to the tab, and from there to the run @sweep', async ({ page, bench }) => {
  const { view, press, shared } = await importFile(page, bench, 'cluster/samples/openshift-lost-node.json');
  await press('Start from my cluster');
  await expect(view).toContainText('The run comes to the same state at 6 min.');
  await expect(view.getByRole('button', { name: 'Open in the workbench' })).toBeFocused();
  await press('Open in the workbench');
  await expect.poll(shared).toMatchObject({ view: 'cluster', playheadMs: 360_000 });
});

test('real names that are turned off in this tab also leave the fitted run @sweep', async ({
  page,
  bench,
}) => {
  const files = ['cluster/samples/eks-healthy.yaml', 'labelled/causes/rolling-update.log'];
  const { view, tab, press, shared } = await importFile(page, bench, ...files);
  const keepNames = view.getByLabel('Keep the real names');
  await press('Reproduce in the model');
  await keepNames.check();
  await press('Open in the workbench');
  await expect.poll(() => JSON.stringify(shared())).toContain('pvc-b21f6e08');

  await bench.button('Import logs').click();
  await tab.click();
  await keepNames.uncheck();
  await expect(view.getByRole('status', { name: 'Diagnosis' })).toHaveAttribute('aria-busy', 'false');
  await expect(tab).toHaveAttribute('aria-selected', 'true');
  await press('Open in the workbench');
  await expect.poll(() => JSON.stringify(shared())).not.toContain('pvc-b21f6e08');
});

test('a state that cannot be reached is offered only as the closest run @sweep', async ({ page, bench }) => {
  const { view, tab, press } = await importFile(page, bench, 'cluster/samples/unschedulable.yaml');
  await tab.click();
  await expect(view.getByRole('region', { name: 'What could not be brought about' })).toContainText(
    'In your cluster a pod with search/index has no node, but not in the run.',
  );
  await press('Open the closest run');
  await expect(page.getByText('This run is not in the state of your cluster.')).toBeVisible();
});

test('manifests alone can be drained @sweep', async ({ page, bench }) => {
  const { view, press } = await importFile(page, bench, 'cluster/samples/manifests.yaml');
  await expect(view).toContainText('The input shows the state of no volume');
  await press('Drain');
  await expect(bench.verdict).toContainText('the drain of assumed-1 returns');
});

test('logs have no such tab @sweep', async ({ page, bench }) => {
  const { view, tab } = await importFile(page, bench, 'reports/annotated-timeline.txt');
  await expect(view.getByRole('tab', { name: /^Sources/ })).toBeVisible();
  await expect(tab).toBeHidden();
});
