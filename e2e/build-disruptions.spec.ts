import { expect } from '@playwright/test';
import { readScenario } from '../src/scenario/read.ts';
import { ACTIONS } from '../src/scenario/actions.ts';
import { FAULTS } from '../src/scenario/faults.ts';
import { CLOUDS } from '../src/versions/clouds.ts';
import { BuilderPage } from './builder.ts';
import { accessibilityFaults, test } from './workbench.ts';

const quiet = readScenario({
  version: 1,
  profile: 'eks-1.31',
  nodes: [{ name: 'node-a' }, { name: 'node-b' }],
  volumes: [{ name: 'data' }],
  pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
});

test('a drain with a budget is built from blank, and follows a rename and a reload', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.chooseVersion('EKS 1.31');
  await bench.button('Add a node').click();
  await bench.button('Add a workload').click();
  await bench.enter('Disruption budget', '0');
  await bench.button('Add a pod').click();
  await bench.pick(/^Workload/, 'app');
  await expect(bench.button(/^Owner/)).toContainText('statefulset');

  await bench.tab('Steps');
  await bench.button('Add an action').press('Enter');
  await expect(bench.item('Create pod')).toBeFocused();
  await page.keyboard.type('dr');
  await expect(bench.item(/^Drain/)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(bench.verdict).toContainText(
    'The drain of node-a never finishes, because a disruption budget protects web-0',
  );

  await bench.tab('Cluster');
  await bench.button(/^app /).click();
  await bench.button('Disruption budget: more').click();
  await expect(bench.verdict).toContainText('the drain of node-a returns');
  await bench.enter('Name', 'db');
  await bench.scenario.toMatchObject({
    workloads: [{ name: 'db', disruptionBudget: 1 }],
    pods: [{ workload: 'db' }],
  });
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.goto('./');
  await bench.tab('Cluster');
  await expect(bench.button(/^db /)).toContainText('web-0 · budget 1');
  await bench.button('Remove db').click();
  await expect(bench.builder).toContainText('Removing it also takes it from 1 pod.');
});

test('a claim is created and used, in a scenario that lists no volume @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.open({ ...quiet, pods: [] });
  await bench.tab('Steps');
  await bench.choose(/^Add an action/, 'Create claim');
  await bench.enter('Name', 'logs');
  await bench.pick('Add an action', 'Create pod');
  await expect(bench.builder.getByRole('checkbox', { name: 'logs' })).toBeChecked();
  await bench.tab('Cluster');
  await bench.button('Remove data').click();
  await expect(bench.verdict).toContainText('web-0 starts');

  await bench.tab('Steps');
  await bench.choose(/^Add a fault/, 'Denied A permission');
  await bench.pick(/^Volume/, 'logs');
  await bench.pick('Until: choose', '10m');
  await expect(page.locator('[data-finding="claim-pending"]').first()).toBeVisible();
});

test('a rollout says what it needs, and a finalizer asks only for the names of its object @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(quiet);
  await bench.tab('Steps');
  await bench.pick('Add an action', 'Roll out a workload');
  await expect(bench.builder).toContainText('no pod has an owner yet');

  await bench.pick('Add an action', 'Remove finalizers');
  await expect(bench.button(/^Node:/)).toBeVisible();
  await bench.choose(/^Object/, 'pv');
  await expect(bench.button(/^Node:/)).toBeHidden();
  await bench.scenario.toHaveProperty('actions', [
    { at: '0s', do: 'remove-finalizer', object: 'pv', volume: 'data' },
  ]);
});

test('rare settings are folded away until one is set @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  const taint = bench.builder.getByRole('checkbox', { name: 'Start-up taint' });
  await bench.open(quiet);
  await bench.tab('Cluster');
  await bench.button(/^node-b/).click();
  await expect(taint).toBeHidden();
  await bench.builder.getByText('More settings').press('Enter');
  await taint.check();
  await bench.choose(/^Over the limit/, 'hangs');
  await bench.tab('Timings');
  await bench.builder.getByRole('checkbox', { name: 'Random phases' }).check();
  await bench.scenario.toMatchObject({
    phases: 'random',
    nodes: [{}, { startupTaint: true, overLimit: 'hangs' }],
  });

  await bench.tab('Cluster');
  await taint.uncheck();
  await bench.choose(/^Over the limit/, 'refused');
  await bench.scenario.toHaveProperty('nodes', [{ name: 'node-a' }, { name: 'node-b' }]);
});

for (const [menu, records] of [
  ['Add an action', ACTIONS],
  ['Add a fault', FAULTS],
] as const) {
  test(`“${menu}” shows every item on a laptop, and reaches its last on a phone @sweep`, async ({ page }) => {
    const bench = new BuilderPage(page);
    const items = page.getByRole('menuitem');
    await page.setViewportSize({ width: 1280, height: 720 });
    await bench.open(quiet);
    await bench.tab('Steps');
    await bench.button(menu).click();
    await expect(items).toHaveCount(
      Object.keys(records).filter((kind) => !CLOUDS.aws.lacks.includes(kind)).length,
    );
    for (const item of await items.all()) await expect(item).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('Escape');

    await page.setViewportSize({ width: 390, height: 844 });
    await bench.button(menu).click();
    await items.last().click();
    await expect(bench.builder.getByRole('button', { expanded: true })).toContainText(
      Object.values(records)
        .at(-1)
        .menu.at(records === ACTIONS ? 1 : 0),
    );
  });
}
