import { expect } from '@playwright/test';
import { explainEvent } from '../src/explain/explain-event.ts';
import { analyseScenario } from '../src/judge/analyse.ts';
import { withFault, withShift } from '../src/scenario/edits.ts';
import { formatTime } from '../src/scenario/text.ts';
import { entryNamed, eventMatching, test, type Point } from './workbench.ts';

const { scenario, analysis } = entryNamed('pod-moves');
const deletion = eventMatching(analysis, /^user\/delete-pod/);
const detachCall = eventMatching(analysis, /^ec2\/DetachVolume/);
const detachReply = eventMatching(analysis, /^controller\/DetachVolume-reply/);
const attachDone = eventMatching(analysis, /^ec2\/attach-done/);
const detachDone = eventMatching(analysis, /^ec2\/detach-done/);
const published = eventMatching(analysis, /^api\/volumes-attached\/node-b/);

test('dragging delays an EC2 reply or a node-status update, and what follows from it', async ({
  page,
  bench,
}) => {
  await bench.open(scenario);
  for (const event of [detachReply, published]) {
    await bench.pull(
      await bench.centreOf(bench.dot(event.id)),
      (await bench.centreOf(bench.dot(event.id))).x + 70,
    );
    await expect(bench.hint).toContainText('later');
    await page.mouse.up();

    const shiftMs = (await bench.timeOf(event.id)) - event.atMs;
    expect(shiftMs).toBeGreaterThan(0);
    await expect(bench.plot.getByText(/^moved .+ later$/)).toBeVisible();
    const last = analyseScenario(withShift(scenario, event.id, shiftMs)).events.findLast(
      ({ weight }) => weight === 'major',
    );
    await bench.expectAt(last?.id ?? '', last?.atMs ?? 0);
    await bench.button('Reset').click();
  }
});

test('with the button still down, the panel shows where the drag rests, and small dots stay @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(scenario);
  const [before, start] = [await bench.run(), await bench.centreOf(bench.dot(attachDone.id))];
  const smallDots = () =>
    bench.plot
      .locator('.dot-minor')
      .evaluateAll(
        (marks) => marks.flatMap((mark) => mark.getAttribute('d')?.split('M').slice(1) ?? [mark]).length,
      );
  const smallAtRest = await smallDots();
  await page.mouse.move(start.x, start.y);
  await expect(page.getByRole('tooltip')).toContainText(attachDone.label);

  await bench.pull(start, start.x + 60);
  await expect(bench.panel.getByRole('heading', { name: attachDone.label })).toBeVisible();
  await expect(bench.panel).toContainText(formatTime(await bench.timeOf(attachDone.id)));
  await page.mouse.move(start.x, start.y);
  await bench.expectAt(attachDone.id, attachDone.atMs);
  await expect(bench.panel).toContainText(formatTime(attachDone.atMs));
  expect(await smallDots()).toBe(smallAtRest);

  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await bench.run()).toEqual(before);
  await expect(bench.button('Undo')).toBeHidden();
});

test('the builder follows a drag too @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'Steps' }).click();
  const start = await bench.centreOf(bench.dot(deletion.id));
  await bench.pull(start, start.x + 60);
  await expect(bench.hint).toContainText('later');
  await expect(page.locator('.panel-lagging')).toHaveCount(0);
  const atMs = await bench.timeOf(deletion.id);
  await expect(page.getByRole('region', { name: 'Actions' })).toContainText(`at ${formatTime(atMs)}`);
  expect(atMs).toBeGreaterThan(deletion.atMs);
});

test('a drag leaves the axis and the lanes still, and is one undo entry @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  const [before, start] = [await bench.run(), await bench.centreOf(bench.dot(attachDone.id))];
  const bystander = await bench.centreOf(bench.dot(detachCall.id));
  await bench.pull(start, start.x + 60);
  await page.mouse.move(start.x + 120, start.y + 30, { steps: 3 });
  await expect
    .poll(async () => Math.abs((await bench.centreOf(bench.dot(attachDone.id))).x - start.x - 120))
    .toBeLessThan(8);
  expect(await bench.centreOf(bench.dot(detachCall.id))).toEqual(bystander);
  await page.mouse.up();
  const after = await bench.run();
  expect(after).not.toEqual(before);

  await page.keyboard.press('ControlOrMeta+z');
  expect(await bench.run()).toEqual(before);
  await expect(bench.button('Undo')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  expect(await bench.run()).toEqual(after);
  await bench.button('Reset').click();
  expect(await bench.run()).toEqual(before);
  await bench.button('Undo').click();
  expect(await bench.run()).toEqual(after);
});

