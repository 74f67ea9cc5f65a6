import { describe, expect, test } from 'vitest';
import { inspect, kindsOf } from '../judge/play.test-support.ts';
import { decodeLink, encodeLink } from '../scenario/link.ts';
import { hasFix, withFix, withoutFix } from './fix.ts';
import { entryBehind, LIBRARY, libraryEntry } from './index.ts';

const BUGS = LIBRARY.filter(({ bug }) => bug);
const sorted = (kinds) => kinds.toSorted((a, b) => a.localeCompare(b));
const variant = (name, change) => inspect({ ...libraryEntry(name).scenario, ...change });
const fixed = (name) => inspect(withFix(libraryEntry(name).scenario, libraryEntry(name).bug));

function renamed(scenario) {
  const names = { data: 'zz-disk', 'web-0': 'b', 'web-1': 'a', 'node-a': 'ip-9', 'node-b': 'ip-1' };
  return JSON.parse(
    JSON.stringify(scenario).replace(/\b(data|web-[01]|node-[ab])\b/g, (name) => names[name]),
  );
}

function later(scenario, byMs) {
  return {
    ...scenario,
    actions: scenario.actions.map((action) => ({ ...action, atMs: action.atMs + byMs })),
    faults: scenario.faults.map((fault) => ({
      ...fault,
      fromMs: fault.fromMs + byMs,
      untilMs: fault.untilMs + byMs,
    })),
  };
}

function withBystander(scenario, node) {
  return {
    ...scenario,
    nodes: [...scenario.nodes, { ...scenario.nodes[0], name: 'node-z' }],
    volumes: [{ name: 'bystander', reclaimPolicy: 'Delete' }, ...scenario.volumes],
    pods: [{ name: 'idle', node, volumes: ['bystander'] }, ...scenario.pods],
  };
}

describe.each(LIBRARY)('$name', (entry) => {
  test('is recognised from its link', () => {
    const link = encodeLink(
      { scenario: entry.scenario, playheadMs: null, selection: null, verdict: null },
      'https://example.org/',
    );
    expect(entryBehind(decodeLink(link).scenario)).toBe(entry);
  });

  test(entry.bug ? 'has a healthy twin' : 'is healthy', () => {
    const run = inspect(entry.bug?.twin ?? entry.scenario);
    expect(run.verdict).toBe('healthy');
    expect(run.trace.edits.filter((status) => status !== 'applied')).toEqual([]);
  });
});

describe.each(BUGS)('$name', ({ scenario, bug }) => {
  const expected = sorted(bug.expected.findings);

  test('gives its findings', () => {
    expect(inspect(scenario)).toMatchObject({ verdict: bug.expected.verdict, kinds: expected });
    expect(expected).toEqual(expect.arrayContaining(bug.inferred));
  });

  test('gives the same with other names', () => {
    expect(inspect(renamed(scenario)).kinds).toEqual(expected);
  });

  if (!bug.fix) return;
  test('has a fix that removes what the real one removed, and no more', () => {
    const mended = withFix(scenario, bug);
    const run = inspect(mended);
    expect([run.kinds, run.trace.edits.filter((status) => status !== 'applied')]).toEqual([
      sorted(bug.fix.leaves),
      [],
    ]);
    expect([hasFix(scenario, bug), hasFix(mended, bug)]).toEqual([false, true]);
    expect(inspect(withoutFix(mended, bug)).kinds).toEqual(expected);
  });
});

describe.each(BUGS.filter(({ founding }) => founding))('the founding bug $name', ({ scenario, bug }) => {
  const expected = sorted(bug.expected.findings);

  test.each([
    ['other names', renamed],
    ['seed 2', (each) => ({ ...each, seed: 2 })],
    ['seed 77', (each) => ({ ...each, seed: 77 })],
    ['a start one minute later', (each) => later(each, 60_000)],
    ['a start 17 minutes later', (each) => later(each, 17 * 60_000)],
    ['a bystander on its node', (each) => withBystander(each, 'node-a')],
    ['a bystander on another node', (each) => withBystander(each, 'node-z')],
  ])('gives the same, and its twin none, with %s', (_, change) => {
    const { findings } = inspect(change(scenario));
    // A stopped kubelet strands every volume on its node, so only the scenario's own are compared.
    const own = findings.filter(({ volume }) => volume !== 'bystander');
    expect(kindsOf({ findings: own })).toEqual(expected);
    expect(expected).toEqual(expect.arrayContaining(kindsOf({ findings })));
    expect(inspect(change(bug.twin)).findings.filter(({ volume }) => volume !== 'bystander')).toEqual([]);
  });
});

