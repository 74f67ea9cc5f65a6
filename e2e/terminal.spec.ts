import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { decodeLink } from '../src/scenario/link.ts';
import { readScenario } from '../src/scenario/read.ts';
import { Audit } from './audit.ts';
import { entryNamed, test } from './workbench.ts';

const DEAD_NODE = readScenario({
  version: 1,
  profile: 'k8s-1.34',
  nodes: [{ name: 'old' }, { name: 'new' }],
  volumes: [{ name: 'disk' }],
  pods: [{ name: 'db-0', node: 'old', volumes: ['disk'], owner: 'statefulset', workload: 'db' }],
  actions: [{ at: '5s', do: 'stop-instance', node: 'old' }],
});
const TAINT = 'kubectl taint node old node.kubernetes.io/out-of-service=nodeshutdown:NoExecute';

test.describe('the terminal', () => {
  test.beforeEach(async ({ bench }) => {
    await bench.open(DEAD_NODE);
    await bench.openTab('Terminal');
  });

  test('answers as of the playhead, which sleep moves, and has no shell on a dead node', async ({
    page,
    bench,
  }) => {
    const answer = page.getByRole('status', { name: 'Answer' });
    await bench.enter('ssh old');
    await expect(bench.prompt).toHaveAccessibleName('Command, on old');
    await bench.enter('findmnt | grep globalmount');
    await expect(answer).toContainText('/globalmount');
    await bench.enter('exit');

    await bench.button('Wait 1 min').click();
    await bench.enter('sleep 1m');
    await expect(bench.playhead).toHaveAttribute('aria-valuenow', '120000');
    await bench.enter('kubectl get no');
    await expect(answer).toContainText(/old +NotReady.*\(2 min\)/);
    await bench.enter('ssh old');
    await expect(answer).toContainText('Connection timed out');
    await bench.enter('kubectl top nodes');
    await expect(answer).toContainText('Volrace does not model');
    await new Audit(page).check('the terminal', 'aside');

    await bench.playhead.press('Home');
    await bench.enter('kubectl get no');
    await expect(answer).toContainText(/old +Ready/);
  });

  test('makes a dot of a change, which can be dragged, shared and undone', async ({ page, bench }) => {
    await bench.enter(`sleep 120; ${TAINT}`);
    await expect(bench.printed).toContainText('node/old tainted');
    await expect(bench.verdict).toContainText('Delayed');
    const shared = () => decodeLink(page.url()).scenario;
    await expect
      .poll(() => shared().actions.at(-1))
      .toMatchObject({ do: 'taint-out-of-service', atMs: 120_000 });

    const { id } = analyseScenario(shared()).events.find((event) => event.id.startsWith('user/taint'));
    const from = await bench.centreOf(bench.dot(id));
    await bench.drag(from, from.x - 40);
    expect(await bench.timeOf(id)).toBeLessThan(120_000);
    await bench.button('Undo').click();
    await bench.expectAt(id, 120_000);
    await bench.button('Undo').click();
    await expect(bench.verdict).toContainText('Stuck');
  });

  test('completes, recalls, takes a paste, is copied from, and lets the focus go', async ({
    page,
    bench,
    context,
  }) => {
    const { keyboard } = page;
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await bench.prompt.click();
    for (const start of ['kub', 'desc', 'pod d']) {
      await keyboard.type(start);
      await keyboard.press('Tab');
    }
    await expect(bench.prompt).toHaveValue('kubectl describe pod db-0 ');
    await keyboard.press('Enter');
    await expect(bench.printed).toContainText(/Controlled By: +StatefulSet\/db/);
    await expect(page.getByRole('status', { name: 'Answer' })).toContainText(
      /\d+ lines, in the terminal output/,
    );

    await keyboard.type('half');
    await keyboard.press('ArrowUp');
    await expect(bench.prompt).toHaveValue('kubectl describe pod db-0 ');
    await keyboard.press('ArrowDown');
    await expect(bench.prompt).toHaveValue('half');
    await keyboard.press('Control+c');

    await page.evaluate(() =>
      navigator.clipboard.writeText('kubectl get pv \\\r\n  -o name\r\nkubectl get sts -o name\r\n'),
    );
    await keyboard.press('ControlOrMeta+v');
    await keyboard.press('Enter');
    await bench.printed.getByText('statefulset.apps/db').click({ clickCount: 3 });
    await keyboard.press('ControlOrMeta+c');
    expect((await page.evaluate(() => navigator.clipboard.readText())).trim()).toBe('statefulset.apps/db');
    await expect(bench.printed).toContainText('persistentvolume/pvc-');

    await bench.prompt.press('Tab');
    await expect(bench.button('Wait 1 min')).toBeFocused();
    await bench.button('Suggest a check').click();
    await expect(bench.prompt).toBeFocused();
    await expect(bench.prompt).toHaveValue(/^kubectl /);
  });
});

test('remedies are ranked, tell their risk and command, and one is added to the run', async ({
  page,
  bench,
}) => {
  const [helpful, others] = ['help', 'do not help'].map((words) =>
    page.getByRole('group', { name: `Remedies that ${words}`, exact: true }),
  );
  await bench.open({ ...DEAD_NODE, actions: [{ ...DEAD_NODE.actions[0], do: 'stop-kubelet' }] });
  await bench.button('What would clear it?').click();
  await expect(page.getByRole('status', { name: 'Outlook' })).toContainText('never ends if you do nothing');
  await expect(others).toContainText(/Taint old out of service.*data at risk/);
  await expect(helpful.locator('summary').first()).toContainText(/Start the kubelet on old ends it in/);

  await helpful.locator('summary').first().click();
  await expect(helpful).toContainText(/Check first.*Do it.*systemctl start kubelet.*Last moment/);
  await new Audit(page).check('a remedy', 'aside');
  await bench.button('Add it to the run').click();
  await expect(bench.verdict).toContainText('Healthy');
  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText('Stuck');

  await bench.open(entryNamed('terminated-after-drain').scenario);
  await bench.button('What would shorten it?').click();
  await expect(helpful.locator('summary').first()).toContainText(/Taint node-a out of service saves 4 min/);
  await bench.playhead.press('Home');
  await expect(bench.panel).toContainText('Nothing waits at 0 s');
  await bench.button('Go to the wait').click();
  await expect(helpful).toBeVisible();
});
