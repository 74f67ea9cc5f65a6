import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { judge } from '../../judge/judge.ts';
import { createPod, deletePod, onNode, WEB_0 } from '../../judge/play.test-support.ts';
import { libraryEntry } from '../../library/index.ts';
import { scenarioArbitrary } from '../../scenario/arbitraries.test-support.ts';
import { described, printed } from '../terminal/terminal.test-support.ts';
import { CAUTIONS } from '../../model/log/cautions.ts';
import { foldRepeats } from './folding.ts';
import { age, goDuration, goTime, klogTime } from './go-format.ts';
import { logsWith, readLogs } from './logs.test-support.ts';
import { logsOf } from './run-logs.ts';

const logsOfBug = (name) => readLogs(libraryEntry(name).scenario);
const cautionOn = ({ lines }, pattern) => lines.find(({ message }) => pattern.test(message)).caution;

test('times and durations are written as Go and kubectl write them', () => {
  expect([500, 1000, 64_000, 120_000, 122_000].map(goDuration)).toEqual([
    '500ms',
    '1s',
    '1m4s',
    '2m0s',
    '2m2s',
  ]);
  expect([0, 119_999, 125_000, 601_000, 11_400_000, 2_592_000_000].map(age)).toEqual([
    '0s',
    '119s',
    '2m5s',
    '10m',
    '3h10m',
    '30d',
  ]);
  expect(goTime('2019-12-01T10:00:00Z', 10_000)).toBe('2019-12-01 10:00:10 +0000 UTC');
  expect(goTime('2019-12-01T10:00:00Z', 10_250)).toBe('2019-12-01 10:00:10.25 +0000 UTC');
  expect(klogTime('2019-12-01T10:00:00Z', 30 * 86_400_000 + 7, 42)).toBe('1231 10:00:00.007042');
});

test('a failed operation gives the backoff that the run then waits', () => {
  const { lines } = logsOfBug('volume-in-use');
  const failures = lines.filter(({ message }) => message.includes('Attach failed'));
  expect(failures.map(({ message }) => /durationBeforeRetry (\w+)/.exec(message)[1]).slice(0, 10)).toEqual(
    '500ms 1s 2s 4s 8s 16s 32s 1m4s 2m0s 2m0s'.split(' '),
  );
  const until = goTime('2016-12-01T10:00:00Z', failures[0].atMs + 500);
  expect(failures[0].message).toContain(
    `Operation for "\\"U\\"" failed. No retries permitted until ${until} (`,
  );
});

test('a mount logs its steps in order', () => {
  const { lines } = logsWith({ pods: [], actions: [createPod('1s', 'node-a')] });
  const kubelet = lines.filter(({ source }) => source === 'kubelet on node-a');
  expect(kubelet.slice(-6).map(({ message }) => message.split(' for volume')[0])).toEqual([
    'Controller attach succeeded',
    'MountVolume.WaitForAttach entering',
    'Successfully found attached AWS Volume "AWS".',
    'MountVolume.WaitForAttach succeeded',
    'MountVolume.MountDevice succeeded',
    'MountVolume.SetUp succeeded',
  ]);
  expect(kubelet.filter(({ caution }) => caution !== null)).toEqual([]);
});

test('a restarted kubelet has a new pid, and a recreated pod a new UID', () => {
  const { run } = logsWith({
    nodes: [{ name: 'node-a' }],
    pods: [{ ...WEB_0, owner: 'statefulset' }],
    actions: [
      deletePod('1s'),
      onNode('2m', 'stop-kubelet'),
      onNode('2m5s', 'start-kubelet'),
      deletePod('3m'),
    ],
  });
  const [first, second] = logsOf(run).lines.filter(({ message }) => message.includes('TearDown'));
  expect(second.header.split(/ +/)[2]).not.toBe(first.header.split(/ +/)[2]);
  expect(second.message).not.toBe(first.message);
});

describe('a line is flagged', () => {
  test.each([
    ['stale-device-path', /^Volume detached/, 'kubeletDetached'],
    ['stale-device-path', /State: "detaching"/, 'oldPollDump'],
    ['stale-device-path', /BulkVerifyVolumes failed for node "node-a" and volume "V"$/, 'syncRepair'],
    ['stale-device-path', /Attach succeeded/, 'attachFromNode'],
    ['stale-device-path', /^Error attaching/, 'staleHolder'],
    ['stale-device-path', /^Controller attach succeeded/, 'falseVerify'],
    ['throttled-detach', /Detach succeeded/, 'unsentDetach'],
    ['kubelet-stopped', /force detaching/, 'forceDetach'],
    ['kubelet-stopped', /recovered from panic/, 'panic'],
    ['delete-before-detach', /entered phase "Failed"/, 'failedPv'],
  ])('in %s if it is like %s', (name, pattern, caution) => {
    expect(cautionOn(logsOfBug(name), pattern)).toBe(CAUTIONS[caution]);
  });

  test('only where it is untrue, for lines that are usually right', () => {
    expect(cautionOn(logsOfBug('stale-device-path'), /Detach succeeded/)).toBeNull();
    expect(cautionOn(logsOfBug('throttled-detach'), /^Error deleting/)).toBeNull();
  });
});

