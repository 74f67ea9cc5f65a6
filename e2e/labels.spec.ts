import { expect, type Page } from '@playwright/test';
import { LIBRARY } from '../src/library/index.ts';
import { entryNamed, test } from './workbench.ts';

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

test('no label in the library overlaps or is clipped, and every lane is on screen @sweep', async ({
  page,
  bench,
}) => {
  test.slow();
  for (const { name, scenario } of LIBRARY) {
    await bench.open(scenario);
    expect.soft(await flawedLabels(page), name).toEqual([]);
    const hidden = await bench.timeline.evaluate((it) => it.scrollHeight - it.clientHeight);
    expect.soft(hidden, name).toBe(0);
  }
});

test('nor does one in a small window, zoomed or not @sweep', async ({ page, bench }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const name of ['stale-device-path', 'kubelet-stopped', 'old-device-name', 'slow-detach-opens-guard']) {
    await bench.open(entryNamed(name).scenario);
    await expect(bench.button('Fit')).toBeHidden();
    expect.soft(await flawedLabels(page), name).toEqual([]);
    await page.keyboard.press('+');
    expect.soft(await flawedLabels(page), `${name}, zoomed`).toEqual([]);
  }
});

test('in a low window the lanes scroll under the axis, and follow the selection @sweep', async ({
  page,
  bench,
}) => {
  await page.setViewportSize({ width: 1280, height: 480 });
  await page.goto('./');
  await expect(bench.plot).toBeVisible();
  await page.keyboard.press('End');
  await expect(bench.selected).toBeInViewport();
  await expect(page.getByRole('heading', { name: 'Who believes what' })).not.toBeInViewport();
  await expect(bench.playhead).toBeInViewport({ ratio: 1 });
});
