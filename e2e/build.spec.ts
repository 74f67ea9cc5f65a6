import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { decodeLink } from '../src/scenario/link.ts';
import { readScenario } from '../src/scenario/read.ts';
import { writeScenario } from '../src/scenario/write.ts';
import { writeYaml } from '../src/ui/features/build/yaml/write-yaml.ts';
import { BuilderPage } from './builder.ts';
import { accessibilityFaults, entryNamed, test, type Point } from './workbench.ts';

const throttled = entryNamed('throttled-detach');
const quiet = readScenario({
  version: 1,
  profile: 'openshift-3.9',
  nodes: [{ name: 'node-a' }],
  volumes: [{ name: 'data' }],
  pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
  actions: [{ at: '5s', do: 'delete-pod', pod: 'web-0' }],
});

async function windowOn({ page }: BuilderPage): Promise<{ fromMs: number; untilMs: number }> {
  const timeOf = async (name: RegExp) =>
    Number(await page.getByRole('slider', { name }).getAttribute('aria-valuenow'));
  return { fromMs: await timeOf(/^Start of/), untilMs: await timeOf(/^End of/) };
}

/** A place on a window that no dot covers. */
async function hold(bench: BuilderPage, part: 'from' | 'until' | 'whole'): Promise<Point> {
  const { x, y } = await bench.centreOf(bench.page.locator(`.window [data-part="${part}"]`));
  if (part !== 'whole') return { x, y: y + 14 };
  const free = await bench.page.evaluate(
    (centre) =>
      Array.from({ length: 40 }, (_, step) => centre.x + step * (step % 2 ? 2 : -2)).find(
        (at) => document.elementFromPoint(at, centre.y)?.getAttribute('data-part') === 'whole',
      ),
    { x, y },
  );
  return { x: free ?? x, y };
}

test.use({ reducedMotion: 'reduce' });

test('the throttled detach is built from blank with the mouse alone', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.startBlank();
  await bench.chooseVersion('OpenShift 3.9');
  await bench.button('Add a pod').click();

  await bench.tab('Steps');
  await bench.playhead.click({ position: { x: 200, y: 10 } });
  await bench.pick('Add an action', 'Delete pod');
  const playheadMs = Number(await bench.playhead.getAttribute('aria-valuenow'));
  expect(playheadMs).toBeGreaterThan(0);
  await bench.expectAt('user/delete-pod/web-0#1', playheadMs);
  await bench.pick('At: choose', '2m');
  await bench.pick('Add an action', 'Delete claim');
  await bench.pick('At: choose', '10m');
  await expect(bench.verdict).toContainText('Healthy');

  await bench.choose(/^Draw a fault/, 'Throttle');
  const deletion = await bench.centreOf(bench.dot('user/delete-pod/web-0#1'));
  const claim = await bench.centreOf(bench.dot('user/delete-claim/data#1'));
  await bench.pull({ ...deletion, x: deletion.x - 20 }, claim.x - 6);
  await expect(bench.hint).toContainText(/Throttle, .* to /);
  await page.mouse.up();
  await bench.pick(/^Call/, 'DescribeVolumes');
  await bench.pick('Until: choose', '5m');

  await expect(bench.verdict).toContainText('Stuck');
  const expected = throttled.bug?.expected.findings ?? [];
  expect(expected).toContain('volume-leaked');
  const shown = await page
    .locator('[data-finding]')
    .evaluateAll((bands) => bands.map(({ dataset }) => dataset.finding));
  expect(new Set(shown)).toEqual(new Set(expected));

  await bench.tab('Switches');
  const fix = bench.builder.getByRole('listitem').filter({ hasText: 'detach-propagates-errors' });
  await expect(fix).toContainText('Since Kubernetes 1.10');
  await expect(fix.getByRole('link')).toHaveAttribute('href', /kubernetes\/kubernetes\/pull\/\d+$/);
  await fix.getByRole('checkbox').check();
  await expect(bench.verdict).not.toContainText('Stuck');
});

