import { expect, type Page } from '@playwright/test';
import { lessonOn } from './course.ts';
import { entryNamed, eventMatching, test } from './workbench.ts';

const WIDTH = 390;

test.use({ viewport: { width: WIDTH, height: 844 }, hasTouch: true, isMobile: true });

/** A phone zooms out to fit a page that is too wide, so this measures against the screen and not the window. */
async function expectToFit(page: Page, view: string): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(WIDTH);
}

test('a shared link shows its verdict, timeline and panel, and nothing scrolls sideways', async ({
  page,
  bench,
}) => {
  const { scenario, analysis } = entryNamed('stale-device-path');
  const cached = analysis.events.find(({ label }) => label === 'caches xvdbl');
  await bench.open(scenario, cached);
  await expect(bench.verdict).toBeInViewport({ ratio: 1 });
  await expect(bench.plot).toBeInViewport({ ratio: 0.99 });
  await expect(bench.selected).toBeInViewport();
  await expect(bench.plot.getByText('web-1 never starts')).toBeVisible();
  await expect(bench.panel.getByRole('heading').first()).toHaveText(cached.label);
  await expectToFit(page, 'as opened');

  const detach = eventMatching(analysis, /^ec2\/DetachVolume/);
  await bench.dot(detach.id).tap();
  await expect(bench.panel.getByRole('heading').first()).toHaveText(detach.label);
  for (const tab of ['Story', 'Event', 'Terminal', 'State', 'Machines', 'Logs', 'Edits']) {
    await bench.openTab(tab);
    await expect(bench.panel).toContainText(/\w/);
    expect(await bench.panel.evaluate((it) => it.clientHeight)).toBeGreaterThan(100);
    await expectToFit(page, tab);
  }

  await bench.button('Why?').tap();
  await expect(page.getByRole('heading', { name: /^Why: / })).toBeInViewport();
  await bench.press('Which versions');
  await expect((await bench.versionRanges()).first()).toBeInViewport();
  await expect(page.getByRole('region', { name: 'Versions' })).toBeInViewport({ ratio: 0.9 });
  await bench.compareWith('The healthy twin');
  await expect(bench.button('Swap')).toBeInViewport();
  await expectToFit(page, 'Why, the versions and a comparison');
  await bench.press('Show as a table');
  await expect(page.getByRole('table')).toBeVisible();
  await expectToFit(page, 'the table');
});

test('the first screen leads to the dot that its hint names', async ({ page, bench }) => {
  await page.goto('./');
  const dot = bench.dot(entryNamed('stale-device-path').bug.drag.event);
  await expect(dot).not.toBeInViewport();
  await expectToFit(page, 'the first screen');
  await bench.button('Show the dot').tap();
  await expect(dot).toBeInViewport({ ratio: 1 });
});

test('a link to an event far down a tall timeline still opens at its verdict @sweep', async ({
  page,
  bench,
}) => {
  await page.setViewportSize({ width: WIDTH, height: 660 });
  const { scenario, analysis } = entryNamed('autoscaler-removes-node');
  await bench.open(
    scenario,
    analysis.events.findLast(
      ({ actor, weight }) => actor === analysis.actors.at(-1).id && weight === 'major',
    ),
  );
  await expect(bench.selected).toBeVisible();
  expect(await page.evaluate(() => window.scrollY)).toBe(0);
  await expectToFit(page, 'as opened');
});

