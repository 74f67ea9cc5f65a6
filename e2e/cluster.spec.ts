import { expect } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { tellingEvents } from '../src/judge/lanes/telling.ts';
import { withShift } from '../src/scenario/edits.ts';
import { encodeLink, decodeLink } from '../src/scenario/link.ts';
import { ClusterPage } from './cluster.ts';
import { accessibilityFaults, entryNamed, eventMatching, test } from './workbench.ts';

const stale = entryNamed('stale-device-path');
const moves = entryNamed('pod-moves');
const autoscaler = entryNamed('autoscaler-removes-node');

test('a first visit shows the bug in the picture, the three lanes and an event that mends it', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  await page.goto('./');
  await expect(bench.picture.locator('[data-watched="wrongly"]')).toHaveAttribute('data-port', 'xvdbl');
  await expect(bench.picture.locator('[data-plugged="true"]')).toHaveAttribute('data-port', 'xvdbv');
  await expect(bench.caption).toContainText('the kubelet waits for /dev/xvdbl');
  await expect(bench.timeline.locator('.lane-name[data-view]')).toHaveText([
    /^Controller believes/,
    /^AWS/,
    /^kubelet/,
  ]);
  await expect(bench.words).toContainText('it looks for: data at port xvdbl');
  await expect(bench.plot.getByText('create web-1, moved 13.6 s earlier')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  const from = await bench.centreOf(bench.dot('user/create-pod/web-1#1'));
  const { x } = await bench.centreOf(bench.plot.getByText('healthy here'));
  await bench.drag(from, x + 25);
  await expect(bench.verdict).toContainText('Healthy');
  await page.keyboard.press('End');
  await expect(bench.thing('pod/web-1')).toContainText('Running');
  await expect(bench.picture.locator('[data-watched]')).toHaveCount(0);
});

test('Play on a first visit begins at the start', async ({ page }) => {
  const bench = new ClusterPage(page);
  await page.goto('./');
  await bench.button('Play').click();
  await bench.button('Pause').click();
  await expect(bench.playhead).not.toHaveAttribute('aria-valuenow', /^\d{5,}$/);
});

test('Play goes on from the playhead of any other run, even at the first visit’s time', async ({ page }) => {
  const bench = new ClusterPage(page);
  await page.goto('./');
  const playheadMs = Number(await bench.playhead.getAttribute('aria-valuenow'));
  const { scenario, analysis } = entryNamed('kubelet-stopped');
  await page.goto(encodeLink({ scenario, playheadMs, selection: null, verdict: null }, './'));
  await expect(bench.verdict).toContainText(analysis.summary);
  await bench.button('Play').click();
  await bench.button('Pause').click();
  expect(Number(await bench.playhead.getAttribute('aria-valuenow'))).toBeGreaterThan(playheadMs);
});

test('both views share the playhead and the selection, and a link keeps the view', async ({
  page,
  context,
}) => {
  const bench = new ClusterPage(page);
  const ghost = eventMatching(stale.analysis, /^api\/volumes-attached\/node-a#2/);
  await bench.open(stale.scenario, ghost);
  await expect(bench.button('Lanes')).toHaveAttribute('aria-pressed', 'true');
  await expect(bench.button('Open the Cluster view').locator('.cable')).toHaveAttribute(
    'data-cable',
    'ghost',
  );

  await bench.button('Open the Cluster view').click();
  await bench.expectSelected(ghost);
  await expect(bench.picture).toContainText('believed, not true');
  await expect.poll(() => decodeLink(page.url()).view).toBe('cluster');
  const other = new ClusterPage(await context.newPage());
  await other.page.goto(page.url());
  await expect(other.message(ghost.id)).toBeVisible();

  await page.keyboard.press('c');
  await expect(bench.picture).toBeHidden();
  await bench.expectSelected(ghost);
});

test('the story stays while the picture is stepped, and a click brings the event and its race windows @sweep', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  const openTab = page.getByRole('tab', { selected: true });
  await bench.open(moves.scenario, undefined, 'cluster');
  await page.keyboard.press('ArrowRight');
  await expect(bench.caption).toContainText('You delete the pod web-0.');
  await expect(openTab).toHaveText('Story');
  await expect(page.locator('.race-strip')).toHaveCount(0);
  await bench.message('user/delete-pod/web-0#1').click();
  await expect(openTab).toHaveText('Event');
  await expect(page.locator('.race-strip')).toBeVisible();
  await page.getByRole('tab', { name: 'Story' }).click();
  await expect(page.locator('.race-strip')).toHaveCount(0);
});

