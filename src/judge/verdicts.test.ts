import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { storyOf } from '../model/narrate.ts';
import { noteOf } from '../model/trace.ts';
import { readScenarioFile } from '../scenario/file.ts';
import { analyseScenario } from './analyse.ts';
import { prolonged } from './claims.test-support.ts';
import { createPod, deletePod, kindsOf, onNode, onVolume, scenarioWith, WEB_0 } from './play.test-support.ts';
import { isDeleteOf } from './summary/blockers.ts';
import { mainFinding, summaryOf } from './summary/summary.ts';
import { untrueInVerdict } from './truth.test-support.ts';

function checked(scenario) {
  const analysis = analyseScenario(scenario);
  expect(untrueInVerdict(analysis)).toEqual([]);
  return analysis;
}
const ofCase = (name) => checked(readScenarioFile(readFileSync(join(import.meta.dirname, 'cases', name))));
const told = (fields) => checked(scenarioWith(fields));

test.each([
  [
    'pod-down-two-hours.yaml',
    'healed',
    ['pod-down'],
    'web is down for 2 h 1 min until web-r1 runs, 1 h 55 min of it waiting for the old pod to be removed.',
  ],
  [
    'pod-on-dead-host.json',
    'stuck',
    ['pod-down'],
    'pod0 is down for good: the instance node-a is off, and the controller is down.',
  ],
  [
    'terminating-for-ever.json',
    'stuck',
    ['pod-not-removed'],
    'pod0 stays Terminating: the kubelet on node-a is down, and cannot confirm that it has stopped.',
  ],
  [
    'delayed-and-terminating.json',
    'stuck',
    ['pod-delayed', 'pod-down', 'pod-not-removed'],
    'pod0-r1 stays Terminating: the kubelet on node-b is down, and cannot confirm that it has stopped.',
  ],
  [
    'two-stuck-pods.yaml',
    'stuck',
    ['pod-stuck'],
    'web never starts: old still holds volume v1 on a. db never starts: no node can take it, because a and b are in another zone than its volume.',
  ],
  ['action-at-30-days.json', 'healthy', [], 'Nothing goes wrong: volume data is detached.'],
])('%s is %s', (name, verdict, kinds, summary) => {
  const analysis = ofCase(name);
  expect([analysis.verdict, kindsOf(analysis), analysis.summary]).toEqual([verdict, kinds, summary]);
});

test('a finding that keeps coming back is never called endless, wherever the run stops', () => {
  const first = ofCase('recurring-attach.json');
  for (const { findings } of [first, checked(prolonged(first.scenario, first.run.trace))]) {
    const hangs = findings.filter(({ kind, volume }) => kind === 'attachment-stuck' && volume === 'vol0');
    expect(hangs.filter(({ untilMs }) => untilMs === null)).toEqual([]);
    expect(hangs.at(-1).sequel).toBe('recurs');
  }
});

describe('a pod that no node can take is told why', () => {
  const unplaced = { at: '2m', do: 'create-pod', pod: 'new', volumes: ['spare'] };
  const volumes = [{ name: 'data' }, { name: 'spare' }];
  test.each([
    [{ nodes: [{ name: 'node-a', attachLimit: 1 }] }, [], 'node-a is at its attach limit'],
    [
      { pods: [] },
      [onNode('1s', 'taint-out-of-service'), onNode('1s', 'stop-kubelet', 'node-b')],
      'node-a is tainted out of service, and node-b is NotReady',
    ],
    // The reason follows what happens after the last attempt to place it.
    [
      { pods: [] },
      [
        onNode('1s', 'stop-kubelet'),
        onNode('1s', 'stop-kubelet', 'node-b'),
        onNode('5m', 'delete-node', 'node-b'),
      ],
      'node-a is NotReady',
    ],
  ])('%#', (fields, actions, reason) => {
    const { summary } = told({ profile: 'csi-2026', volumes, ...fields, actions: [...actions, unplaced] });
    expect(summary).toBe(`new never starts: no node can take it, because ${reason}.`);
  });
});

test('pods that are stuck for one reason share it, and any beyond two reasons are still named', () => {
  const { summary } = told({
    volumes: ['data', 'x', 'y'].map((name) => ({ name, zone: name === 'data' ? undefined : name })),
    actions: [
      createPod('1s', 'node-b', 'one'),
      createPod('2s', 'node-b', 'two'),
      createPod('3s', undefined, 'three', ['x']),
      createPod('4s', undefined, 'four', ['y']),
    ],
  });
  expect(summary).toBe(
    'one and two never start: web-0 still holds volume data on node-a. three never starts: no node can take it, because node-a and node-b are in another zone than its volume. Also, four never starts.',
  );
});

test('a pod that does not get its volume back after a reboot is down, though its status says Running', () => {
  const analysis = told({
    profile: 'csi-2026',
    actions: [onNode('5s', 'reboot-instance')],
    faults: [{ kind: 'node-plugin-down', from: '10s' }],
  });
  expect(analysis.summary).toBe('web-0 is down for good: the CSI node plugin on node-a is down.');
});