test('the player takes two rows on a narrow phone, with its counter whole', async ({ page, bench }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto('./');
  const rows = () =>
    page
      .locator('.transport button')
      .evaluateAll((all) => new Set(all.map((each) => each.getBoundingClientRect().top)).size);
  await bench.button('Back').tap();
  expect(await rows()).toBe(2);
  await bench.button('Lanes').tap();
  const counter = page.locator('.counter');
  await expect(counter).toHaveText(/^Event \d{3} of \d{3}$/);
  expect(await counter.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test('on a phone on its side, the verdict stays beside the picture and the panel', async ({
  page,
  bench,
}) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto('./');
  await expect(page.locator('.cluster [data-thing="controller"]')).toBeInViewport({ ratio: 1 });
  await expect(bench.button('Do it for me')).toBeInViewport({ ratio: 1 });
  await bench.button('Why?').tap();
  const heading = page.getByRole('heading', { name: /^Why: / });
  await expect(heading).toBeInViewport();
  await expect(bench.verdict).toBeInViewport({ ratio: 1 });
  const [verdict, why] = [await bench.verdict.boundingBox(), await heading.boundingBox()];
  expect(verdict.x + verdict.width).toBeLessThan(why.x);
  await bench.button('Lanes').tap();
  await expect(bench.plot.getByText('web-1 never starts')).toBeInViewport({ ratio: 1 });
  await expect(bench.button('More player controls')).toBeInViewport({ ratio: 1 });
  await bench.button('Show the dot').tap();
  await expect(bench.dot(entryNamed('stale-device-path').bug.drag.event)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(640);
});

test('no size of a low screen leaves the picture without room @sweep', async ({ page, bench }) => {
  await page.goto('./');
  for (const [width, height] of [
    [844, 390],
    [915, 412],
    [956, 440],
    [900, 500],
    [1280, 400],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(page.locator('.cluster [data-thing="controller"]'), `${width} px`).toBeInViewport({
      ratio: 1,
    });
    await expect(bench.button('Do it for me'), `${width} px`).toBeInViewport({ ratio: 1 });
  }
});

test('on a phone on its side, a drill opens at its alert @sweep', async ({ page, bench }) => {
  await page.setViewportSize({ width: 915, height: 412 });
  await page.goto('./#drill/after-drain-1/27645');
  await expect(bench.prompt).toBeFocused();
  await expect(page.getByRole('heading', { name: 'You have been paged' })).toBeInViewport({ ratio: 1 });
});

async function expectTimesWhole(page, bench) {
  for (let width = 320; width <= 420; width += 10) {
    await page.setViewportSize({ width, height: 844 });
    const lineCounts = await bench.verdict.evaluate((verdict) => {
      const texts = document.createTreeWalker(verdict, NodeFilter.SHOW_TEXT);
      const counts = [];
      while (texts.nextNode()) {
        for (const { index, 0: time } of texts.currentNode.textContent.matchAll(
          /(\d min )?[\d.]+ (s|min)\b/g,
        )) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + time.length);
          counts.push(range.getClientRects().length);
        }
      }
      return counts;
    });
    expect(new Set(lineCounts), `${width} px`).toEqual(new Set([1]));
  }
}

test('no line of the verdict ends within a time', async ({ page, bench }) => {
  await bench.open(entryNamed('autoscaler-removes-node').scenario);
  await expectTimesWhole(page, bench);
  await page.goto('./#learn/dead-node/taint');
  await bench.button(/^Put the out-of-service taint/).tap();
  await expect(bench.verdict).toContainText('10 min 28 s');
  await expectTimesWhole(page, bench);
});

test('on a phone on its side, a lesson’s evidence has the whole width', async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto('./#learn/one-alert/first');
  expect((await lessonOn(page).evidence.boundingBox()).width).toBe(640);
});

test('on a phone on its side, a lesson has its words beside its picture', async ({ page, bench }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto('./#learn/first-volume');
  await bench.button('Next').tap();
  await bench.button('Next').tap();
  await expect(page.locator('.sight p').first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('region', { name: 'Cluster' })).toBeInViewport({ ratio: 0.9 });
});

test('on a phone on its side, an exercise has its lanes beside its verdict', async ({ page, bench }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto('./#learn/multi-attach/slow-detach');
  await bench.button('More player controls').scrollIntoViewIfNeeded();
  await expect(bench.verdict).toBeInViewport({ ratio: 1 });
  await expect(bench.timeline).toBeInViewport({ ratio: 0.95 });
  expect((await bench.timeline.boundingBox()).height).toBeGreaterThan(260);
  await bench.dot('user/delete-pod/web-0#1').tap();
  await expect(page.getByRole('note', { name: 'Selected event' })).toContainText('delete web-0');
});

test('a lesson’s details take the place of its lanes, and give it back', async ({ page, bench }) => {
  await page.goto('./#learn/dead-node/taint');
  await bench.button('Details').tap();
  expect((await bench.panel.boundingBox()).width).toBe(WIDTH);
  await expect(bench.timeline).toBeHidden();
  await expect(bench.button('Cluster')).toBeHidden();
  await bench.openTab('Terminal');
  await bench.enter('kubectl get pods');
  await expect(page.locator('.terminal-stdout').first()).toBeInViewport();
  await expect(page.locator('.terminal')).toBeInViewport({ ratio: 0.99 });
  await bench.button('Details').tap();
  expect((await bench.timeline.boundingBox()).width).toBe(WIDTH);
  await expect(bench.plot.getByText('web-0-r1 never starts')).toBeVisible();
});

test('every word of a lesson’s pictures is in view on a small phone', async ({ page, bench }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto('./#learn/first-volume');
  const pictures = page.getByRole('navigation', { name: 'Pictures' }).getByRole('button');
  await expect(bench.button('Next')).toBeVisible();
  expect(await pictures.count()).toBeGreaterThan(5);
  for (const picture of await pictures.all()) {
    await picture.tap();
    await expect(page.locator('.sight')).toBeInViewport({ ratio: 1 });
  }
});