test('a long note that is pinned to a time comes whole with the step that passes it @sweep', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  const text = 'We were paged, and looked at the wrong dashboard. '.repeat(5).trim();
  await bench.open({ ...moves.scenario, notes: [{ atMs: 1000, text }] }, undefined, 'cluster');
  await page.keyboard.press('ArrowRight');
  await expect(bench.caption.getByText(`Note at 1 s: ${text}`)).toBeInViewport({ ratio: 1 });
});

test('Step keeps to the telling moments, until the plumbing is asked for', async ({ page }) => {
  const bench = new ClusterPage(page);
  const { analysis } = moves;
  const steps = analysis.events.filter(tellingEvents(analysis));
  await bench.open(moves.scenario, undefined, 'cluster');
  await bench.button('Step').click();
  await expect(bench.caption).toHaveText('2 s. You delete the pod web-0.');
  await page.keyboard.press('ArrowRight');
  await bench.expectSelected(steps[1]);
  await expect(page.getByText(`Step 2 of ${steps.length}`)).toBeVisible();

  await bench.choose(/^More player/, 'Show the plumbing');
  await bench.button('Back').click();
  await bench.expectSelected(analysis.events[(steps[1]?.index ?? 0) - 1]);
  await expect(bench.selected).not.toHaveAttribute('data-event-id', steps[0]?.id ?? '');
});

test('a click on a node shows its state and statechart, and stops it with an ordinary action', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  await bench.open(moves.scenario, moves.analysis.events[0], 'cluster');
  await bench.clickOn('node/node-a');
  await expect(bench.panel.getByRole('heading', { name: 'Node node-a' })).toBeVisible();
  await expect(
    bench.panel.getByRole('group', { name: 'Statechart' }).locator('[data-active="true"]').last(),
  ).toContainText(/kubelet ?running/i);
  expect(await accessibilityFaults(page)).toEqual([]);

  await bench.button('Stop kubelet').click();
  await expect(bench.thing('node/node-a')).toContainText('stopped');
  await expect(bench.button('Start kubelet')).toBeVisible();
  await expect
    .poll(() => decodeLink(page.url()).scenario.actions.at(-1))
    .toEqual({ atMs: 2001, do: 'stop-kubelet', node: 'node-a' });
  await expect(bench.verdict).toContainText(analyseScenario(decodeLink(page.url()).scenario).summary);

  await bench.button('Open it in Machines').click();
  await expect(page.getByRole('tab', { name: 'Machines' })).toHaveAttribute('aria-selected', 'true');
  await bench.button('Undo').click();
  await expect(bench.verdict).toContainText(moves.analysis.summary);
});

test('by keyboard alone, a disk is detached by hand and the controller is stopped @sweep', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  await bench.open(moves.scenario, undefined, 'cluster');
  const tabTo = async (target: ReturnType<typeof bench.thing>) => {
    await expect(target).toBeVisible();
    await expect(async () => {
      await page.keyboard.press('Tab');
      await expect(target).toBeFocused({ timeout: 1 });
    }).toPass({ intervals: [0] });
  };
  await tabTo(bench.thing('disk/data'));
  await page.keyboard.press('Enter');
  await expect(bench.panel.locator('.inspector-head')).toBeFocused();
  await tabTo(bench.button('Detach by hand'));
  await page.keyboard.press('Enter');
  await expect(bench.verdict).toContainText('volume data is detached by hand');
  await page.keyboard.press('Escape');
  await expect(bench.notices).not.toContainText('Added at');
  await page.keyboard.press('Escape');
  await expect(bench.panel.getByRole('heading', { name: 'Disk data' })).toBeHidden();

  await tabTo(bench.thing('controller'));
  await page.keyboard.press('Space');
  await tabTo(bench.button('Stop controller'));
  await page.keyboard.press('Enter');
  await expect(bench.thing('controller')).toHaveAttribute('data-off');
  await expect(bench.panel.locator('.inspector-head')).toBeFocused();
  await expect(bench.button('Play'), 'Space did not start the player').toBeVisible();
});

test('a click on a message leads to its delay and its faults @sweep', async ({ page }) => {
  const bench = new ClusterPage(page);
  const id = 'ec2/DetachVolume/data/detach#1';
  const scenario = withShift(moves.scenario, id, 5000);
  const analysis = analyseScenario(scenario);
  const sent = analysis.event(analysis.event(id)?.causeId ?? '');
  await bench.open(scenario, sent, 'cluster');
  await expect(bench.message(id)).toHaveAccessibleName('On its way: DetachVolume');

  await bench.message(id).click();
  await bench.typeDelay('20s');
  await bench.expectAt(id, (analysis.event(id)?.plannedMs ?? 0) + 20_000);
  await bench.choose(/^Fault/, 'Throttle');
  await expect(bench.message(id)).toContainText('throttled');
  await expect
    .poll(() => decodeLink(page.url()).scenario.edits)
    .toMatchObject([
      { event: id, shiftMs: 20_000 },
      { event: id, fault: { kind: 'throttle' } },
    ]);
});