test('an unsafe run names what is left stuck', () => {
  const { verdict, summary } = told({
    pods: [{ ...WEB_0, owner: 'deployment' }],
    actions: [onNode('5s', 'stop-kubelet'), deletePod('1m', 'web-0', { force: true })],
  });
  expect([verdict, summary]).toEqual([
    'unsafe',
    expect.stringMatching(/still mounted on node-a\. web-0-r1 never starts: /),
  ]);
});

test('a run that meets its limit says what is open at that point, and nothing of "never"', () => {
  const { run } = analyseScenario(
    scenarioWith({ pods: [{ ...WEB_0, owner: 'deployment' }], actions: [onNode('5s', 'stop-kubelet')] }),
  );
  const cutOff = { ...run, findings: [], trace: { ...run.trace, ending: 'event-limit' } };
  expect(summaryOf(cutOff).text).toMatch(
    /limit of 500,000 events, at .*\. At that point web-0-r1 is not running, and web-0 is Terminating\.$/,
  );
  expect(untrueInVerdict({ scenario: run.scenario, run: cutOff })).toEqual([]);
});

describe('the time in which nothing serves', () => {
  const crash = { profile: 'csi-2026', actions: [onNode('10s', 'terminate-instance')] };

  test('is told whole, where the wait for the volume is only a part of it', () => {
    expect(told({ ...crash, pods: [{ ...WEB_0, owner: 'statefulset' }] }).summary).toMatch(
      /^web-0 is down for 7 min 57 s, 6 min of it waiting for the unmount report\. web-0 waits 6 min 7 s /,
    );
  });

  test('is told by the longest of several, with their number', () => {
    const actions = [
      onNode('10s', 'stop-instance'),
      onNode('3m', 'start-instance'),
      onNode('10m', 'stop-instance'),
      onNode('30m', 'start-instance'),
    ];
    expect(told({ nodes: [{ name: 'node-a' }], otherNodes: 0, actions }).summary).toMatch(
      /^web-0 is down for 20 min .* There are 2 outages of over two minutes in all\.$/,
    );
  });

  test('does not count the time after the mount as a wait for the volume', () => {
    const slow = (containerStart) =>
      told({
        profile: 'csi-2026',
        pods: [{ ...WEB_0, owner: 'statefulset' }],
        actions: [onNode('10s', 'drain')],
        faults: [{ kind: 'slow-mount', takes: '150s', from: '0s' }],
        timings: { containerStart },
      }).summary;
    expect(slow('1s')).toMatch(/web-0 waits \d min \d+ s for volume data before it starts\./);
    const [, ...figures] = /waits (\d) min (\d+) s to start, (\d) min (\d+) s of it for volume data\./.exec(
      slow('20s'),
    );
    const [minutes, seconds, ownMinutes, ownSeconds] = figures.map(Number);
    expect(60 * (minutes - ownMinutes) + seconds - ownSeconds).toBe(20);
  });

  test('gives way, as the main finding, to a longer wait for another volume', () => {
    const down = { kind: 'pod-down', volume: 'a', fromMs: 0, untilMs: 123_000 };
    const delay = { kind: 'pod-delayed', volume: 'b', fromMs: 0, untilMs: 139_000 };
    expect(mainFinding([down, delay])).toBe(delay);
    expect(mainFinding([down, { ...delay, volume: 'a' }])).toBe(down);
  });

  test('counts for a pod without an owner until it is deleted', () => {
    expect(told({ actions: [createPod('5s', 'node-b'), deletePod('20m', 'web-1')] })).toMatchObject({
      verdict: 'healed',
      summary: 'web-1 does not run for 19 min 55 s, from its creation until it is marked for deletion.',
    });
  });

  test('ends in a force-delete, and not an eviction, when the Node is deleted', () => {
    expect(told(crash).summary).toContain('web-0 is force-deleted at 2 min');
  });
});

test.each([
  ['openshift-4.1', 4],
  ['csi-2026', 50],
])(
  'on %s, a throttled delete is the reason for the leak, and is tried as often as its story says',
  (profile, tries) => {
    const { summary, run } = told({
      profile,
      pods: [],
      actions: [onVolume('5s', 'delete-claim')],
      faults: [{ kind: 'throttle', call: 'DeleteVolume', from: '0s' }],
    });
    expect(summary).toContain('The disk is never deleted: EC2 refused the last try to delete it');
    const { events } = run.trace;
    const firstRound = events
      .slice(
        0,
        events.findIndex((event) => noteOf(event, 'delete-finished')),
      )
      .filter((event) => isDeleteOf('data', noteOf(event, 'cloud-served')));
    expect(firstRound).toHaveLength(tries);
    expect(storyOf(firstRound[0], run.config).says).toContain(`at most ${tries} times`);
  },
);
