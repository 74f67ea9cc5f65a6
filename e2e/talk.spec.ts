import { expect, type Page } from '@playwright/test';
import { activate, dragTo, expectAccessible, lessonOn, SCREEN } from './course.ts';
import { test } from './workbench.ts';

test.use(SCREEN);

/** The third slide, past the sights that come before its question. */
async function openQuestion(page: Page): Promise<void> {
  const { picture, rings } = lessonOn(page);
  await page.goto('./#talk/3');
  for (const title of ['A lane for node status', 'A lane for the kubelet']) {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await expect(rings).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('PageDown');
  }
  await expect(picture).toHaveCount(0);
}

test('the talk is stepped with PageDown and PageUp, and hides what is to come', async ({
  page,
  bench,
  context,
}) => {
  const notes = await context.newPage();
  await notes.goto('./#talk/notes');
  await expect(notes.getByRole('main')).toContainText('60 minutes');
  await openQuestion(page);
  await expect(bench.verdict).toContainText('Hidden');
  await expect(notes.locator('[aria-current="true"]')).toContainText('Slide 3');
  await expect(page.getByRole('tablist')).toHaveCount(0);
  const [published, mounted] = [
    bench.dot('api/volumes-attached/node-a#1'),
    bench.dot('kubelet/mount/data/node-a#1'),
  ];

  const spoken = page.getByRole('complementary', { name: 'Speaker notes' });
  await page.keyboard.press('s');
  await expect(spoken).toContainText('name the owner of each');
  await expect(spoken).not.toContainText('Each view is copied');
  await page.keyboard.press('PageDown');
  await expect(published).toBeVisible();
  await expect(mounted).toHaveCount(0);
  await page.keyboard.press('PageUp');
  await expect(published).toHaveCount(0);
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('PageDown');
  await expect(bench.verdict).toContainText('Healthy');
  await expect(mounted).toBeInViewport();
  await expect(spoken).toContainText('Each view is copied');
  await expectAccessible(page, 'light');
  await page.keyboard.press('PageDown');
  await expect(notes.locator('[aria-current="true"]')).toContainText('Slide 4');

  await page.goto('./#talk/7');
  await dragTo(bench, 'user/delete-claim/data#1', bench.dot('ec2/DetachVolume/data/detach#1'));
  await expect(bench.verdict).toContainText('PV Failed');
});

test('a clicker’s keys step the talk, also after a click or a drag, and Tab gives them to the timeline @sweep', async ({
  page,
  bench,
}) => {
  const published = bench.dot('api/volumes-attached/node-a#1');
  await openQuestion(page);
  await expect(bench.verdict).toContainText('Hidden');
  await bench.button(/^B /).click();
  await bench.button(/^Notes/).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('complementary', { name: 'Speaker notes' })).toHaveCount(0);
  await expect(bench.verdict).toContainText('Hidden');
  const pairs = [
    ['Space', 'Shift+Space'],
    ['ArrowRight', 'ArrowLeft'],
    ['ArrowDown', 'ArrowUp'],
    ['Enter', 'Backspace'],
  ];
  for (const [forward, back] of pairs) {
    await page.keyboard.press(forward);
    await expect(published).toBeVisible();
    await page.keyboard.press(back);
    await expect(published).toHaveCount(0);
  }
  for (const [blank, show] of [
    ['b', 'b'],
    ['.', 'Escape'],
    ['b', 'ArrowRight'],
  ]) {
    await page.keyboard.press(blank);
    await expect(bench.button('Show the slide')).toBeInViewport({ ratio: 1 });
    await page.keyboard.press(show);
    await expect(bench.button('Show the slide')).toHaveCount(0);
    await expect(bench.verdict).toContainText('Hidden');
    await expect(published).toHaveCount(0);
  }

  const claim = 'user/delete-claim/data#1';
  await page.goto('./#talk/7');
  await dragTo(bench, claim, bench.dot('ec2/DetachVolume/data/detach#1'));
  await bench.dot(claim).click();
  const draggedMs = await bench.timeOf(claim);
  await page.keyboard.press('Shift+ArrowLeft');
  await expect.poll(() => bench.timeOf(claim)).toBeLessThan(draggedMs);
  await page.keyboard.press('ArrowRight');
  await expect(bench.button(/^Next/)).toBeVisible();

  await activate(page, bench.plot.locator('[data-event-id][tabindex="0"]'));
  const chosen = await bench.selected.getAttribute('data-event-id');
  await page.keyboard.press('ArrowRight');
  await expect(bench.selected).not.toHaveAttribute('data-event-id', chosen);
  await expect(page).toHaveURL(/#talk\/7$/);
  await page.keyboard.press('PageDown');

  await page.getByRole('tab', { name: 'aws ec2 describe-volumes' }).click();
  await page.keyboard.press('ArrowRight');
  await expect(bench.plot).toBeVisible();
  await page.goto('./#talk/end');
  await expect(page.getByRole('heading', { name: 'That is all' })).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(/#talk\/\d+$/);
});