describe('kubectl', () => {
  const { run, shorten } = logsWith({ actions: [createPod('1s', 'node-b')] });
  const at = (atMs) => ({ atMs, index: run.trace.events.findLastIndex((event) => event.atMs <= atMs) });
  const getEvents = (atMs, flags = '') => printed(run, at(atMs), `kubectl get events ${flags}`);
  const textOf = (output) =>
    output.split('\n').map((text) => shorten(text).replace(/ (Multi-Attach|Unable) .*/, ' $1'));

  test('counts and ages events as of the position', () => {
    expect(getEvents(500)).toBe('');
    expect(textOf(getEvents(130_000))).toEqual([
      'LAST SEEN   TYPE      REASON               OBJECT      MESSAGE',
      '2m9s        Warning   FailedAttachVolume   pod/web-1   Multi-Attach',
      '6s          Warning   FailedMount          pod/web-1   Unable',
    ]);
    expect(JSON.parse(getEvents(300_000, '-o json')).items.at(-1)).toMatchObject({
      count: 2,
      reason: 'FailedMount',
    });
  });

  test('describes a pod with its own events, once it exists', () => {
    expect(described(run, at(500), 'pod', 'web-1')).toBe('');
    const text = textOf(described(run, at(300_000), 'pod', 'web-1')).join('\n');
    expect(text).toMatch(/^Node: +node-b\/…\n[^]*^Status: +Pending$/m);
    expect(text).toMatch(/^ {2}Warning +FailedMount +\d+s \(x2 over 2m56s\) +kubelet +Unable$/m);
    expect(described(run, at(300_000), 'pod', 'web-0')).toMatch(/^Events: +<none>$/m);
  });

  test('describes a PV from Bound to Failed to gone', () => {
    const bug = logsOfBug('delete-before-detach');
    const describeAt = (event) => bug.shorten(described(bug.run, event, 'pv', 'data'));
    const { events } = bug.run.trace;
    expect(describeAt(events[0])).toMatch(/^Status: +Bound$/m);
    const failed = describeAt(events.find(({ id }) => id === 'api/pv-phase/data/Failed#1'));
    expect(failed).toMatch(/^Status: +Failed$/m);
    expect(failed).toMatch(/^Message: +Delete of volume "V" failed: /m);
    expect(describeAt(events.at(-1))).toBe('');
  });
});

test('folding accounts for every line, and keeps those of the selected event', () => {
  const analysis = analyseScenario(libraryEntry('kubelet-stopped').scenario);
  const { lines } = logsOf(analysis.run);
  const kept = lines.at(-1);
  const rows = foldRepeats(lines, analysis, kept.eventId);
  expect(rows.length).toBeLessThan(lines.length / 10);
  expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(lines.length);
  expect(rows.at(-1).line).toBe(kept);
});

test('any scenario gives well-formed lines, in order, each of a real event', () => {
  fc.assert(
    fc.property(scenarioArbitrary, (scenario) => {
      const run = judge(scenario);
      const { lines, postings } = logsOf(run);
      const faulty = [...lines, ...postings].filter(
        ({ eventId, eventIndex, message }) =>
          run.trace.events[eventIndex].id !== eventId ||
          /undefined|\[object|NaN|BeforeRetry 0ms/.test(message),
      );
      expect(faulty).toEqual([]);
      const ofKlog = lines.filter(({ source }) => !/^(kubectl |karpenter$)/.test(source));
      expect(
        ofKlog.filter(
          ({ header }) => !/^[IWE]12\d\d \d\d:\d\d:\d\d\.\d{6} [ \d]{7} \w+\.go:\d+]$/.test(header),
        ),
      ).toEqual([]);
      const times = ofKlog.map(({ header }) => header.slice(1, 21));
      expect(times).toEqual(times.toSorted((a, b) => (a < b ? -1 : Number(a > b))));
    }),
    { numRuns: 25 },
  );
});

test('the logs keep the scenario’s own clock, into the next year', () => {
  const { scenario } = libraryEntry('stale-device-path');
  const { lines } = readLogs({ ...scenario, startsAt: '2026-12-31T23:59:00+05:30' });
  expect(lines[0].header).toMatch(/^I1231 23:59:0\d\./);
  const failure = lines.findLast(({ message }) => message.includes('No retries permitted'));
  expect(failure.header).toMatch(/^E0101 /);
  expect(failure.message).toMatch(/until 2027-01-01 [\d:.]+ \+0530 \+0530 /);
});
