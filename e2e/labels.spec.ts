import { expect, type Page } from '@playwright/test';
import { LIBRARY } from '../src/library/index.ts';
import { test } from './workbench.ts';

/** Measures the text as the browser drew it, not as the layout believes it to be. */
function flawedLabels(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const SLACK = 1;
    const texts = [...document.querySelectorAll<SVGTextElement>('.timeline svg text')];
    const drawn = texts.map((text) => {
      const box = text.closest('[class^="span-"]')?.querySelector('rect') ?? text.ownerSVGElement ?? text;
      return {
        words: text.textContent,
        own: text.getBoundingClientRect(),
        room: box.getBoundingClientRect(),
      };
    });
    const clipped = drawn.filter(
      ({ own, room }) =>
        Math.max(room.left - own.left, own.right - room.right, room.top - own.top, own.bottom - room.bottom) >
        SLACK,
    );
    const overlapping = drawn.flatMap(({ words, own: a }, index) =>
      drawn
        .slice(index + 1)
        .filter(
          ({ own: b }) =>
            Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > SLACK,
        )
        .map((other) => `"${words}" overlaps "${other.words}"`),
    );
    const cutNames = [...document.querySelectorAll('.gutter > *:not(hr), .gutter small, .counter')].filter(
      (name) => name.scrollWidth > name.clientWidth,
    );
    return [
      ...(drawn.length < 20 ? ['there are hardly any labels'] : []),
      ...clipped.map(({ words }) => `"${words}" is clipped`),
      ...cutNames.map(({ textContent }) => `"${textContent}" is cut short`),
      ...overlapping,
    ];
  });
}

const RUNS = LIBRARY.flatMap(({ name, scenario, bug }) => [
  { name, scenario },
  ...(bug ? [{ name: `the twin of ${name}`, scenario: bug.twin }] : []),
]);

for (const viewport of [
  { width: 1440, height: 900 },
  { width: 1280, height: 720 },
]) {
  test(`no label in the library overlaps or is clipped at ${viewport.width}x${viewport.height}`, async ({
    page,
    bench,
  }) => {
    await page.setViewportSize(viewport);
    for (const { name, scenario } of RUNS) {
      await bench.open(scenario);
      await expect(page.getByRole('button', { name: 'Fit' })).toBeDisabled();
      expect.soft(await flawedLabels(page), name).toEqual([]);
      await page.keyboard.press('+');
      expect.soft(await flawedLabels(page), `${name}, zoomed`).toEqual([]);
    }
  });
}

test('every library scenario fits at 1440x900 without scrolling', async ({ page, bench }) => {
  for (const { name, scenario } of RUNS) {
    await bench.open(scenario);
    const hidden = await page
      .getByRole('region', { name: 'Timeline' })
      .evaluate((it) => it.scrollHeight - it.clientHeight);
    expect.soft(hidden, name).toBe(0);
  }
});

test('in a low window the lanes scroll under the axis, and follow the selection', async ({ page, bench }) => {
  await page.setViewportSize({ width: 1280, height: 560 });
  await page.goto('./');
  await expect(bench.plot).toBeVisible();
  await page.keyboard.press('End');
  await expect(bench.selected).toBeInViewport();
  await expect(page.getByRole('heading', { name: 'Who believes what' })).not.toBeInViewport();
  await expect(bench.playhead).toBeInViewport({ ratio: 1 });
});
