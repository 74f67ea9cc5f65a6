import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { judge } from '../judge/judge.ts';
import { kindsOf } from '../judge/play.test-support.ts';
import { database, nitro, provisioned } from '../model/today.test-support.ts';
import { hadEffect } from '../model/trace.ts';
import { scenarioArbitrary } from '../scenario/arbitraries.test-support.ts';
import { FINDING_KINDS } from '../scenario/names.ts';
import { readScenario } from '../scenario/read.ts';
import { formatTime } from '../scenario/text.ts';
import { writeScenario } from '../scenario/write.ts';
import { candidateMoves } from './candidates.ts';
import { CAUSAL_ORDER, damageOf, lastsAsPlanned } from './damage.ts';
import {
  canFollow,
  DEFAULT_FAULTS,
  DISRUPTIONS,
  FURTHER_FAULTS,
  injectedBy,
  SEARCH_FAULTS,
  withMoves,
} from './moves.ts';
import { findUntil, inPlace, PLAIN, searchOf } from './plain.test-support.ts';
import { raceOf } from './race.ts';
import { describeBounds } from './words.ts';

const nodes = ['node-a', 'node-b'].map((name) => nitro(name, { attachLimit: 2 }));
const drain = { at: '5s', do: 'drain', node: 'node-a' };

function cluster(podCount, actions, fields = {}) {
  return readScenario({
    version: 1,
    profile: 'eks-1.31',
    nodes,
    ...database(podCount, {}, { disruptionBudget: 1 }),
    actions,
    ...fields,
  });
}

const provision = provisioned().actions;

/** The first race with that damage, checked against a run of its own file. */
async function rediscovered(healthy, kind, options, isWanted = () => true) {
  expect([healthy.edits, healthy.faults, judge(healthy).verdict]).toEqual([[], [], 'healthy']);
  const search = searchOf(healthy, { runs: 1000, finding: kind, ...options });
  const race = (await findUntil(isWanted, search, [inPlace])).races.find(isWanted);
  const opened = analyseScenario(readScenario(writeScenario(race.scenario)));
  expect([opened.verdict, opened.summary]).toEqual([race.verdict, race.summary]);
  expect(kindsOf(opened)).toContain(kind);
  return race;
}

const isStuck = ({ verdict }) => verdict === 'stuck';

describe('from a healthy start, a search finds', () => {
  test('a machine that is stopped too soon after its drain, and not before it', async () => {
    const healthy = cluster(1, [drain, { at: '1m', do: 'terminate-instance', node: 'node-a' }]);
    const isMoved = ({ eventId }) => eventId?.startsWith('user/');
    const race = await rediscovered(healthy, 'pod-delayed', { faults: [] }, isMoved);
    const { event } = analyseScenario(race.scenario);
    expect(race.changes).toEqual([expect.stringMatching(/^“terminate node-a” is moved .* earlier\.$/)]);
    expect(event('user/terminate-instance/node-a#1').index).toBeGreaterThan(
      event('user/drain/node-a#1').index,
    );
    expect(race.summary).toContain('6 min timer');
  });

  test('a drain that stands still after a restart of the controller', async () => {
    const race = await rediscovered(cluster(2, [drain]), 'drain-stalled');
    expect(race.moves).toMatchObject([{ kind: 'controller-restart', lastsMs: 1000 }]);
  });

  test('a drain that never ends once a finalizer is removed', async () => {
    const race = await rediscovered(
      cluster(2, [drain]),
      'drain-stalled',
      { faults: ['remove-finalizer'] },
      isStuck,
    );
    expect(race.moves).toMatchObject([{ command: { object: 'volume-attachment', volume: 'data-0' } }]);
    expect([race.added, race.moves[0].atMs % 1000]).toEqual([1, 0]);
  });

  test('a disk that a lost reply to CreateVolume leaves behind', async () => {
    const healthy = cluster(0, provision, { profile: 'openshift-4.1' });
    const race = await rediscovered(healthy, 'disk-orphaned', { faults: ['lost-reply'] });
    expect(race.changes).toEqual([expect.stringMatching(/^The reply to one CreateVolume .* is lost\.$/)]);
  });

  test('a pod whose disk was discarded, with the window shrunk', async () => {
    const healthy = cluster(0, provision, { profile: 'openshift-4.1' });
    const race = await rediscovered(healthy, 'pod-stuck', { faults: ['create-fails'] });
    expect(race.changes).toEqual([
      'For 1 s from 5 s, EC2 discards the disks that it agrees to create for new.',
    ]);
    expect(race.scenario.faults).toEqual([
      { kind: 'create-fails', volume: 'new', fromMs: 5000, untilMs: 6000 },
    ]);
  });

  test('a claim that stays Pending long after a fault has passed', async () => {
    const healthy = cluster(0, provision);
    const { moves, damage } = await rediscovered(healthy, 'claim-pending', {
      faults: ['denied', 'unreachable', 'create-fails'],
    });
    const window = moves.find(({ kind }) => kind === 'window');
    expect(damage.find(({ kind }) => kind === 'claim-pending').untilMs).toBeGreaterThan(
      window.atMs + window.lastsMs + 120_000,
    );
  });

  test('the rolling update that waits for its own volume', async () => {
    const pods = [{ name: 'db-0', node: 'node-a', volumes: ['data-0'], owner: 'deployment' }];
    const race = await rediscovered(cluster(1, [], { pods }), 'rollout-stalled', { faults: ['rollout'] });
    expect(race.changes).toEqual(['“roll out db-0” is added at 1 s.']);
  });
});

