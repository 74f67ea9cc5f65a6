import { describe, expect, test } from 'vitest';
import { judge } from '../judge/judge.ts';
import { inspect, kindsOf, scenarioWith } from '../judge/play.test-support.ts';
import { libraryEntry } from '../library/index.ts';
import { readScenario } from '../scenario/read.ts';
import { writeScenario } from '../scenario/write.ts';
import { originOf, racesCured } from './cured.ts';
import { Explorer } from './explorer.ts';
import { findRaces } from './find.ts';
import { performJob } from './jobs.ts';
import { withMoves } from './moves.ts';
import { find, findUntil, hasFindingsOf, inPlace, PLAIN, searchOf } from './plain.test-support.ts';
import { describeBounds, describeOutcome } from './words.ts';

const staleReads = ({ scenario }) =>
  scenario.edits.filter(({ fault }) => fault?.kind === 'stale-read').map(({ event }) => event);

describe.each(Object.entries(PLAIN))('from a plain scenario, the findings of %s', (name, plain) => {
  test('are reached in three additions or fewer, none of which can go', async () => {
    expect([plain.edits, plain.faults, judge(plain).findings]).toEqual([[], [], []]);
    const isWanted = hasFindingsOf(name);
    const race = (await findUntil(isWanted, searchOf(plain, { runs: 3000 }), [inPlace])).races.find(isWanted);
    const { edits, actions, faults } = race.scenario;
    expect(edits.length + faults.length + actions.length - plain.actions.length).toBe(race.added);
    expect(race.added).toBeLessThanOrEqual(3);

    expect(kindsOf(judge(readScenario(writeScenario(race.scenario))))).toEqual(kindsOf(race));
    for (const edit of edits) {
      expect(isWanted(judge({ ...race.scenario, edits: edits.filter((each) => each !== edit) }))).toBe(false);
    }
    const numbers = [
      ...edits.map((edit) => edit.shiftMs ?? edit.fault?.lagMs ?? 0),
      ...actions.map(({ atMs }) => atMs),
    ];
    expect(numbers.filter((ms) => ms % 100 !== 0)).toEqual([]);
  });
});

test('with the 1.15 fix, the chain of bug 1710168 is gone and its sibling through DescribeInstances is not', async () => {
  const options = { faults: ['stale-read'], runs: 1200 };
  const plain = PLAIN['stale-device-path'];
  const isChain = (race) =>
    hasFindingsOf('stale-device-path')(race) &&
    staleReads(race).some((event) => event.includes('/precheck#'));
  const before = await findUntil(isChain, searchOf(plain, options), [inPlace]);
  expect(before.races.filter(isChain)).toHaveLength(1);

  const { switches } = libraryEntry('stale-device-path').bug.fix;
  const after = await find({ ...plain, switches }, options);
  expect(after.runs).toBeGreaterThan(after.singles);
  expect(after.races.filter(isChain)).toEqual([]);
  const otherWays = after.races.filter(hasFindingsOf('stale-device-path')).length;
  expect(otherWays).toBeGreaterThan(0);
  expect(racesCured(before.races, after.races, { ...plain, switches })).toEqual(
    before.races
      .filter(isChain)
      .map((race) => ({ race, verdict: 'healthy', otherWays, isStillARace: false })),
  );
  expect(racesCured(before.races, [], plain)).toEqual([]);
  const sibling = after.races.find(
    (race) => staleReads(race).join() === 'ec2/DescribeInstances/data/lookup#1',
  );
  // AttachVolume is skipped, and comes only after the poll has run to its timeout.
  expect(kindsOf(sibling)).toEqual(['pod-delayed']);
  expect(inspect(sibling.scenario).times('ec2/AttachVolume')[0]).toBeGreaterThan(20 * 60_000);
});

test('a race that a fix leaves as bad as it was is neither cured nor new, though it loses a finding', () => {
  const { twin, fix } = libraryEntry('stale-device-path').bug;
  const plain = { ...twin, edits: [] };
  const mended = { ...plain, switches: fix.switches };
  const moves = [
    { kind: 'kubelet-stop', node: 'node-a', atMs: 6300, lastsMs: 1000 },
    { kind: 'controller-restart', atMs: 60_000, lastsMs: 1000 },
  ];
  const [unfixed, fixed] = [plain, mended].map((scenario, index) => {
    const { verdict, findings } = judge(withMoves(scenario, moves));
    return { verdict, findings, damage: findings, moves, cause: { effect: `effect ${index}`, faults: [] } };
  });
  expect([unfixed.verdict, fixed.verdict]).toEqual(['unsafe', 'unsafe']);
  expect(kindsOf(unfixed).filter((kind) => !kindsOf(fixed).includes(kind))).toEqual(['forgotten-attachment']);
  expect(racesCured([unfixed], [fixed], mended)).toEqual([]);
  expect(originOf(fixed, [fixed], plain)).toBe('same');
  expect(originOf(fixed, [unfixed], plain)).toBe('same');
  expect(originOf(unfixed, [], mended)).toBe('other');
});

