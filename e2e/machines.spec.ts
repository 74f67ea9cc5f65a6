import { expect, type Locator } from '@playwright/test';
import { titleOf } from '../src/explain/charts/titles.ts';
import { actorKinds } from '../src/model/components.ts';
import { entryNamed, eventMatching, test, type WorkbenchPage } from './workbench.ts';

const { scenario, analysis } = entryNamed('stale-device-path');
const precheckReply = eventMatching(analysis, /DescribeVolumes-reply\/data\/precheck/);

async function openMachines(bench: WorkbenchPage): Promise<{ chart: Locator; active: Locator }> {
  await bench.open(scenario, precheckReply);
  await bench.openTab('Machines');
  const chart = bench.page.getByRole('img', { name: /^Statechart/ });
  await expect(chart).toHaveAccessibleName('Statechart: Attach operation');
  return { chart, active: chart.locator('[data-shape="leaf"][data-active="true"]') };
}

test('the chart follows steps and clicks, transient transitions included', async ({ bench, page }) => {
  const { chart, active } = await openMachines(bench);
  await expect(active).toHaveAttribute('data-state', 'holder lookup');
  await expect(active).toBeInViewport({ ratio: 1 });
  await expect(chart.locator('text[data-taken="true"]')).toHaveText(['on answer', '2. if lists attachment']);

  await bench.button('Widen the panel').click();
  await page.keyboard.press('ArrowRight');
  await expect(chart).toHaveAccessibleName('Statechart: AWS SDK call');
  await expect(active).toHaveAttribute('data-state', 'in flight');

  await bench.button('Narrow the panel').click();
  const { x, y } = await bench.centreOf(bench.dot(eventMatching(analysis, /reply\/data\/holder/).id));
  await page.mouse.click(x, y);
  await expect(active).toHaveAttribute('data-state', 'idle');
  await expect(page.getByRole('list', { name: 'Transitions taken' }).getByRole('listitem')).toHaveText([
    /^holder lookup → done/,
    /^done → idle/,
  ]);
  await expect(chart.locator('.chart-arrow[data-taken="true"]')).toHaveCount(2);
  await expect(page.getByRole('region', { name: 'Context' }).locator('del').first()).toHaveText('node-a');
});

test('a chosen actor stays while the playhead moves, until it is told to follow @sweep', async ({
  bench,
  page,
}) => {
  const { chart, active } = await openMachines(bench);
  const follow = page.getByRole('checkbox', { name: 'Follow' });
  await bench.choose(/^Machine/, 'EBS volume');
  await expect(follow).not.toBeChecked();
  await expect(active).toHaveAttribute('data-state', 'available');

  await bench.button('Go to its last step').click();
  await bench.expectSelected(eventMatching(analysis, /detach-done/));
  await page.keyboard.press('ArrowLeft');
  await expect(active).toHaveAttribute('data-state', 'detaching');

  await bench.choose(/^Machine/, 'Pod object');
  await bench.choose(/^Which one/, 'web-1');
  await expect(active).toHaveAttribute('data-state', 'pending');

  await follow.click();
  await expect(chart).not.toHaveAccessibleName('Statechart: Pod object');
});

test('a large chart shows its actions, or all of itself, on demand @sweep', async ({ bench, page }) => {
  const { chart } = await openMachines(bench);
  const entry = chart.getByText('entry / attach volume');
  await expect(entry).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'Actions' }).click();
  await expect(entry).toHaveCount(1);

  await expect(chart).not.toBeInViewport({ ratio: 0.99 });
  await page.getByRole('checkbox', { name: 'Whole chart' }).click();
  await expect(chart).toBeInViewport({ ratio: 0.99 });
});

/** Measured on the page, with the real font. */
function blemishesOf(svg: SVGElement): string[] {
  const texts = [...svg.querySelectorAll('text')];
  const scale = texts[0]?.getScreenCTM()?.a ?? 0;
  const tooSmall = Number(svg.getAttribute('font-size')) * scale < 10 ? ['text under 10 px'] : [];
  const spilt = texts.filter((text) => {
    const [inner, outer] = [text, text.parentElement?.querySelector('rect')].map((each) =>
      each?.getBoundingClientRect(),
    );
    return !inner || !outer || inner.left < outer.left || inner.right > outer.right;
  });
  const boxes = [...svg.querySelectorAll('.chart-label > rect, [data-shape="leaf"] > rect')].map((rect) => ({
    name: rect.parentElement?.textContent,
    box: rect.getBoundingClientRect(),
  }));
  const overlapping = boxes.filter(({ box: a }) =>
    boxes.some(
      ({ box: b }) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    ),
  );
  return [
    ...tooSmall,
    ...spilt.map(({ textContent }) => `spills: ${textContent}`),
    ...overlapping.map(({ name }) => `overlaps: ${name}`),
  ];
}

test('every machine is drawn with readable text that overlaps nothing @sweep', async ({ bench, page }) => {
  test.slow();
  const chart = page.getByRole('img', { name: /^Statechart/ });
  const seen = new Set<string>();
  for (const name of ['first-attach', 'multi-attach-wait']) {
    const entry = entryNamed(name);
    await bench.open(entry.scenario);
    await bench.openTab('Machines');
    const titles = actorKinds(entry.analysis.run.config).map((kind) => titleOf(kind.name).title);
    for (const title of titles.filter((each) => !seen.has(each))) {
      seen.add(title);
      await bench.button(/^Machine/).press('Enter');
      await page
        .getByRole('menuitem')
        .filter({ has: page.getByText(title, { exact: true }) })
        .press('Enter');
      await expect(chart).toHaveAccessibleName(`Statechart: ${title}`);
      expect(await chart.evaluate(blemishesOf), title).toEqual([]);
    }
  }
  expect([...seen]).toEqual(expect.arrayContaining(['Attach operation', 'External attacher']));
});

test('the view is fetched only when it is opened, and a failed fetch spares the page @sweep', async ({
  bench,
  page,
  complaints,
}) => {
  let requests = 0;
  await page.route(/MachinesView.*\.js/, (route) => {
    requests++;
    return route.abort();
  });
  await bench.open(scenario);
  expect(requests).toBe(0);
  await bench.openTab('Machines');
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
  await expect(bench.plot).toBeVisible();
  expect(complaints.splice(0).filter((text) => !text.includes('Failed to load resource'))).toEqual([]);
});

test('a reconciler’s chart keeps its state in view, and says what it decides @sweep', async ({
  bench,
  page,
}) => {
  const { active } = await openMachines(bench);
  const decision = page.getByRole('region', { name: 'What a pass would do now' });
  await bench.choose(/^Machine/, 'Reconciler');
  const detach = analysis.events.find(({ label }) => label === 'detach');
  const { x, y } = await bench.centreOf(bench.dot(detach.id));
  await page.mouse.click(x, y);
  await expect(active.first()).toBeInViewport({ ratio: 1 });
  await expect(decision.locator('del')).toHaveText('node-a: start DetachVolume');
  await expect(decision.locator('ins')).toHaveText('node-a: nothing (an operation is pending)');

  await bench.choose(/^Machine/, 'Volume manager');
  await expect(active.first()).toHaveAttribute('data-state', 'reconciled');
  await expect(active.first()).toBeInViewport({ ratio: 1 });

  await bench.open(scenario, analysis.events[74]);
  await bench.openTab('Machines');
  await bench.choose(/^Machine/, 'Volume manager');
  await expect(active.first()).toHaveAttribute('data-state', 'waiting');
  await expect(active.first()).toBeInViewport({ ratio: 1 });
});