test('Esc cancels a drag, and a drag back to the old place is no edit @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  const start = await bench.centreOf(bench.dot(detachDone.id));
  await bench.pull(start, start.x + 90);
  await expect(bench.hint).toContainText('later');
  await page.keyboard.press('Escape');
  await page.mouse.move(start.x + 140, start.y);
  await page.mouse.up();
  await bench.expectAt(detachDone.id, detachDone.atMs);

  await bench.pull(start, start.x + 90);
  await page.mouse.move(start.x + 5, start.y);
  await expect(bench.hint).toContainText('its own time');
  await page.mouse.up();
  await expect(bench.button('Undo')).toBeHidden();
});

test('an impossible move stops at its edge and names what holds it @sweep', async ({ page, bench }) => {
  const { heldBy } = explainEvent(analysis, detachDone);
  await bench.open(scenario);
  await bench.pull(await bench.centreOf(bench.dot(detachDone.id)), 20);
  await expect(bench.hint).toContainText(heldBy);
  expect(await bench.centreOf(page.locator('.holder'))).toMatchObject({
    x: expect.closeTo((await bench.centreOf(bench.dot(detachDone.earliest.eventId ?? ''))).x, 0),
  });
  await page.mouse.up();
  await bench.expectAt(detachDone.id, detachDone.earliest.atMs);

  await bench.typeDelay('-1h');
  await expect(bench.notices).toContainText('can go no earlier');
  await bench.expectAt(detachDone.id, detachDone.earliest.atMs);
  await expect(bench.panel.getByText(heldBy)).toBeHidden();

  await bench.typeDelay('1s');
  await bench.expectAt(detachDone.id, detachDone.atMs + 1000);
  expect(await bench.notices.textContent(), 'the notice goes with the next edit').toBe('');
  await bench.button('Hold until…').click();
  await expect(page.getByRole('dialog')).toContainText('this replaces its shift');
});

test('a drag can go past the end of the axis @sweep', async ({ bench }) => {
  await bench.open(scenario);
  await bench.drag(await bench.centreOf(bench.dot(published.id)), 1200);
  expect(await bench.timeOf(published.id)).toBeGreaterThan(analysis.endMs + 600_000);
  await expect(bench.dot(published.id)).toBeInViewport();
  await expect(bench.verdict).toContainText('Delayed');
});

test('an event is moved by keyboard, and by typing a delay', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.dot(deletion.id).focus();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Shift+ArrowLeft');
  await bench.expectAt(deletion.id, deletion.atMs - 1000);
  await expect(page.getByLabel('Delay')).toHaveValue('-1s');
  await page.keyboard.press('Shift+ArrowRight');
  await bench.expectAt(deletion.id, deletion.atMs);

  await bench.typeDelay('soon');
  await expect(bench.panel.getByRole('alert')).toContainText('Give a time with its unit');
  await bench.typeDelay('1m0.5s');
  await bench.expectAt(deletion.id, deletion.atMs + 60_500);
  await expect(bench.panel.getByRole('alert')).toBeHidden();
});

test('a fault is put on a call, tuned and taken off', async ({ bench, page }) => {
  const check = eventMatching(analysis, /^ec2\/DescribeVolumes.*precheck/);
  await bench.open(scenario, check);
  await bench.choose(/^Fault/, 'Stale read');
  await page.getByLabel('Stale by').fill('20s');
  await page.keyboard.press('Enter');
  const faulty = analyseScenario(withFault(scenario, check.id, { kind: 'stale-read', lagMs: 20_000 }));
  await expect(bench.verdict).toContainText(faulty.circumstances);

  await bench.choose(/^Fault/, 'None');
  await expect(bench.verdict).not.toContainText(faulty.circumstances);
});

