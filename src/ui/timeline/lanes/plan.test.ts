import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { onNode, scenarioWith } from '../../../judge/play.test-support.ts';
import type { Analysis } from '../../../judge/types.ts';
import { libraryEntry } from '../../../library/index.ts';
import { asPlanned } from './asPlanned.ts';
import { NO_CHOICES, type LaneChoices } from './choices.ts';
import { fleet } from './fleet.test-support.ts';
import { planLanes } from './plan.ts';

function planned(analysis: Analysis, changes: Partial<LaneChoices> = {}, focus: string | null = null) {
  const choices = { ...NO_CHOICES, ...changes };
  const plan = planLanes([analysis], focus, choices);
  return {
    rows: plan.sections.map((row) =>
      row.kind === 'shared'
        ? `${row.volumes.length} ${row.condition}`
        : `${row.volume}${row.open ? ' open' : ''}`,
    ),
    kubelets: plan.lanes.filter(({ title }) => title.startsWith('kubelet')).map(({ subtitle }) => subtitle),
    drawn: asPlanned(analysis, plan, choices, null),
  };
}

const [three, twelve, fifty] = [
  analyseScenario(fleet(3, 3)),
  analyseScenario(fleet(12, 5)),
  analyseScenario(fleet(50, 10)),
];

it('draws a run from a worker without its trace, even through a filter', () => {
  const choices = { nodes: ['node-1'] };
  expect(planned({ ...twelve, run: undefined }, choices).drawn.events).toEqual(
    planned(twelve, choices).drawn.events,
  );
});

it('folds very many actions that read alike, and keeps the dots of a few', () => {
  const withIdle = (count: number) => {
    const actions = range(count).map((at) => onNode(`${at + 1}s`, 'uncordon'));
    const { events, folds } = planned(analyseScenario(scenarioWith({ actions }))).drawn;
    return {
      dots: events.filter(({ actor, weight }) => actor === 'user' && weight === 'major').length,
      folds: folds.filter(({ actor }) => actor === 'user').map((fold) => fold.events.length),
    };
  };
  expect(withIdle(5)).toEqual({ dots: 5, folds: [] });
  expect(withIdle(30)).toEqual({ dots: 1, folds: [30] });
});

it('opens a healthy run on the volume of the outage that its verdict names', () => {
  const pods = ['a', 'b'].map((name) => ({
    name: `web-${name}`,
    node: 'node-a',
    volumes: [name],
    owner: 'statefulset',
  }));
  const run = analyseScenario(
    scenarioWith({
      profile: 'csi-2026',
      volumes: [{ name: 'a' }, { name: 'b' }],
      pods,
      actions: [onNode('5s', 'drain')],
      faults: [{ kind: 'slow-mount', volume: 'b', takes: '60s', from: '0s' }],
    }),
  );
  expect(run.summary).toMatch(/^Nothing goes wrong.* web-b is down for 1 min/);
  expect(planned(run).rows).toEqual(['a', 'b open']);
});

describe('with nothing chosen', () => {
  it('puts the troubled volume first, and unfolds only that', () => {
    expect(planned(three).rows).toEqual(['vol-2 open', 'vol-0', 'vol-1']);
    expect(planned(twelve).rows).toEqual(['vol-2 open', 'vol-7', '10 untroubled']);
    expect(planned(fifty).rows).toEqual(['vol-2 open', '9 troubled', '40 untroubled']);
  });

  it('keeps a lane for each of a few kubelets, and of many for those of the unfolded volume', () => {
    expect(planned(three).kubelets).toEqual(['node-0', 'node-1', 'node-2']);
    expect(planned(fifty).kubelets).toEqual(['node-2', 'node-3', '8 other nodes']);
  });

  it('tells no more of the story of fifty volumes than a screen can hold, and drops no event', () => {
    const { events } = planned(fifty).drawn;
    expect(events).toHaveLength(fifty.events.length);
    expect(events.filter(({ weight, repeat }) => weight === 'major' && !repeat).length).toBeLessThan(60);
  });
});

it('unfolds the volume in focus, and any that the user asks for', () => {
  expect(planned(fifty, {}, 'vol-12').rows[0]).toBe('vol-12 open');
  expect(planned(twelve, { unfolded: new Map([['vol-4', true]]) }).rows.at(-1)).toBe('vol-4 open');
  expect(planned(fifty, { listed: { troubled: true, untroubled: false } }).rows).toHaveLength(12);
});

it('filters by volume or by node, in both halves', () => {
  const byVolume = planned(twelve, { volumes: ['vol-4'] });
  expect(byVolume).toMatchObject({ rows: ['vol-4 open'], kubelets: ['node-0', 'node-4'] });
  expect(
    byVolume.drawn.events.filter(({ volumes }) => volumes.length > 0 && !volumes.includes('vol-4')),
  ).toEqual([]);

  const byNode = planned(three, { nodes: ['node-1'] });
  expect(byNode).toMatchObject({ rows: ['vol-0 open', 'vol-1'], kubelets: ['node-1'] });
  expect(byNode.drawn.events.filter(({ id }) => /node-[02]/.test(id))).toEqual([]);
});

it('tells a flapping node status once, with a count', () => {
  const scenario = libraryEntry('detach-error-same-node')?.scenario;
  if (!scenario) throw new Error('The library has no detach-error-same-node');
  const { events, folds } = planned(analyseScenario(scenario)).drawn;
  const flaps = events.filter(({ label, repeat }) => label === 'publishes data' && !repeat);
  expect(flaps.filter(({ weight }) => weight === 'major')).toHaveLength(1);
  expect(folds.find((fold) => fold.events[0]?.id === flaps[0]?.id)?.events).toHaveLength(flaps.length);
});
