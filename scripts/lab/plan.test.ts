import { expect, test } from 'vitest';
import { deletePod, scenarioWith, WEB_0 } from '../../src/judge/play.test-support.ts';
import { libraryEntry } from '../../src/library/index.ts';
import { profileOf } from '../../src/versions/profiles.ts';
import { planOf } from './plan.ts';

const move = (more) =>
  scenarioWith({
    profile: 'k8s-1.34',
    pods: [{ ...WEB_0, owner: 'statefulset' }],
    actions: [deletePod('5s')],
    ...more,
  });

test('a plain move is performed as it is, and watched for more than a minute after it ends', () => {
  const { departures, durationMs } = planOf(move(), '1.34');
  expect(departures).toEqual([]);
  expect(durationMs).toBeGreaterThan(80_000);
});

test('a dragged action is performed at its new time', () => {
  const { scenario, departures } = planOf(
    move({ edits: [{ event: 'user/delete-pod/web-0#1', shift: '20s' }] }),
    '1.34',
  );
  expect([scenario.actions[0].atMs, scenario.edits, departures]).toEqual([25_000, [], []]);
});

test('a dragged step of a stand-in is kept', () => {
  const edits = [{ event: 'kubelet/containers-stopped/web-0/node-a#1', shift: '4s' }];
  const { scenario, departures } = planOf(move({ edits }), '1.34');
  expect([scenario.edits, departures]).toEqual([move({ edits }).edits, []]);
});

test.each([
  [
    { edits: [{ event: 'api/delete-va/data/node-a#1', shift: '4s' }] },
    /not performed: that step is inside a real program/,
  ],
  [{ edits: [{ event: 'api/delete-va/data/node-b#7', shift: '4s' }] }, /not performed: it does not apply/],
  [
    { switches: { 'multi-attach-guard': false } },
    /multi-attach-guard stays on: Kubernetes 1\.34 has no flag/,
  ],
  [{ timings: { maxWaitForUnmount: '1m' } }, /maxWaitForUnmount is not set/],
])('%j is left out, and the plan says so', (more, sentence) => {
  const { scenario, departures } = planOf(move(more), '1.34');
  expect(departures).toEqual([expect.stringMatching(sentence)]);
  expect(scenario).toEqual(planOf(move(), '1.34').scenario);
});

test('an in-tree bug runs with CSI, and a short recording is called short', () => {
  const { scenario, departures } = planOf(libraryEntry('kubelet-stopped').scenario, '1.34', 10_000);
  expect(profileOf(scenario).versions.kubernetes).toBe('1.34');
  expect(departures).toEqual(
    expect.arrayContaining([expect.stringMatching(/runs with CSI/), expect.stringMatching(/ends before/)]),
  );
});

test('a build brings its backports', () => {
  const { scenario, departures } = planOf(move({ profile: 'csi-2021' }), '1.22');
  expect(scenario.switches).toEqual({ 'keep-report-in-detach-backoff': true });
  expect(departures).toEqual([expect.stringMatching(/1\.22\.4 has that fix/)]);
});
