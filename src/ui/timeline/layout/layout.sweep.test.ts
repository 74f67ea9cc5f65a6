import { greatest, group, least, pairs, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { whyChain } from '../../../explain/why.ts';
import { analyseScenario } from '../../../judge/analyse.ts';
import { scenarioWith } from '../../../judge/play.test-support.ts';
import type { Analysis, Finding } from '../../../judge/types.ts';
import { LIBRARY } from '../../../library/index.ts';
import { scenarioArbitrary } from '../../../scenario/arbitraries.test-support.ts';
import { overlaps, type Extent } from '../../kit/geometry/plotArea.ts';
import type { Measure } from '../../kit/geometry/text.ts';
import { blended, zoomedTo } from '../../kit/geometry/timeScale.ts';
import { NO_CHOICES } from '../lanes/choices.ts';
import { sceneOf, type Lens } from '../lanes/sceneOf.ts';
import { elasticAxis } from './elasticAxis.ts';
import { layoutTimeline, placesOfInterest, type Layout, type LayoutInput } from './layout.ts';
import { axisSubject } from './scene.ts';
import { isFleeting } from './spans.ts';
import { ruler } from './ticks.ts';

const WIDTH = 950;
const measure: Measure = (text, strong) => text.length * (strong ? 6.1 : 5.8);

const RUNS = LIBRARY.flatMap(({ name, scenario, bug }) => [
  { name, analysis: analyseScenario(scenario) },
  ...(bug ? [{ name: `the twin of ${name}`, analysis: analyseScenario(bug.twin) }] : []),
]);

/** The runs with the fewest and the most findings on one volume: the lowest and the highest stack of bands. */
const EXTREMES = [least, greatest].flatMap(
  (pick) => pick(RUNS, ({ analysis }) => analysis.findings.length / analysis.volumes.length)?.analysis ?? [],
);

const PLAIN: Lens = { choices: NO_CHOICES, lit: null, focus: null };

function draw(analysis: Analysis, zoom = 1, changes: Partial<LayoutInput> = {}) {
  const { scene = sceneOf(analysis, null, PLAIN) } = changes;
  const axis = elasticAxis(axisSubject(scene), placesOfInterest(analysis, null), WIDTH, measure);
  const margin = (WIDTH - WIDTH / zoom) / 2;
  const area = { scale: zoomedTo(axis, margin, WIDTH - margin, WIDTH), width: WIDTH, zoom, measure };
  const plain = {
    scene,
    inView: { top: 0, bottom: Infinity },
    area,
    height: 660,
    selection: null,
    invitation: null,
    inferred: [],
    pinned: null,
  };
  const { ticks } = ruler(area, axis, 'for ever');
  return { axis, ticks, layout: layoutTimeline({ ...plain, ...changes }) };
}

const dotsOf = (layout: Layout) => layout.actors.rows.flatMap(({ dots }) => dots);
const labelsOf = (layout: Layout) => layout.actors.rows.flatMap(({ labels }) => labels);

function expectReadable(analysis: Analysis, zoom: number, other: Analysis | null = null) {
  const { layout, ticks } = draw(analysis, zoom, { scene: sceneOf(analysis, other, PLAIN) });
  const lines: (readonly Extent[])[] = [
    ticks,
    ...group(labelsOf(layout), ({ top }) => top).values(),
    ...layout.beliefs.groups
      .flatMap(({ stacks }) => stacks)
      .flatMap(({ bands }) =>
        [...group(bands, ({ row }) => row).values()].map((row) =>
          row.flatMap(({ label, aside }) => [label ?? [], aside ?? []].flat()),
        ),
      ),
  ];
  for (const line of lines) {
    expect(line.filter(({ left, right }) => !(left >= 0 && right <= WIDTH + 0.1))).toEqual([]);
    expect(pairs(line.toSorted((a, b) => a.left - b.left)).filter(([a, b]) => overlaps(a, b))).toEqual([]);
  }
}

describe.each(RUNS)('the picture of $name', ({ analysis }) => {
  const { axis, layout } = draw(analysis);
  const scene = sceneOf(analysis, null, PLAIN);
  const majors = scene.input.events.filter(({ weight, repeat }) => weight === 'major' && !repeat);

  it('has an axis that always runs forwards, and holds the whole run', () => {
    expect(pairs(axis.knotsMs.map(axis.x)).filter(([a, b]) => !(a < b))).toEqual([]);
    expect(axis.x(analysis.endMs)).toBeLessThanOrEqual(WIDTH + 0.01);
    expect(axis.x(axis.tailMs)).toBeGreaterThan(0.9 * WIDTH);
    for (const { atMs } of majors) expect(axis.ms(axis.x(atMs))).toBeCloseTo(atMs, 2);
  });

  it.each([1, 2, 8])('has no label that overlaps another or leaves the plot, at zoom %i', (zoom) => {
    expectReadable(analysis, zoom);
  });

  it('draws every major event of the unfolded volumes, and labels nearly all', () => {
    const unfolded = analysis.events.filter(
      ({ weight, repeat, volumes }) =>
        weight === 'major' && !repeat && volumes.some((volume) => scene.plan.unfolded.has(volume)),
    );
    const counted = scene.input.folds.flatMap(({ events }) => events.slice(1));
    const told = new Set([...majors, ...counted].map(({ id }) => id));
    expect(unfolded.map(({ id }) => id).filter((id) => !told.has(id))).toEqual([]);
    const drawn = new Set(dotsOf(layout).map(({ event }) => event.id));
    const labelled = new Set(labelsOf(layout).map(({ eventId }) => eventId));
    expect(majors.filter(({ id }) => !drawn.has(id)).map(({ id }) => id)).toEqual([]);
    expect(majors.filter(({ id }) => labelled.has(id)).length).toBeGreaterThanOrEqual(0.85 * majors.length);
  });

  it('names every finding, fault and outage', () => {
    const bands = layout.beliefs.groups.flatMap(({ stacks }) => stacks.flatMap((stack) => stack.bands));
    const named = bands.filter(
      ({ disagreement, label }) => disagreement.finding && label?.text.startsWith(disagreement.label),
    );
    const isNamed = ({ label, fromMs, untilMs }: Finding) =>
      named.some(
        ({ disagreement: band }) =>
          band.label.startsWith(label) &&
          band.fromMs <= fromMs &&
          (band.untilMs ?? Infinity) >= (untilMs ?? Infinity),
      );
    const due = analysis.findings.filter(({ volume }) => volume === null || scene.plan.unfolded.has(volume));
    expect(due.filter((finding) => !isNamed(finding))).toEqual([]);
    expect(bands.filter(({ label }) => !label).map(({ disagreement }) => disagreement.label)).toEqual([]);

    const windows = labelsOf(layout).filter(({ tone }) => tone === 'warning' || tone === 'outage');
    const counted = sum(windows, ({ text }) => 1 + Number(/, and (\d+) more$/.exec(text)?.[1] ?? 0));
    expect(counted).toBe(analysis.disturbances.length);
  });

  it('draws and labels every event of an explanation', () => {
    for (const finding of analysis.findings) {
      const lit = new Set(whyChain(analysis, finding).steps.map(({ event }) => event.id));
      const shown = draw(analysis, 1, {
        scene: sceneOf(analysis, null, { ...PLAIN, lit, focus: finding.volume }),
      }).layout;
      expect(new Set(dotsOf(shown).flatMap((dot) => (dot.lit ? [dot.event.id] : [])))).toEqual(lit);
      expect(new Set(labelsOf(shown).flatMap((label) => (label.lit ? [label.eventId] : [])))).toEqual(lit);
    }
  });

  it('draws an arrow from each write to the read that saw it', () => {
    for (const { id, sourceId, actor } of majors) {
      const source = dotsOf(layout).find(({ event }) => event.id === sourceId && event.actor !== actor);
      if (!source) continue;
      expect(layout.actors.arrows.find((arrow) => arrow.id === id)).toMatchObject({
        x1: source.x,
        y1: source.y,
      });
    }
  });

  it('leaves out repeats, unless one is selected', () => {
    expect(dotsOf(layout).filter(({ event }) => event.repeat)).toEqual([]);
    const last = analysis.events.at(-1)?.id;
    const selected = draw(analysis, 1, { selection: last }).layout;
    expect(labelsOf(selected).map(({ eventId }) => eventId)).toContain(last);
  });

  it('keeps its actor lanes in place whatever run a drag turns it into', () => {
    const pinned = { beliefsHeight: layout.beliefs.height };
    const laneYs = ({ actors }: Layout) => actors.rows.map(({ y }) => y);
    for (const other of [analysis, ...EXTREMES])
      expect(
        laneYs(draw(other, 1, { pinned, scene: sceneOf(other, null, PLAIN, scene.plan) }).layout),
      ).toEqual(laneYs(layout));
  });
});

it('gives the beliefs of both compared runs room on one axis', () => {
  for (const [{ analysis }, { analysis: other }] of pairs(RUNS)) {
    const scene = sceneOf(analysis, other, PLAIN);
    const { axis, layout } = draw(analysis, 1, { scene });
    const drawn = layout.beliefs.groups.flatMap(({ tracks }) =>
      tracks.filter(({ side }) => side === 'B').flatMap(({ spans }) => spans.map(({ span }) => span)),
    );
    const spans = other.volumes
      .filter(({ volume }) => scene.plan.unfolded.has(volume))
      .flatMap(({ lanes }) => lanes.flatMap((lane) => lane.spans));
    expect(spans.filter((span) => !isFleeting(span) && !drawn.includes(span))).toEqual([]);
    expect(spans.filter(({ fromMs }) => fromMs > axis.tailMs)).toEqual([]);
    expectReadable(analysis, 1, other);
  }
});

it('glides between two axes without reordering time', () => {
  for (const [from, to] of pairs(RUNS.map(({ analysis }) => draw(analysis).axis))) {
    const halfway = blended(from, to, 0.5, WIDTH);
    expect(pairs(halfway.knotsMs.map(halfway.x)).filter(([a, b]) => !(a < b))).toEqual([]);
  }
});

it('keeps the labels of a random scenario apart', () => {
  const readable = fc.property(scenarioArbitrary, (scenario) => expectReadable(analyseScenario(scenario), 1));
  fc.assert(readable, { seed: 1, numRuns: 25 });
});

it('names no time within a stretch that it names by its length', () => {
  const actions = [
    { at: '1h', do: 'stop-controller' },
    { at: '1h15s', do: 'start-controller' },
  ];
  const { ticks } = draw(analyseScenario(scenarioWith({ actions })), 1);
  expect(
    ticks
      .toSorted((a, b) => a.x - b.x)
      .slice(0, 3)
      .map(({ text }) => text),
  ).toEqual(['0 s', '+1 h', '1 h']);
});

describe('geometry', () => {
  const runNamed = (name: string) => RUNS.find((run) => run.name === name)?.analysis as Analysis;

  /** One mark a line, so that a change in the picture reads as a diff. */
  function geometry({ ticks, layout: { beliefs, actors, height } }: ReturnType<typeof draw>): string {
    const across = ({ left, right }: Extent) => `${left.toFixed(0)}-${right.toFixed(0)}`;
    return [
      `height ${height}`,
      ...ticks.map((tick) => `tick ${across(tick)} ${tick.text}`),
      ...beliefs.groups.flatMap(({ stacks, tracks }) => [
        ...stacks.flatMap(({ top, bands }) =>
          bands.map((band) => `band ${across(band)} y ${top} row ${band.row} ${band.label?.text ?? ''}`),
        ),
        ...tracks.flatMap(({ lane, top, spans }) =>
          spans.map((span) => `span ${across(span)} y ${top} ${lane.view} ${span.text ?? ''}`),
        ),
      ]),
      ...actors.rows.flatMap(({ dots, labels }) => [
        ...dots.map(({ x, y, size, event }) => `dot ${x.toFixed(0)} y ${y} ${size} ${event.id}`),
        ...labels.map((label) => `label ${across(label)} y ${label.top} ${label.text}`),
      ]),
      ...actors.arrows.map(({ x1, y1, x2, y2 }) => `arrow ${[x1, y1, x2, y2].map(Math.round).join(' ')}`),
    ]
      .map((line) => `${line.trimEnd()}\n`)
      .join('');
  }

  it.each([
    ['stale-device-path', 1],
    ['stale-device-path', 4],
    ['slow-detach-opens-guard', 1],
    ['too-many-volumes', 1],
  ])('of %s at a zoom of %i', async (name, zoom) => {
    await expect(geometry(draw(runNamed(name), zoom))).toMatchFileSnapshot(`geometry/${name}-${zoom}.txt`);
  });

  it('of a bug beside its twin', async () => {
    const bug = runNamed('volume-in-use');
    const scene = sceneOf(bug, runNamed('the twin of volume-in-use'), PLAIN);
    await expect(geometry(draw(bug, 1, { scene }))).toMatchFileSnapshot('geometry/compared.txt');
  });
});
