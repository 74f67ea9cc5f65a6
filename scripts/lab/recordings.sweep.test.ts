import { describe, expect, test } from 'vitest';
import { configOf } from '../../src/model/config.ts';
import { describeChange } from './changes.ts';
import { committed, committedText, RECORDING_NAMES } from './committed.ts';
import { compare } from './compare/compare.ts';
import { describeDifference, TOLERANCE_MS } from './compare/differences.ts';
import { objectionsOf } from './compare/objections.ts';
import { KEPT } from './kept.ts';
import { longestStallMs } from './record/stalls.ts';

const keptNames = KEPT.flatMap(({ counts }) => Object.keys(counts));

test.each(RECORDING_NAMES.filter((name) => !keptNames.includes(name)))(
  'the model does and says what real Kubernetes did in %s',
  (name) => expect(objectionsOf(committed(name)).sentences).toEqual([]),
);

test.each(KEPT.flatMap((kept) => Object.keys(kept.counts).map((name) => [name, kept])))(
  '%s differs only as listed',
  (name, kept) => {
    const { to, sentences } = objectionsOf(committed(name));
    expect([to, sentences.length]).toEqual([kept.in, kept.counts[name]]);
    expect(sentences[0]).toMatch(kept.first);
  },
);

test.each(RECORDING_NAMES)('%s was made on a calm machine, and names no path or id of it', (name) => {
  const recording = committed(name);
  expect(recording.kubernetes).toMatch(`${name.split('/')[0]}.`);
  expect(longestStallMs(recording)).toBeLessThan(TOLERANCE_MS);
  expect(committedText(name)).not.toMatch(
    /\/(home|tmp|root|dev\/shm|var\/lib\/lab)\b|[\da-f]{8}-[\da-f]{4}-|[\da-f]{17}|20\d\d-\d\d-\d\d/,
  );
});

test('a third of the recordings of 1.34 come from the generator and the race finder', () => {
  const newest = RECORDING_NAMES.filter((name) => name.startsWith('1.34/'));
  expect(newest.length).toBeGreaterThanOrEqual(30);
  expect(newest.filter((name) => /generated|found/.test(name)).length * 3).toBeGreaterThanOrEqual(
    newest.length,
  );
});

describe('the comparison fails for a model that', () => {
  const without = (name) => (config) => ({ ...config, on: { ...config.on, [name]: false } });
  const set = (fields) => (config) => ({ ...config, ...fields });

  const setCsi = (fields) => (config) => ({ ...config, csi: { ...config.csi, ...fields } });

  test.each([
    [
      'has no Multi-Attach guard',
      '1.34/second-pod',
      without('multi-attach-guard'),
      /volumeattachment data on node-b: exists=true/,
    ],
    [
      'forces a detach from a Ready node',
      '1.34/unmount-fails',
      without('force-detach-unhealthy-only'),
      /node-a: (volumesAttached|deleting)/,
    ],
    [
      'keeps the 40 s grace period on 1.32',
      '1.32/node-returns',
      (config) => ({ ...config, ms: { ...config.ms, nodeGracePeriod: 40_000 } }),
      /node-a: ready=false/,
    ],
    [
      'frees a claim when its containers stop',
      '1.34/found-07',
      set({ claimAwaitsPodObject: false }),
      /claim data: exists=false/,
    ],
    [
      'counts a finished pod against the attach limit',
      '1.29/attach-limit',
      set({ finishesDeletedPods: false }),
      /db-0: node=node-a came before/,
    ],
    [
      'writes an unchanged node status every 10 s',
      '1.34/generated-07',
      set({ unchangedStatusPeriodMs: null }),
      /volumeattachment .*: deleting=true/,
    ],
    [
      'reports every mount found on disk',
      '1.34/returns-after-forced-detach',
      set({ checksFoundMounts: false }),
      /volumesInUse\/data=false/,
    ],
    [
      'provisions before a pod is scheduled',
      '1.34/claim-waits-for-consumer',
      set({ delaysBinding: false }),
      /pv data: exists=true|claim data: (pending|selectedNode)/,
    ],
    [
      'never fails a pod for a refused attach',
      '1.34/limit-fails-pod',
      without('attach-limit-fails-pod'),
      /lacks csinode node-a: limit=1/,
    ],
    [
      'gives a stage no deadline',
      '1.34/slow-stage',
      setCsi({ controllerWaitMs: 3_600_000 }),
      /pod web-0: running=true/,
    ],
    [
      'unstages under a second mount',
      '1.34/extra-mount',
      set({ checksMountRefs: false }),
      /node-a: volumesInUse\/data=false/,
    ],
    [
      'leaves the start-up taint on',
      '1.34/claim-in-empty-zone',
      setCsi({ removesStartupTaint: false }),
      /lacks node node-c: agentNotReady=false/,
    ],
    [
      'counts a migrated volume on a node with no driver',
      '1.25/migrated-no-driver',
      (config) => ({ ...config, on: { ...config.on, 'migration-ignores-driver': true } }),
      /data on node-b: exists=true is at 5\.\d s/,
    ],
  ])('%s', (_, name, broken, first) => {
    const recording = committed(name);
    const { differences } = compare(recording, broken(configOf(recording.scenario)));
    expect(differences.map(describeDifference)[0]).toMatch(first);
  });
});

