import { expect } from '@playwright/test';
import { explainEvent } from '../src/explain/explain-event.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const { scenario, analysis } = entryNamed('stale-device-path');
const { events, findings } = analysis;
const detachCall = eventMatching(analysis, /^ec2\/DetachVolume/);
const detachDone = eventMatching(analysis, /^ec2\/detach-done/);

test('buttons and keys step through the run, and follow causes and lanes', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.button('Step').click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await bench.button('Back').click();
  await bench.expectSelected(events[1]);
  await expect(page.getByText(/^Event 2 of/)).toBeVisible();

  await page.keyboard.press('End');
  await bench.expectSelected(events.findLast(({ repeat }) => !repeat));
  await page.keyboard.press('ArrowRight');
  await bench.expectSelected(events[events.findLastIndex(({ repeat }) => !repeat) + 1]);
  await bench.press('Start');
  await expect(bench.playhead).toHaveAttribute('aria-valuenow', '0');
  await expect(bench.selected).toHaveCount(0);

  await bench.dot(detachCall.id).click();
  await expect(bench.panel).toContainText(explainEvent(analysis, detachCall).description);
  await page.keyboard.press('.');
  await bench.expectSelected(
    events.find(({ actor, index }) => actor === detachCall.actor && index > detachCall.index),
  );
  await page.keyboard.press(',');
  await page.keyboard.press('[');
  await bench.expectSelected(analysis.event(detachCall.causeId ?? ''));
  await page.keyboard.press(']');
  await bench.expectSelected(detachCall);
  await expect(bench.selected).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(bench.selected).toHaveCount(0);
});

test('Next disagreement visits each finding, the endless wait among them @sweep', async ({ page, bench }) => {
  const starts = [...new Set(findings.map(({ fromMs }) => fromMs))];
  await bench.open(scenario);
  for (const fromMs of starts) {
    await bench.button('Next disagreement').click();
    await expect(bench.playhead).toHaveAttribute('aria-valuenow', String(fromMs));
  }
  await expect(bench.button('Next disagreement')).toBeDisabled();
  await page.keyboard.press('p');
  await expect(bench.playhead).toHaveAttribute('aria-valuenow', String(starts.at(-2)));
});

test('Play goes event by event, skips repeats, pauses, and stops at the end', async ({ page, bench }) => {
  const told = events.filter(({ repeat }) => !repeat);
  const beforeGap = told.findLastIndex((event, place) => (told[place + 1]?.index ?? 0) > event.index + 1);
  await page.clock.install({ time: 0 });
  await bench.open(scenario, told[beforeGap]);
  await page.clock.pauseAt(3_600_000);

  await page.keyboard.press('Space');
  await bench.expectSelected(told[beforeGap + 1]);
  await bench.button('Pause').click();
  await page.clock.runFor(10_000);
  await bench.expectSelected(told[beforeGap + 1]);

  await page.keyboard.press('Home');
  await bench.button('Play').click();
  await bench.expectSelected(told[0]);
  await page.clock.fastForward(3000);
  await bench.expectSelected(told[1]);

  await bench.open(scenario, told.at(-2));
  await bench.button('Play').click();
  await bench.expectSelected(told.at(-1));
  await page.clock.fastForward(3000);
  await expect(bench.button('Play')).toBeVisible();
});

test('dragging along the axis scrubs', async ({ bench }) => {
  await bench.open(scenario);
  const [from, to] = [
    await bench.centreOf(bench.dot(detachCall.id)),
    await bench.centreOf(bench.dot(detachDone.id)),
  ];
  await bench.drag(await bench.centreOf(bench.playhead), (from.x + to.x) / 2);
  const playheadMs = Number(await bench.playhead.getAttribute('aria-valuenow'));
  expect(playheadMs).toBeGreaterThan(detachCall.atMs);
  expect(playheadMs).toBeLessThan(detachDone.atMs);
});

test('the wheel zooms around the pointer and labels minor events; the background pans; Fit returns @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(scenario);
  const minorLabels = page.locator('.label-soft');
  const [fitted, labelsFitted] = [await bench.centreOf(bench.dot(detachDone.id)), await minorLabels.count()];
  const driftOf = async () => (await bench.centreOf(bench.dot(detachDone.id))).x - fitted.x;

  await page.mouse.move(fitted.x, fitted.y);
  await page.keyboard.down('Control');
  await expect.poll(() => bench.plot.evaluate((plot) => '__zoom' in plot), 'd3-zoom has come').toBe(true);
  for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(() => minorLabels.count()).toBeGreaterThan(labelsFitted);
  expect(Math.abs(await driftOf())).toBeLessThan(4);

  const background = { x: 600, y: ((await bench.plot.boundingBox())?.y ?? 0) + 2 };
  await bench.drag(background, background.x + 100);
  await expect.poll(driftOf).toBeGreaterThan(95);
  await bench.button('Fit').click();
  await expect.poll(driftOf).toBe(0);
});

test('the minimap and a double-click each choose a range @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  const strip = await bench.centreOf(page.getByRole('img', { name: /^Minimap/ }));
  await bench.drag(strip, 1090);
  await expect(bench.dot(detachCall.id)).toHaveCount(0);
  await bench.drag({ ...strip, x: 1000 }, 300);
  await expect(bench.dot(detachCall.id)).toBeVisible();

  await page.keyboard.press('0');
  const band = page.locator('[data-finding="ghost-attachment"] rect');
  await band.dblclick({ position: { x: 3, y: 9 } });
  await expect.poll(async () => (await band.boundingBox())?.width).toBeGreaterThan(750);
});

test('a fold is one mark, and zooming opens it @sweep', async ({ page, bench }) => {
  const fold = analysis.folds.find(({ endless, events: [first] }) => endless && first?.tone !== 'normal');
  const [first, second] = fold?.events ?? [];
  await bench.open(scenario, first);
  await expect(bench.selected).toHaveAttribute('aria-label', /for ever/);
  await expect(bench.dot(second?.id ?? '')).toHaveCount(0);
  await page.keyboard.press('f');
  await expect(bench.dot(second?.id ?? '')).toBeVisible();
});

test('a focused dot has its own ring, and not the square one of the theme @sweep', async ({
  page,
  bench,
}) => {
  await bench.open(scenario);
  const dot = bench.dot(scenario.edits[0].event);
  const { x, y } = await bench.centreOf(dot);
  await page.mouse.click(x, y);
  await page.keyboard.press('Shift+ArrowRight');
  await expect(page.locator('.dot:focus-visible')).toHaveCSS('outline-style', 'none');
});