describe('a short search with combinations', () => {
  const plain = PLAIN['delete-before-detach'];
  const options = { faults: [], runs: 500 };

  test('gives the same results with any number of workers, however they overtake each other', async () => {
    const slowedBy = (ticks) => async (job) => {
      for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
      return performJob(structuredClone(job));
    };
    const alone = await find(plain, options);
    expect(alone.runs).toBeGreaterThan(alone.singles);
    expect(alone.races.length).toBeGreaterThan(0);
    expect(await findRaces(searchOf(plain, options), [slowedBy(40), slowedBy(0), slowedBy(7)])).toEqual(
      alone,
    );
  });

  test('gives the same batches when every step calls XState', () => {
    const search = searchOf(plain, options);
    for (const batch of [0, 19]) {
      const job = { search, batch };
      expect(new Explorer(search, 'plain').perform(job)).toEqual(new Explorer(search).perform(job));
    }
  });

  test('injects only the faults that it is allowed', async () => {
    const { races } = await find(PLAIN['throttled-detach'], { faults: ['throttle'], runs: 100 });
    const faults = races.flatMap(({ scenario }) => scenario.edits.flatMap(({ fault }) => fault?.kind ?? []));
    expect([...new Set(faults)]).toEqual(['throttle']);
    expect(races.map(({ scenario }) => scenario.actions)).toEqual(
      races.map(() => PLAIN['throttled-detach'].actions),
    );
  });

  test('stops when it is cancelled, and keeps what it has', async () => {
    const progress = await findUntil(() => true, searchOf(plain, { runs: 100_000 }), [inPlace]);
    expect(progress.races).toHaveLength(1);
    expect(progress.runs).toBeLessThan(500);
  });
});

test('an empty result says what was tried, and claims no proof', async () => {
  const search = searchOf(PLAIN['stale-device-path'], {
    finding: 'pv-failed',
    runs: 50,
    faults: ['throttle', 'kubelet-stop'],
  });
  const progress = await findRaces(search, [inPlace]);
  expect(describeOutcome(search, progress)).toBe(
    'Found no race to pv-failed in 50 runs. That is no proof that there is none.',
  );
  expect(describeBounds(search, progress)).toEqual([
    `Tried 50 of the ${progress.singles} single changes.`,
    expect.stringContaining('by up to 1 min'),
    'Faults allowed, each of which ends: throttled calls and kubelet stops (10 s or 20 min).',
  ]);
});

test('a scenario in which nothing happens counts no runs', async () => {
  const search = searchOf(scenarioWith({ profile: 'openshift-3.3' }), { faults: [] });
  const progress = await findRaces(search, [inPlace]);
  expect(progress.runs).toBe(0);
  expect(describeBounds(search, progress)[0]).toContain('nothing to move');
});

test('a hold that keeps its event from ever occurring is no race', async () => {
  const { races } = await find({ ...PLAIN['volume-in-use'], profile: 'csi-2026' }, { faults: [], runs: 700 });
  expect(
    races.flatMap(({ scenario }) => judge(scenario).trace.edits).filter((status) => status !== 'applied'),
  ).toEqual([]);
});

test('a search of a broken run says so, whether or not it finds anything', async () => {
  const search = searchOf(libraryEntry('stale-device-path').scenario, { runs: 1 });
  const progress = await findRaces(search, [inPlace]);
  for (const races of [[], [{}]])
    expect(describeOutcome(search, { ...progress, races })).toMatch(
      / The run is already stuck, which can hide races; its own findings do not count\.$/,
    );
});

test('a search that is stopped does not deny what it met, or what it did not get to', async () => {
  const search = searchOf(PLAIN['delete-before-detach']);
  const stoppedAfter = (isEnough) => {
    const stop = new AbortController();
    if (isEnough({})) stop.abort();
    const onProgress = (progress) => isEnough(progress) && stop.abort();
    return findRaces(search, [inPlace], { signal: stop.signal, onProgress });
  };
  expect(describeBounds(search, await stoppedAfter(() => true))[0]).toBe(
    'The search stopped before its first runs were counted.',
  );
  const early = await stoppedAfter(({ unshrunk }) => unshrunk > 0);
  expect(early.races).toEqual([]);
  expect(describeOutcome(search, early)).toMatch(
    new RegExp(`^Found ${early.unshrunk} races? .* before it could shrink and list ${early.unshrunk}\\.$`),
  );
});

test('a change whose damage the fix only lessens is marked as still a race', async () => {
  const { scenario, bug } = libraryEntry('throttled-detach');
  const twin = { ...scenario, edits: [] };
  const fixed = { ...twin, switches: bug.fix.switches };
  const [before, after] = [await find(twin, { runs: 500 }), await find(fixed, { runs: 500 })];
  const isDeleteMoved = ({ changes }) => changes.join(' ') === '“delete web-0” is moved 1 min later.';
  expect(after.races.some(isDeleteMoved)).toBe(true);
  expect(racesCured(before.races, after.races, fixed).find(({ race }) => isDeleteMoved(race))).toMatchObject({
    isStillARace: true,
  });
});

test('hits that shrink to the same moves and findings are listed as one race', async () => {
  const { races } = await find({ ...libraryEntry('old-device-name').scenario, edits: [] }, { runs: 3000 });
  const throttled = races.filter(({ changes }) => /detach-poll-retry.*throttled/.test(changes.join(' ')));
  expect(throttled.map(({ moves, hits }) => [moves.length, hits])).toEqual([[2, 3]]);
});