test('a window is moved and resized by mouse and keyboard, each gesture one undo entry @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(quiet);
  await bench.tab('Steps');
  await bench.button('Draw a fault').press('Enter');
  await page.getByRole('menuitem', { name: 'Throttle' }).press('Enter');
  await expect(page.getByRole('button', { name: /drag sideways here/ })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('slider', { name: /^End of/ })).toBeFocused();
  expect(await windowOn(bench)).toEqual({ fromMs: 0, untilMs: 60_000 });

  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('ArrowLeft');
  await page.keyboard.up('ArrowLeft');
  expect(await windowOn(bench)).toEqual({ fromMs: 0, untilMs: 57_000 });
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Shift+ArrowRight');
  const start = { fromMs: 11_000, untilMs: 70_000 };
  expect(await windowOn(bench)).toEqual(start);

  const whole = await hold(bench, 'whole');
  await bench.drag(whole, whole.x - 60);
  const moved = await windowOn(bench);
  expect(moved.fromMs).toBeLessThan(start.fromMs);
  expect(moved.untilMs - moved.fromMs).toBe(59_000);

  const end = await hold(bench, 'until');
  await bench.pull(end, end.x - 60);
  await expect(bench.hint).toContainText('Throttle');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await windowOn(bench)).toEqual(moved);
  await bench.drag(end, end.x - 60);
  const shortened = await windowOn(bench);
  expect(shortened.fromMs).toBe(moved.fromMs);
  expect(shortened.untilMs).toBeLessThan(moved.untilMs);

  await bench.button('Undo').click();
  expect(await windowOn(bench)).toEqual(moved);
  await bench.button('Undo').click();
  expect(await windowOn(bench)).toEqual(start);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('a window is drawn, resized and moved with a finger @sweep', async ({ page, context }) => {
    const bench = new BuilderPage(page);
    const screen = await context.newCDPSession(page);
    const swipe = async ({ x, y }: Point, by: number) => {
      await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
      for (const share of [0.5, 1]) {
        const touchPoints = [{ x: x + by * share, y }];
        await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
      }
      await expect(bench.hint).toContainText('Device held');
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await expect(bench.hint).not.toContainText('Device held');
      return windowOn(bench);
    };
    await bench.open(quiet);
    await bench.tab('Steps');
    await bench.choose(/^Draw a fault/, 'Device held');

    const drawn = await swipe(await bench.centreOf(page.locator('.window-surface')), 200);
    expect(drawn.fromMs).toBeGreaterThan(5000);
    const resized = await swipe(await hold(bench, 'from'), -60);
    expect(resized.fromMs).toBeLessThan(drawn.fromMs);
    expect(resized.untilMs).toBe(drawn.untilMs);
    const moved = await swipe(await hold(bench, 'whole'), 60);
    expect(moved.fromMs).toBeGreaterThan(resized.fromMs);
    expect(moved.untilMs - moved.fromMs).toBe(resized.untilMs - resized.fromMs);
  });
});