test('the downtime is in true scale, a press on it moves the timer, and the axis can follow @sweep', async ({
  page,
}) => {
  const bench = new ClusterPage(page);
  await bench.open(autoscaler.scenario, undefined, 'cluster');
  await expect(bench.verdict).toContainText('Delayed 6 min');
  await expect(bench.verdict).toContainText('one switch differs');
  const strip = page.getByRole('region', { name: 'Downtime' });
  const wait = strip.locator('[data-phase="waiting for the unmount report"]');
  const [whole, part] = [await strip.locator('svg').boundingBox(), await wait.locator('rect').boundingBox()];
  expect((part?.width ?? 0) / (whole?.width ?? 1)).toBeCloseTo(360 / 369, 1);
  await expect(bench.panel.getByRole('region', { name: 'Where the time goes' })).toContainText(
    /detach\s*610 ms/,
  );

  await wait.click();
  await expect(bench.thing('controller')).toContainText(/unmount wait ends in (2 min 5\d s|3 min)/);
  await expect(bench.thing('node/node-a')).toHaveAttribute('data-off');

  await bench.choose(/^More player/, 'True scale');
  const ids = [/^user\/delete-pod/, /^ec2\/instance-terminated/, /^controller\/unmount-wait-expired/];
  const events = ids.map((id) => eventMatching(autoscaler.analysis, id));
  const [a = 0, b = 0, c = 0] = await Promise.all(
    events.map(async ({ id }) => (await bench.centreOf(bench.dot(id))).x),
  );
  const [first = 0, second = 0, third = 0] = events.map(({ atMs }) => atMs);
  expect((b - a) / (c - a)).toBeCloseTo((second - first) / (third - first), 2);
});

test('what is folded can be drawn, and the table has the picture in words @sweep', async ({ page }) => {
  const bench = new ClusterPage(page);
  await bench.open(entryNamed('sync-eats-quota').scenario, undefined, 'cluster');
  await expect(bench.thing('folded')).toContainText('8 more nodes');
  await bench.clickOn('folded');
  await bench.button('vol-f').click();
  await expect(bench.thing('node/node-f')).toBeVisible();

  await page.keyboard.press('t');
  await expect(bench.picture).toBeHidden();
  await expect(bench.words.getByText(/^Node node-f/)).toBeInViewport();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('with reduced motion a step cuts, and otherwise its message travels @sweep', async ({ page }) => {
  const bench = new ClusterPage(page);
  const call = eventMatching(moves.analysis, /^ec2\/DetachVolume\//);
  const before = moves.analysis.events.findLast(
    (event) => event.index < call.index && tellingEvents(moves.analysis)(event),
  );
  const left = async () => Number(await bench.message(call.id).locator('rect').getAttribute('x'));
  await page.clock.install();
  await bench.open(moves.scenario, before, 'cluster');
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('ArrowRight');
  await expect(bench.message(call.id)).toHaveAttribute('data-arrived', 'true');
  const arrivedAt = await left();
  await page.keyboard.press('ArrowLeft');

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.keyboard.press('ArrowRight');
  await page.clock.runFor(550);
  await expect(bench.message(call.id)).toHaveAttribute('data-arrived', 'false');
  const early = await left();
  await page.clock.runFor(200);
  await expect.poll(left).toBeGreaterThan(early);
  await page.clock.runFor(500);
  await expect.poll(left).toBe(arrivedAt);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('the picture fits, and a tap on a pod brings its details into view @sweep', async ({ page }) => {
    const bench = new ClusterPage(page);
    await bench.open(autoscaler.scenario, undefined, 'cluster');
    expect(
      await page
        .locator('html, .cluster-room')
        .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth)),
    ).toEqual([0, 0]);
    await expect(bench.button('Step')).toBeInViewport();
    await bench.thing('pod/web-0').tap();
    await expect(bench.panel.getByRole('heading', { name: 'Pod web-0' })).toBeInViewport();
    await bench.button('Delete pod, forced').tap();
    await expect(bench.verdict).toContainText('web-0 is force-deleted');
  });
});
