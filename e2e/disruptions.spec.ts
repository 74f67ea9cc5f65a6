import { expect } from '@playwright/test';
import { onNode, scenarioWith } from '../src/judge/play.test-support.ts';
import { database, nitro, provisioned } from '../src/model/today.test-support.ts';
import { ClusterPage } from './cluster.ts';
import { accessibilityFaults, test } from './workbench.ts';

const cluster = (fields) =>
  scenarioWith({ profile: 'csi-2026', nodes: [nitro('node-a'), nitro('node-b')], ...fields });

test('a node is drained from the picture, and says what its drain waits for', async ({ page }) => {
  const bench = new ClusterPage(page);
  await bench.open(cluster(database(2, {}, { disruptionBudget: 0 })), undefined, 'cluster');
  await bench.clickOn('node/node-a');
  await bench.button('Drain').click();
  await expect(bench.verdict).toContainText(
    'The drain of node-a never finishes, because a disruption budget protects db-0 and db-1.',
  );
  await bench.button('Step').click();
  await bench.button('Step').click();
  await expect(bench.thing('node/node-a')).toContainText('cordoned');
  await expect(bench.words).toContainText('budget of db: 2 of 2 healthy, none may go');
  await expect(page.getByText('has refused the eviction of db-0')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('dragging the end of a machine past the report of the unmount saves six minutes @sweep', async ({
  bench,
}) => {
  await bench.open(
    cluster({ ...database(1), actions: [onNode('5s', 'drain'), onNode('9s', 'terminate-instance')] }),
  );
  await expect(bench.verdict).toContainText('Delayed 6 min');
  const from = await bench.centreOf(bench.dot('user/terminate-instance/node-a#1'));
  const { x } = await bench.centreOf(bench.dot('kubelet/containers-started/db-0/node-b#1'));
  await bench.drag(from, x);
  await expect(bench.verdict).toContainText('Healthy');
});

test('a disk that is provisioned appears in the picture @sweep', async ({ page }) => {
  const bench = new ClusterPage(page);
  await bench.open(cluster(provisioned()), undefined, 'cluster');
  await expect(bench.thing('disk/new')).toContainText('absent');
  await page.keyboard.press('End');
  await expect(bench.thing('disk/new')).toContainText('attached');
});

test('a node says that a network interface has taken its last slot @sweep', async ({ page }) => {
  const bench = new ClusterPage(page);
  const nodes = [nitro('node-a', { attachLimit: 2 })];
  await bench.open(
    cluster({ ...database(1), profile: 'eks-1.31', nodes, actions: [onNode('5s', 'add-interface')] }),
    undefined,
    'cluster',
  );
  await bench.button('Step').click();
  await expect(bench.thing('node/node-a')).toContainText('no free slot');
  await expect(bench.words).toContainText(
    'room for 1 volume, 1 slot lost to network interfaces, the scheduler is told 2',
  );
});