test('the forms change a scenario, and its edits follow @sweep', async ({ page }) => {
  const bench = new BuilderPage(page);
  await bench.open(quiet);
  await bench.tab('Steps');
  await page.locator('[data-event-id^="ec2/DetachVolume/"]').click();
  await bench.choose(/^Fault$/, 'Lost reply');
  const edit = page.getByRole('checkbox', { name: 'Keep this edit on' });
  await edit.uncheck();
  await bench.scenario.toMatchObject({ edits: [{ fault: { kind: 'lost-reply' }, enabled: false }] });
  await page.keyboard.press('ControlOrMeta+z');
  await expect(edit).toBeChecked();

  await bench.tab('Cluster');
  await bench.button(/^data /).click();
  await bench.enter('Name', '');
  await expect(bench.builder.getByRole('alert')).toBeVisible();
  await bench.enter('Name', 'logs');
  await bench.scenario.toMatchObject({
    pods: [{ volumes: ['logs'] }],
    edits: [{ event: expect.stringContaining('/logs') }],
  });
  await bench.button('Remove web-0').click();
  await expect(bench.builder.getByRole('alert')).toHaveText('Removing it also removes 1 action.');
  await bench.button('Remove anyway').click();

  await bench.tab('Steps');
  await expect(bench.builder.locator('[data-status="dormant"]')).toContainText('dormant');
  await bench.button('Close the builder').click();
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(page.getByRole('tab', { name: /1 dormant/ })).toBeInViewport({ ratio: 1 });
  await bench.tab('Steps');
  await bench.button('Remove this edit').click();
  await bench.chooseVersion('CSI 2026');
  await bench.choose(/^Add an action/, 'Restart attacher');
  await expect(page.locator('[data-event-id^="user/restart-attacher"]')).toBeVisible();

  await bench.tab('Timings');
  await expect(bench.builder.getByText(/accepted attach/)).toContainText('our assumption');
  await expect(bench.builder.getByText(/stops waiting for an unmount/)).toContainText('upstream');
  await bench.enter('attach', 'soon');
  await expect(bench.builder.getByRole('alert')).toContainText('is not a duration');
  await bench.enter('attach', '8s');
  await bench.button('Seed: more').click();
  await bench.scenario.toEqual({
    version: 1,
    profile: 'csi-2026',
    seed: 2,
    timings: { attach: '8s' },
    nodes: [{ name: 'node-a' }],
    volumes: [{ name: 'logs' }],
    actions: [{ at: expect.any(String), do: 'restart-attacher' }],
  });
});

test('the YAML view loads on demand, marks the line of an error, and loses nothing', async ({ page }) => {
  const bench = new BuilderPage(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await bench.open(quiet);
  expect(fetched.join()).not.toMatch(/Builder|YamlTab/);
  await bench.tab('Cluster');
  expect(fetched.join()).toMatch(/Builder/);
  expect(fetched.join()).not.toMatch(/YamlTab/);

  await bench.tab('YAML');
  const [error, badLine] = [bench.builder.getByRole('alert'), page.locator('.yaml-bad-line')];
  await bench.appendYaml('  - at: 1m\n    do: delete-claim\n    volume: dat');
  await expect(error).toContainText(/^Line 17, .*no volume named "dat"/);
  await expect(badLine).toHaveText('    volume: dat');
  await bench.scenario.toEqual(writeScenario(quiet));

  await bench.button('Close the builder').click();
  await bench.tab('YAML');
  await bench.appendYaml('a');
  await bench.expectAt('user/delete-claim/data#1', 60_000);
  await expect(error).toBeHidden();

  await bench.appendYaml('\nseed: [4');
  await expect(error).toContainText('Line 18');
  await bench.tab('Cluster');
  await bench.button('Add a node').click();
  await bench.tab('YAML');
  await bench.yaml.press('ControlOrMeta+End');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('4');
  await expect(bench.button('Use this text')).toBeVisible();
  await bench.scenario.toHaveProperty('nodes.length', 2);
  await bench.button('Use this text').click();
  await bench.scenario.toMatchObject({ seed: 4, nodes: [{ name: 'node-a' }] });
  await bench.button('Undo').click();
  await expect(bench.yaml).toContainText('node-b');
});

test('edits follow a rename and an earlier step in YAML, and a dormant one has its line marked @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(throttled.scenario);
  await bench.tab('YAML');
  await bench.retypeLine('- name: web-0', '- name: api');
  await bench.retypeLine('pod: web-0', 'pod: api');
  await expect(bench.yaml).toContainText('event: user/delete-pod/api#1');
  await expect(bench.verdict).toContainText('Stuck');
  await page.keyboard.type(' # still here');
  await expect(bench.yaml, 'the cursor has not moved').toContainText('pod: api # still here');

  const draggedMs = await bench.timeOf('user/delete-pod/api#1');
  await bench.retypeLine('actions:', 'actions:\n  - { at: 1s, do: delete-pod, pod: api }');
  await expect(bench.yaml).toContainText('event: user/delete-pod/api#2');
  await bench.expectAt('user/delete-pod/api#1', 1000);
  await bench.expectAt('user/delete-pod/api#2', draggedMs);

  await bench.appendYaml('  - { event: "ec2/AttachVolume/data/attach#1", shift: 1s }');
  const flagged = bench.builder.getByRole('list', { name: 'Dormant edits' });
  await expect(page.locator('.yaml-dormant-line')).toHaveText(/AttachVolume/);
  await expect(page.locator('.yaml-dormant-line')).toBeInViewport();
  await bench.scenario.toHaveProperty('edits.length', 2);
  const shown = analyseScenario(decodeLink(page.url()).scenario);
  await expect(flagged).toContainText(shown.edits[1]?.description ?? 'a second edit');
  expect(await accessibilityFaults(page)).toEqual([]);
  await bench.button('Undo').click();
  await expect(flagged).toBeHidden();
});