function injected(scenario, allowed = SEARCH_FAULTS) {
  return candidateMoves(judge(scenario), allowed)
    .flat()
    .filter((move) => !('event' in move));
}

function kindsInjected(scenario, allowed) {
  return [...new Set(injected(scenario, allowed).map(injectedBy))];
}

const BUSY_STEPS = [
  ...provision,
  { at: '1m', do: 'delete-pod', pod: 'web' },
  { at: '2m', do: 'delete-claim', volume: 'new' },
];
const ON_CINDER = { profile: 'cinder-csi-2026', nodes: [{ name: 'node-a' }, { name: 'node-b' }] };

test.each([...FURTHER_FAULTS, ...DISRUPTIONS])(
  '%s is tried only when allowed, acts on the run, and can be saved',
  (kind) => {
    const busy = cluster(1, BUSY_STEPS, kind === 'openstack-delete' ? ON_CINDER : {});
    expect(kindsInjected(busy, DEFAULT_FAULTS)).not.toContain(kind);
    expect(kindsInjected(busy, [kind])).toEqual([kind]);
    const stepsOf = ({ trace }) =>
      trace.events
        .filter((event) => event.route.about.actor !== 'fault' && hadEffect(event))
        .map(({ id }) => id)
        .join();
    const before = stepsOf(judge(busy));
    const move = injected(busy, [kind]).find((each) => {
      const run = judge(withMoves(busy, [each]));
      return lastsAsPlanned(each, run) && stepsOf(run) !== before;
    });
    const { scenario, changes, added } = raceOf(busy, [move], [{ kind: 'pod-stuck' }]);
    expect(readScenario(writeScenario(scenario))).toEqual(scenario);
    expect(scenario.actions.length + scenario.faults.length - busy.actions.length).toBe(added);
    expect(changes[0]).toContain(formatTime(move.atMs));
    expect(canFollow(move, { ...move, atMs: move.atMs + 1 })).toBe(false);
  },
);

test('in random scenarios, each further move can be saved', () => {
  const allowed = [...FURTHER_FAULTS, ...DISRUPTIONS];
  const scenarios = fc.sample(scenarioArbitrary, { seed: 16, numRuns: 12 });
  const moves = scenarios.flatMap((scenario) => {
    const last = new Map(injected(scenario, allowed).map((move) => [injectedBy(move), move]));
    return [...last.values()].map((move) => ({ scenario, move }));
  });
  expect(moves.length).toBeGreaterThan(20);
  for (const { scenario, move } of moves) {
    const moved = withMoves(scenario, [move]);
    expect(readScenario(writeScenario(moved))).toEqual(moved);
  }
});

test('what makes no sense for a scenario is not tried', () => {
  const plain = PLAIN['volume-in-use'];
  const lonely = cluster(1, [], { nodes: [nodes[0], { name: 'far', zone: 'elsewhere' }] });
  const missing = (scenario, kinds) => kinds.filter((kind) => !kindsInjected(scenario).includes(kind));
  expect(missing(plain, [...FURTHER_FAULTS, ...DISRUPTIONS])).toEqual([
    'create-fails',
    'attacher-stop',
    'network-interface',
    'rollout',
    'remove-finalizer',
    'aws-delete',
    'openstack-delete',
  ]);
  expect(missing(lonely, DISRUPTIONS)).toEqual(DISRUPTIONS.filter((kind) => kind !== 'rollout'));
  const drains = injected(cluster(1, [drain]), ['drain']);
  expect([...new Set(drains.map(({ command }) => command.node))]).toEqual(['node-b']);
});

test('a partition that runs into one of the scenario’s own does not count', () => {
  const cutOff = cluster(1, [{ at: '30s', do: 'partition-node', node: 'node-a' }]);
  const counts = [1000, 25_000, 40_000].map((atMs) => {
    const move = { kind: 'partition', node: 'node-a', atMs, lastsMs: 10_000 };
    return lastsAsPlanned(move, judge(withMoves(cutOff, [move])));
  });
  expect(counts).toEqual([true, false, false]);
});

test('a drain that only waits out an outage is no race', () => {
  const healthy = cluster(2, [drain]);
  const move = { kind: 'attacher-stop', atMs: 1000, lastsMs: 5 * 60_000 };
  const run = judge(withMoves(healthy, [move]));
  expect(kindsOf(run)).toContain('drain-stalled');
  expect(damageOf(run, [move], judge(healthy))).toEqual([]);
});

test('every finding has its place among causes and symptoms', () => {
  expect(CAUSAL_ORDER.toSorted()).toEqual(FINDING_KINDS.toSorted());
});

test('the bounds tell the faults that end from the actions that stay', () => {
  const search = searchOf(cluster(1, BUSY_STEPS), { faults: ['denied', 'drain', 'rollout'] });
  expect(describeBounds(search, { runs: 1, singles: 1, undecided: 0 }).slice(2)).toEqual([
    'Faults allowed, each of which ends: denied calls (10 s or 3 min).',
    'Actions allowed where they fit the scenario, and never undone: drains and rollouts.',
  ]);
});
