import { expect } from '@playwright/test';
import { LIBRARY } from '../src/library/index.ts';
import { ClusterPage, THREE_ZONES } from './cluster.ts';
import { test } from './workbench.ts';

/** Runs in the page. Steps through every telling moment, and lists what overlaps, is clipped or has moved. */
async function faultsAtEveryStep() {
  const faults = new Set<string>();
  const places = new Map<string, string>();
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const step = all('.transport button').find(({ textContent }) => textContent === 'Step');
  if (!(step instanceof HTMLButtonElement)) throw new Error('There is no Step button');
  const meet = (a: DOMRect, b: DOMRect, slack: number) =>
    a.left < b.right - 0.5 && b.left < a.right - 0.5 && a.top < b.bottom - slack && b.top < a.bottom - slack;
  const holds = (outer: DOMRect, inner: DOMRect) =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 2 &&
    inner.bottom < outer.bottom + 2;
  const apart = (selector: string, slack: number) => {
    const boxes = all(selector).flatMap((element) => {
      const box = element.getBoundingClientRect();
      return box.width > 0
        ? [{ box, name: element.textContent || element.parentElement?.dataset.thing }]
        : [];
    });
    for (const [index, a] of boxes.entries())
      for (const b of boxes.slice(index + 1))
        if (meet(a.box, b.box, slack)) faults.add(`${a.name} overlaps ${b.name}`);
  };

  for (let steps = 0; ; steps++) {
    // A line's box is taller than its letters.
    apart('.cluster .cluster-drawing text', 2);
    apart('.cluster :is(.thing:not(.thing-pod) > .thing-frame, .message > rect)', 0);
    apart('.cluster :is(.chip > rect, .port > rect)', 0);
    apart('.timeline .plot text', 3);
    for (const text of all('.cluster .cluster-drawing text').filter(({ textContent }) => textContent)) {
      const owner = text.parentElement
        ?.closest('.chip, .port, .message, .thing, .zone')
        ?.querySelector(':scope > :is(rect, .thing-frame)');
      const room = (owner ?? text.closest('svg'))?.getBoundingClientRect();
      if (text.textContent.endsWith('…') || !room || !holds(room, text.getBoundingClientRect()))
        faults.add(`${text.textContent} is clipped`);
    }
    for (const { className, scrollHeight, clientHeight, scrollWidth, clientWidth } of all(
      '.cluster-room, .cluster-caption, .timeline, .downtime-strip, body',
    ))
      if (scrollHeight > clientHeight + 1 || (className !== 'timeline' && scrollWidth > clientWidth + 1))
        faults.add(`${className || 'The page'} is too large`);
    for (const label of document.querySelectorAll<SVGTextElement>('.cluster .cable-label')) {
      const { x, y, width, height } = label.getBBox();
      const others = `.cluster .cable:not([data-cable='${label.dataset.cable}'])`;
      for (const cable of document.querySelectorAll<SVGPathElement>(others))
        for (let along = 0; along < cable.getTotalLength(); along += 4) {
          const point = cable.getPointAtLength(along);
          if (point.x > x && point.x < x + width && Math.abs(point.y - y - height / 2) < 4)
            faults.add(`${label.textContent} lies on a cable that is ${cable.dataset.cable}`);
        }
    }
    for (const frame of all('.cluster .thing > .thing-frame')) {
      const [name, place] = [
        `${frame.parentElement?.dataset.thing}`,
        JSON.stringify(frame.getBoundingClientRect()),
      ];
      // A StatefulSet's new pod has the old one's name.
      if (!name.startsWith('pod/') && (places.get(name) ?? place) !== place) faults.add(`${name} moves`);
      places.set(name, place);
    }
    if (step.disabled) return { steps, faults: [...faults] };
    step.click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

for (const viewport of [
  { width: 1440, height: 900 },
  { width: 1280, height: 720 },
]) {
  test.describe(`at ${viewport.width}x${viewport.height}`, () => {
    test.use({ viewport });

    test('nothing in the picture of any library entry overlaps, is clipped or moves @sweep', async ({
      page,
    }) => {
      test.setTimeout(600_000);
      const bench = new ClusterPage(page);
      for (const { name, scenario } of [...LIBRARY, { name: 'three zones', scenario: THREE_ZONES }]) {
        await bench.open(scenario, undefined, 'cluster');
        await expect(bench.picture).toBeVisible();
        const { steps, faults } = await page.evaluate(faultsAtEveryStep);
        expect.soft(faults, name).toEqual([]);
        expect(steps, name).toBeGreaterThan(3);
      }
    });
  });
}
