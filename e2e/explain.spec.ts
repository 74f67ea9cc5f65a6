import { expect } from '@playwright/test';
import { readScenario } from '../src/scenario/read.ts';
import { createPod, deletePod, scenarioWith } from '../src/judge/play.test-support.ts';
import { entryNamed, test, type WorkbenchPage } from './workbench.ts';

const LOST_NODE = readScenario({
  version: 1,
  profile: 'k8s-1.22',
  nodes: [{ name: 'old' }, { name: 'new' }],
  volumes: [{ name: 'disk' }],
  pods: [{ name: 'db', node: 'old', volumes: ['disk'], owner: 'deployment' }],
  actions: [{ at: '5s', do: 'stop-kubelet', node: 'old' }],
});

const CHAINS = {
  'stale-device-path': [
    'create web-1',
    'stale answer',
    'records it as attached',
    'caches xvdbl',
    'FailedMount',
  ],
  'volume-in-use': ['stop controller', 'delete web-0', 'start controller', 'VolumeInUse', 'FailedMount'],
  'delete-before-detach': ['delete claim data', 'DeleteVolume: VolumeInUse', 'PV Failed'],
  'throttled-detach': [
    'delete web-0',
    'throttled',
    'takes it for detached',
    'delete claim data',
    'delete fails',
  ],
  'kubelet-stopped': [
    'stop kubelet on node-a',
    'force-deleted',
    'six minutes are up',
    'force detach',
    'DetachVolume',
  ],
};

const steps = ({ page }: WorkbenchPage) =>
  page.getByRole('list', { name: 'Chain of events' }).getByRole('listitem');

async function expectChain(bench: WorkbenchPage, labels: readonly string[]) {
  await bench.button('Why?').click();
  await expect(steps(bench).locator('b')).toContainText(labels);
  const count = await steps(bench).count();
  expect(count).toBeLessThanOrEqual(10);
  await expect(bench.page.locator('[data-lit="true"]')).toHaveCount(count);
}

test('"Why?" tells the chain of each founding bug, and lights it', async ({ bench }) => {
  for (const [name, labels] of Object.entries(CHAINS)) {
    await test.step(name, async () => {
      await bench.open(entryNamed(name).scenario);
      await expectChain(bench, labels);
    });
  }
});

test('"Why?" tells a needed action from one of which only the move is needed', async ({ bench }) => {
  await bench.open(entryNamed('volume-in-use').scenario);
  await bench.button('Why?').click();
  const tagOf = (label) => steps(bench).filter({ hasText: label }).locator('.tag');
  await expect(tagOf('stop controller')).toHaveText('needed');
  await expect(tagOf('delete web-0')).toHaveText('edit needed');
});

test('the chain of another finding is shown from its heading', async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await bench.open(entryNamed('reused-device-name').scenario);
  await bench.button('Why?').click();
  await bench.panel.getByRole('button', { name: /^web-1 never starts/ }).click();
  await expect(page.getByRole('heading', { name: 'Why: web-1 never starts' })).toBeInViewport();
});

test('like findings are told apart, in words that fit the panel @sweep', async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await bench.open(
    scenarioWith({
      profile: 'csi-2026',
      actions: [deletePod('5s'), createPod('20s', 'node-b')],
      faults: [
        { kind: 'denied', call: 'DetachVolume', from: '0s', until: '5m' },
        { kind: 'unreachable', from: '4m' },
      ],
    }),
  );
  await bench.button('Why?').click();
  for (const node of ['node-a', 'node-b']) {
    const link = bench.button(`DescribeInstances unanswered again and again · ${node}`);
    await link.hover();
    await expect(link).toBeInViewport({ ratio: 0.99 });
  }
});

test('in a low window the chain has the whole side panel @sweep', async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 450 });
  await bench.open(entryNamed('stale-device-path').scenario);
  await bench.button('Why?').click();
  await expect(steps(bench).nth(1)).toBeInViewport({ ratio: 1 });
});

test('a scenario that is not in the library is explained too', async ({ bench, page }) => {
  await bench.open(LOST_NODE);
  await expectChain(bench, ['stop kubelet on old', 'db evicted', 'Multi-Attach error', 'FailedMount']);

  await steps(bench).filter({ hasText: 'Multi-Attach error' }).getByRole('button').click();
  await expect(bench.selected).toHaveAttribute('data-event-id', /multi-attach/);
  await bench.openTab('State');
  await expect(page.locator('[data-lit="true"]')).toHaveCount(0);
  const waiting = page.getByRole('region', { name: 'Why is it waiting?' });
  await waiting.getByLabel('Pod or volume').selectOption('pod db-r1');
  await expect(waiting).toContainText('The six-minute timer has not started: db still exists on old');
  await expect(waiting).toContainText('No timer will remove it');
});

test('each finding has its own "Why?", and the chain follows an edit', async ({ bench, page }) => {
  await bench.open(entryNamed('stale-device-path').scenario);
  await bench.button('Why: ASOW says attached, AWS does not').click();
  await expect(steps(bench).last()).toContainText('the views part here');
  await bench.press(/^Apply the/);
  await expect(page.getByRole('list', { name: 'Chain of events' })).toHaveCount(0);
  await expect(bench.button('Why?')).toHaveCount(0);
});

test('the state follows the steps, and marks what each changed', async ({ bench, page }) => {
  const { scenario, analysis } = entryNamed('stale-device-path');
  await bench.open(
    scenario,
    analysis.events.find(({ label }) => label === 'records it as attached'),
  );
  await bench.openTab('State');
  const changed = page.locator('[data-changed="true"]');
  await expect(changed.filter({ hasText: 'ASOW' })).toContainText(
    'attached at /dev/xvdbl; mounted by node was: no entry',
  );
  await expect(page.getByRole('region', { name: 'EC2' })).toContainText(
    /Truth\s*available.*detaching.*stale/,
  );

  await bench.dot('api/volumes-attached/node-a#2').click();
  await expect(changed).toHaveText([/volumesAttached\s*\/dev\/xvdbl was: not listed/]);
  await page
    .getByRole('region', { name: 'Why is it waiting?' })
    .getByRole('button', { name: 'Go there' })
    .first()
    .click();
  await expect(bench.selected).toHaveAttribute('data-event-id', /^kubelet\/status-updated/);
});