test.describe('in a run with two independent actions', () => {
  const { bug } = entryNamed('delete-before-detach');
  if (!bug) throw new Error('delete-before-detach has no twin');
  const twin = analyseScenario(bug.twin);
  const claim = eventMatching(twin, /^user\/delete-claim/);
  const detached = eventMatching(twin, /^ec2\/detach-done/);

  test('a drag snaps just before and just after another event @sweep', async ({ page, bench }) => {
    await bench.open(bug.twin);
    const [start, neighbour] = [
      await bench.centreOf(bench.dot(claim.id)),
      await bench.centreOf(bench.dot(detached.id)),
    ];
    await bench.pull(start, neighbour.x + 3);
    await expect(bench.hint).toContainText(`just after “${detached.label}”`);
    await page.mouse.move(neighbour.x - 3, start.y);
    await expect(bench.hint).toContainText(`just before “${detached.label}”`);
    await page.mouse.up();
    await bench.expectAt(claim.id, detached.atMs - 1);
  });

  test('a hold chosen from the list keeps its order through a later edit @sweep', async ({ page, bench }) => {
    await bench.open(bug.twin);
    await bench.dot(claim.id).click();
    await bench.button('Hold until…').click();
    await page.keyboard.type('detach-done');
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
    await page.getByRole('dialog').getByRole('button', { name: detached.label }).click();

    await bench.dot(detached.id).click();
    await bench.typeDelay('5m');
    await bench.expectAt(detached.id, detached.atMs + 300_000);
    expect(await bench.timeOf(claim.id)).toBeGreaterThan(detached.atMs + 300_000);
    await expect(bench.plot.getByText(`held until “${detached.label}”`)).toBeVisible();
  });

  test('a hold is made by picking a dot, but not one that follows from the held event @sweep', async ({
    bench,
  }) => {
    const pod = eventMatching(twin, /^user\/delete-pod/);
    await bench.open(bug.twin, pod);
    await bench.button('Hold until…').click();
    await bench.button('Pick a dot').click();
    await bench.dot(detached.id).click();
    await expect(bench.notices).toContainText('follows from it');
    await bench.dot(claim.id).click();
    await bench.expectAt(pod.id, claim.atMs + 1);
    await bench.expectSelected(pod);
  });
});

const stale = entryNamed('stale-device-path');
const fragile = stale.analysis.events.find(
  ({ id, repeat }) => !repeat && !analyseScenario(withShift(stale.scenario, id, 3_600_000)).event(id),
);

test('an event that vanishes in a drag leaves a dormant edit, which can be removed @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(stale.scenario, fragile);
  await bench.pull(await bench.centreOf(bench.selected), 1300);
  await expect(bench.hint).toContainText('no longer happens');
  await page.mouse.up();
  await expect(bench.panel).toContainText('This event does not happen in this run');

  await page.getByRole('tab', { name: /Edits.*dormant/ }).click();
  await bench.panel.getByRole('listitem').last().getByRole('button', { name: 'Remove this edit' }).click();
  await bench.expectAt(fragile?.id ?? '', fragile?.atMs ?? 0);
  await expect(page.getByRole('tab', { name: /dormant/ })).toBeHidden();
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, viewport: { width: 1280, height: 560 } });

  test('a finger drags a dot, even one that vanishes, and scrolls the lanes elsewhere @sweep', async ({
    page,
    bench,
    context,
  }) => {
    const input = await context.newCDPSession(page);
    const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel', ...touchPoints: Point[]) =>
      input.send('Input.dispatchTouchEvent', { type, touchPoints });
    const slide = async (from: Point, to: Point) => {
      await touch('touchStart', from);
      for (const share of [0.25, 0.5, 0.75, 1])
        await touch('touchMove', {
          x: from.x + share * (to.x - from.x),
          y: from.y + share * (to.y - from.y),
        });
    };
    const dragged = stale.bug?.drag.event ?? '';
    await bench.open(stale.scenario);

    const [start, target] = [
      await bench.centreOf(bench.dot(dragged)),
      await bench.centreOf(page.locator('.target')),
    ];
    await slide(start, target);
    await expect(bench.verdict).toContainText('Healthy');
    await touch('touchCancel');
    await expect(bench.verdict, 'a touch that the system takes away is no edit').toContainText('Stuck');
    await slide(start, { x: target.x, y: target.y - 60 });
    await touch('touchEnd');
    await expect(bench.hint).toContainText(stale.bug?.drag.toBreak ?? '');

    await bench.open(stale.scenario, fragile);
    const held = await bench.centreOf(bench.selected);
    await slide(held, { ...held, x: 1270 });
    await expect(bench.hint).toContainText('no longer happens');
    await touch('touchMove', held);
    await expect(bench.hint).toContainText('its own time');
    await touch('touchEnd');
    await expect(bench.hint).toContainText(stale.bug?.drag.toMend ?? '');

    await bench.timeline.evaluate((it) => it.scrollTo(0, 0));
    const blank = await bench.centreOf(page.locator('g[data-view="aws"] .span-empty'));
    await slide(blank, { ...blank, y: blank.y - 120 });
    await touch('touchEnd');
    await expect.poll(() => bench.timeline.evaluate((it) => it.scrollTop)).toBeGreaterThan(30);
  });
});