test('in the forms, an edit stays downstream of its step, and a pod that is made again is renamed whole @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const stopped = (pod: string, count: number) => `kubelet/containers-stopped/${pod}/node-a#${count}`;
  await bench.open(
    readScenario({
      ...writeScenario(quiet),
      actions: [
        { at: '2m', do: 'create-pod', pod: 'web-0', volumes: ['data'] },
        { at: '5m', do: 'delete-pod', pod: 'web-0' },
      ],
      edits: [{ event: stopped('web-0', 1), shift: '4s' }],
    }),
  );
  const draggedMs = await bench.timeOf(stopped('web-0', 1));
  await bench.tab('Steps');
  await bench.pick('Add an action', 'Delete pod');
  await bench.expectAt(stopped('web-0', 2), draggedMs);

  await bench.tab('Cluster');
  await bench.button(/^web-0 on /).click();
  await bench.enter('Name', 'api');
  await bench.scenario.toMatchObject({
    actions: [{ pod: 'api' }, { pod: 'api' }, { pod: 'api' }],
    edits: [{ event: stopped('api', 2) }],
  });
});

test('Escape in a field first does what it does there, then closes the builder and loses no text @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  const escape = async (builderStays: boolean) => {
    await page.keyboard.press('Escape');
    await expect(bench.builder).toBeVisible({ visible: builderStays });
  };
  await bench.open(quiet);
  await bench.tab('Cluster');
  await bench.button('Remove web-0').click();
  await escape(true);
  await expect(bench.button('Remove anyway')).toBeHidden();
  await bench.field('Title').fill('Unwanted');
  await escape(true);
  await expect(bench.field('Title')).toHaveValue('');
  await escape(false);
  await expect(bench.button('Build')).toBeFocused();

  await bench.tab('Switches');
  await page.getByRole('searchbox', { name: 'Find a switch' }).fill('detach');
  await escape(false);

  await bench.tab('Saved');
  await bench.field('Name to save it under').fill('Half a na');
  await escape(false);
  await bench.tab('Saved');
  await expect(bench.field('Name to save it under')).toHaveValue('Half a na');

  await bench.tab('YAML');
  await bench.appendYaml('seed: [4');
  await page.keyboard.press('Shift+Home');
  await escape(true);
  await escape(false);
  await bench.tab('YAML');
  await expect(bench.yaml).toContainText('seed: [4');
  await bench.scenario.toEqual(writeScenario(quiet));
});

test('one undo in the YAML takes back a pasted rename and the edit that followed it @sweep', async ({
  page,
}) => {
  const bench = new BuilderPage(page);
  await bench.open(throttled.scenario);
  await bench.tab('YAML');
  await bench.yaml.press('ControlOrMeta+a');
  await page.keyboard.insertText(writeYaml(throttled.scenario).replaceAll(': web-0', ': api'));
  await expect(bench.yaml).toContainText('event: user/delete-pod/api#1');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.yaml).not.toContainText('api');
  await bench.scenario.toEqual(writeScenario(throttled.scenario));
});
