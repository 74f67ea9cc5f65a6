import { expect } from '@playwright/test';
import { adviceFor, whyNoEarlier } from '../src/explain/earlier.ts';
import { analyseScenario } from '../src/judge/analyse.ts';
import { withHold, withShift } from '../src/scenario/edits.ts';
import { writeScenarioText } from '../src/scenario/write.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const { scenario, analysis } = entryNamed('pod-moves');
const deletion = eventMatching(analysis, /^user\/delete-pod/);
const creation = eventMatching(analysis, /^user\/create-pod/);
const attachDone = eventMatching(analysis, /^ec2\/attach-done/);
const held = analyseScenario(withHold(scenario, deletion.id, creation.id));
const holdInWords = held.edits[0]?.description ?? 'no hold';

test('a delay, a key or a drag that takes the place of a hold says so @sweep', async ({ page, bench }) => {
  await bench.open(held.scenario, held.event(deletion.id));
  const nudgeTwice = async () => {
    await bench.selected.press('Shift+ArrowRight');
    await bench.selected.press('Shift+ArrowRight');
  };
  const drag = async () => {
    const dot = await bench.centreOf(bench.selected);
    await bench.pull(dot, dot.x + 60);
    await expect(bench.hint).toContainText('Letting go removes its hold');
    await page.mouse.up();
  };
  for (const move of [() => bench.typeDelay('20s'), () => bench.typeDelay('0s'), nudgeTwice, drag]) {
    await expect(page.getByLabel('Delay')).toHaveValue('held');
    await move();
    await expect(bench.notices).toContainText(`removed. Before: ${holdInWords}`);
    while (await bench.button('Undo').isVisible()) await bench.button('Undo').click();
    await expect(bench.notices).toBeEmpty();
  }

  await bench.button('Remove this edit').click();
  await bench.expectAt(deletion.id, deletion.atMs);
  await expect(bench.notices, 'the bin needs no warning').toBeEmpty();
});

test('a hold that closes a circle tells which hold gave way @sweep', async ({ page, bench }) => {
  const start = analyseScenario(withHold(scenario, creation.id, deletion.id));
  const circle = analyseScenario(withHold(start.scenario, deletion.id, creation.id));
  const dormant = circle.edits.find(({ status }) => status === 'dormant');
  expect(dormant?.edit.event, 'the older hold gives way').toBe(creation.id);
  await bench.open(start.scenario, start.event(deletion.id));
  await bench.button('Hold until…').click();
  await page.keyboard.type(creation.id);
  await page.keyboard.press('Enter');
  await expect(bench.notices).toContainText(dormant?.description ?? 'no dormant edit');
});

test('an edit that another change makes dormant is told @sweep', async ({ bench }) => {
  await bench.open(withShift(scenario, eventMatching(analysis, /^controller\/AttachVolume\//).id, 2000));
  await expect(bench.notices).toBeEmpty();
  await bench.chooseVersion('CSI 2026');
  await expect(bench.notices).toContainText('An edit is kept, but not in force');
  await bench.button('Undo').click();
  await expect(bench.notices).toBeEmpty();
});

test('a link or a file with a dormant edit tells it @sweep', async ({ page, bench }) => {
  const renamed = analyseScenario(withShift(scenario, 'user/delete-pod/old-name#1', 5000));
  const words = renamed.edits[0]?.description ?? 'no edit';
  await bench.open(renamed.scenario);
  await expect(bench.notices).toContainText(words);
  await bench.openFromLibrary(entryNamed('first-attach').title);
  await expect(bench.notices).toBeEmpty();

  await bench.press('Open');
  const buffer = Buffer.from(writeScenarioText(renamed.scenario));
  await page
    .locator('input[type="file"]')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
  await expect(bench.notices).toContainText(words);
});

test('the Delay field follows undo and redo, also from within it @sweep', async ({ page, bench }) => {
  await bench.open(scenario, attachDone);
  const field = page.getByLabel('Delay');
  await bench.typeDelay('5s');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field).toHaveValue('0s');
  await bench.expectAt(attachDone.id, attachDone.atMs);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(field).toHaveValue('5s');
  await bench.expectAt(attachDone.id, attachDone.atMs + 5000);

  await bench.typeDelay('soon');
  await bench.button('Undo').click();
  await expect(field).toHaveValue('0s');
  await expect(bench.panel.getByRole('alert')).toBeHidden();
});

test('the move that is advised against a loop brings the event forward @sweep', async ({ page, bench }) => {
  const late = analyseScenario(withShift(scenario, deletion.id, 30_000));
  const update = eventMatching(late, /^kubelet\/status-update\/node-a/);
  const advice = adviceFor(late, update);
  if (advice.kind !== 'move') throw new Error('No move is advised');
  await bench.open(late.scenario, update);
  await page.getByText('How early can it come?').click();
  await expect(bench.panel).toContainText(whyNoEarlier(late, update));
  await bench.typeDelay('-1s');
  await expect(bench.notices).toContainText(whyNoEarlier(late, update));

  await bench.dot(advice.event.id).click();
  await bench.typeDelay(`${advice.event.atMs - advice.event.plannedMs - advice.earlierByMs}ms`);
  await expect.poll(() => bench.timeOf(update.id)).toBeLessThan(update.atMs);
});

test('a drop beside a race window’s edge gives the verdict that is painted there @sweep', async ({
  page,
  bench,
}) => {
  const { bug } = entryNamed('stale-device-path');
  if (!bug) throw new Error('stale-device-path has no twin');
  await bench.open(bug.twin, analyseScenario(bug.twin).event(bug.drag.event));
  const stuck = page.locator('.race-strip[data-done="true"] [data-verdict="stuck"] rect').first();
  await expect(stuck).toBeVisible({ timeout: 60_000 });
  const [dot, box] = [await bench.centreOf(bench.selected), await stuck.boundingBox()];
  if (!box) throw new Error('The window is not drawn');
  await bench.pull(dot, box.x + box.width / 2);
  for (const edge of [box.x, box.x + box.width]) {
    for (const x of [-4, -2, -1, 1, 2, 4].map((by) => Math.round(edge) + by)) {
      await page.mouse.move(x, dot.y);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await expect(bench.verdict, `${x - edge} px from an edge`).toContainText(
        x > box.x && x < box.x + box.width ? 'Stuck' : 'Healthy',
      );
    }
  }
  await page.mouse.up();
});