describe('the comparison fails for a model that is told the wrong scenario, and so', () => {
  const workload =
    (fields) =>
    ({ workloads }) => ({ workloads: [{ name: 'web', ...workloads[0], ...fields }] });
  const everyPod =
    (fields) =>
    ({ pods }) => ({ pods: pods.map((pod) => ({ ...pod, ...fields })) });
  const lacking =
    (verb) =>
    ({ actions }) => ({ actions: actions.filter((action) => action.do !== verb) });

  test.each([
    [
      'evicts beyond a budget',
      'drain-budget',
      workload({ disruptionBudget: 2 }),
      /pod web-\d: deleting=true is at 5\.\d s in the model/,
    ],
    [
      'lets a stalled drain return',
      'drain-stalls',
      workload({ disruptionBudget: undefined }),
      /only the model has pod web-\d: deleting/,
    ],
    [
      'surges under Recreate',
      'rollout-recreate',
      workload({ strategy: 'RollingUpdate' }),
      /pod web-0(-r1)?: /,
    ],
    [
      'stops the old pod of a rolling update',
      'rollout-deadlock',
      workload({ strategy: 'Recreate' }),
      /pod web-0(-r1)?: /,
    ],
    [
      'waits beyond a grace period',
      'grace-periods',
      everyPod({ gracePeriodMs: 60_000 }),
      /pod web-2: running=false/,
    ],
    ['keeps a node cordoned', 'drain-last-of-zone', lacking('uncordon'), /lacks node node-a: cordoned=false/],
    [
      'keeps a stripped finalizer',
      'finalizer-attachment',
      lacking('remove-finalizer'),
      /data on node-a: exists=false/,
    ],
  ])('%s', (_, name, misread, first) => {
    const { scenario, ...recording } = committed(`1.34/${name}`);
    const { differences } = compare({ ...recording, scenario: { ...scenario, ...misread(scenario) } });
    expect(differences.map(describeDifference)[0]).toMatch(first);
  });
});

test('the pods of a drain may win its budget in any order, and those of a rollout go in one', () => {
  const agreesWithEndsSwapped = (name) => {
    const recording = committed(name);
    const swapped = JSON.stringify(recording.changes).replace(/(?<=web-|data-)[02]/g, (ordinal) =>
      String(2 - ordinal),
    );
    return compare({ ...recording, changes: JSON.parse(swapped) }).differences.length === 0;
  };
  expect(['1.34/drain-budget', '1.34/rollout-statefulset'].map(agreesWithEndsSwapped)).toEqual([true, false]);
});

describe('no tolerance hides', () => {
  const move = committed('1.34/move');
  const kindsWith = (changes) => compare({ ...move, changes }).differences.map(({ kind }) => kind);

  test.each(move.changes.map((change, place) => [describeChange(change), place]))(
    'the loss of %s, or a second one',
    (_, place) => {
      expect(kindsWith(move.changes.toSpliced(place, 1))).toContain('extra');
      expect(kindsWith(move.changes.toSpliced(place, 0, [...move.changes[place]]))).toContain('missing');
    },
  );

  test.each([
    ['drain-budget', 'drain node-a: exists=false'],
    ['drain-budget', 'node node-a: cordoned=true'],
    ['limit-fails-pod', 'pod db-0: failed=true'],
    ['claim-waits-for-consumer', 'claim data: selectedNode=node-b'],
    ['claim-waits-for-consumer', 'claim data: pending=false'],
  ])('in %s, the loss of %s', (name, lost) => {
    const recording = committed(`1.34/${name}`);
    const changes = recording.changes.filter((change) => describeChange(change) !== lost);
    expect(compare({ ...recording, changes }).differences.map(({ text }) => text)).toContain(
      `only the model has ${lost}`,
    );
  });

  test('an effect that comes before its cause, though both are on time', () => {
    const place = move.changes.findIndex(
      ([, kind, , field]) => kind === 'volumeattachment' && field === 'deleting',
    );
    const [cause, effect] = move.changes.slice(place - 1);
    expect(kindsWith(move.changes.toSpliced(place - 1, 2, effect, cause))).toEqual(['order']);
  });

  test('a reworded log line', () => {
    const logs = move.logs.map((line) => line.replace('Verified volume', 'Checked volume'));
    expect(objectionsOf({ ...move, logs })).toEqual({
      to: 'wording',
      sentences: [expect.stringContaining('Verified volume')],
    });
  });
});

describe('a real controller has a library bug before its fix, and not after it:', () => {
  const changesIn = (name) => committed(name).changes.map(describeChange);

  test('force-detach-healthy-node', () => {
    const detach = 'volumeattachment data on node-a: deleting=true';
    const [before, after] = ['1.24', '1.25'].map((release) =>
      changesIn(`${release}/force-detach-healthy-node`),
    );
    expect(before).toContain(detach);
    expect(before).not.toContain('node node-a: volumesInUse/data=false');
    expect(after).not.toContain(detach);
  });

  test('detach-error-same-node', () => {
    const attach = 'volumeattachment data on node-a: exists=true';
    const [before, after] = ['1.25', '1.29'].map((release) => changesIn(`${release}/detach-error-same-node`));
    expect(before).toContain('volumeattachment data on node-a: exists=false');
    expect(before).not.toContain(attach);
    expect(after).toEqual(expect.arrayContaining([attach, 'pod web-1: running=true']));
  });
});