describe('stale-device-path', () => {
  test('follows the timeline of bug 1710168, in order and within 2 s', () => {
    const run = variant('stale-device-path');
    const first = (kind, matches = () => true) => run.notes(kind).find(matches).atMs;
    const steps = [
      [17.94, first('detach-started')],
      [18.2, run.times('kubelet/pod-update/web-1')[0]],
      [25.33, first('detach-succeeded')],
      [25.36, first('attach-started')],
      [25.51, first('device-assigned', ({ device }) => device === '/dev/xvdbv')],
      [25.73, first('attach-failed', ({ holder }) => holder.device === '/dev/xvdbl')],
      [
        34.39,
        first(
          'kubelet-finished',
          ({ operation, error, device }) => operation === 'verify' && !error && device === '/dev/xvdbl',
        ),
      ],
      [56.1, first('sync-dropped')],
      [59.8, first('attach-succeeded', ({ device }) => device !== '/dev/xvdbl')],
      [634.39, first('kubelet-finished', ({ error }) => error === 'device-timeout')],
    ];
    const times = steps.map(([, atMs]) => atMs);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    for (const [reportedS, atMs] of steps)
      expect(Math.abs((atMs - times[0]) / 1000 - (reportedS - 17.94))).toBeLessThan(2);
    expect(run.times('ec2/AttachVolume')[0]).toBeGreaterThan(first('sync-dropped'));
  });

  test('is cured by both switches of its fix, with the stale read still striking', () => {
    const run = fixed('stale-device-path');
    expect([run.verdict, run.notes('attach-failed')[0].recorded]).toEqual(['healthy', 'uncertain']);
    for (const half of ['uncertain-attach', 'dangling-as-uncertain']) {
      expect(variant('stale-device-path', { switches: { [half]: true } }).verdict).toBe('stuck');
    }
  });

  test('is not cured by turning the sync off', () => {
    const { findings } = variant('stale-device-path', { switches: { 'attachment-sync': false } });
    expect(findings.filter(({ untilMs }) => untilMs === null).map(({ kind }) => kind)).toEqual([
      'pod-stuck',
      'ghost-attachment',
      'stale-device-path',
    ]);
  });
});

describe('volume-in-use', () => {
  test('is retried at the two-minute cap, and never detached', () => {
    const run = variant('volume-in-use');
    const [before, last] = run.times('ec2/AttachVolume').slice(-2);
    expect([Math.floor((last - before) / 1000), run.times('ec2/DetachVolume')]).toEqual([120, []]);
  });

  test('with its fix, the pod starts once the six-minute timer is up', () => {
    const run = fixed('volume-in-use');
    expect([run.verdict, run.kinds]).toEqual(['healed', ['pod-delayed', 'retry-storm']]);
    expect(run.startOf('web-1')).toBeGreaterThan(run.times('controller/unmount-wait-expired')[0]);
  });
});

test.each([
  ['openshift-3.3', true],
  ['openshift-3.4', true],
  ['openshift-3.5', false],
  ['openshift-3.9', true],
  ['openshift-4.1', true],
  ['k8s-1.22', false],
])('delete-before-detach on %s turns Failed: %s', (profile, fails) => {
  const run = variant('delete-before-detach', { profile });
  expect(run.notes('delete-finished')[0].error).not.toBeNull();
  expect(run.sequence(({ phase }) => phase)).toEqual([
    'Bound',
    'Released',
    ...(fails ? ['Failed'] : []),
    'gone',
  ]);
  expect(run.verdict).toBe(fails ? 'healed' : 'healthy');
});

test('delete-before-detach with its fix stays Released', () => {
  expect(fixed('delete-before-detach').sequence(({ phase }) => phase)).toEqual(['Bound', 'Released', 'gone']);
});

test('throttled-detach never sends DetachVolume, and with its fix is detached and deleted', () => {
  expect(variant('throttled-detach').times('ec2/DetachVolume')).toEqual([]);
  const run = fixed('throttled-detach');
  expect([run.verdict, run.notes('detach-failed')[0].error, run.frames().at(-1).cloud.state]).toEqual([
    'healthy',
    'RequestLimitExceeded',
    'deleted',
  ]);
});

test('the fix of kubelet-stopped removes only the panic', () => {
  const [before, after] = [variant('kubelet-stopped'), fixed('kubelet-stopped')];
  expect(before.notes('attach-failed')[0]).toMatchObject({ error: 'VolumeInUse', event: 'panicked' });
  expect(new Set(after.notes('attach-failed').map(({ event }) => event))).toEqual(new Set(['posted']));
  expect(after.findings).toEqual(before.findings);
});

test('the retries of forgotten volumes are what empties the quota', () => {
  const { scenario, bug } = libraryEntry('retries-throttle-account');
  const throttles = (each) =>
    inspect(each)
      .notes('cloud-served')
      .filter(({ throttled }) => throttled === 'bucket').length;
  expect([throttles(bug.twin), throttles(scenario) > 0]).toEqual([0, true]);
  expect(inspect(scenario).findings.find(({ kind }) => kind === 'pod-delayed').pod).toBe('bystander');
});

test('the harmless Multi-Attach wait does post the warning', () => {
  expect(variant('multi-attach-wait').notes('multi-attach')).toHaveLength(1);
});
