import { expect, test } from 'vitest';
import { noteOf } from '../../model/trace.ts';
import { judge } from '../judge.ts';
import { createPod, deletePod, scenarioWith } from '../play.test-support.ts';

test('an attach that succeeds on another node does not cut a storm in two', () => {
  const { findings, trace } = judge(
    scenarioWith({
      profile: 'k8s-1.34',
      pods: [],
      actions: [
        createPod('5s', 'node-a', 'web-0'),
        { at: '15s', do: 'delete-pod', pod: 'web-0', force: true },
        createPod('20s', 'node-b'),
      ],
      faults: [{ kind: 'throttle', call: 'AttachVolume', from: '0s', node: 'node-a' }],
    }),
  );
  const refused = trace.events.filter((event) => {
    const served = noteOf(event, 'cloud-served');
    return event.route.about.call === 'AttachVolume' && served?.answer.error;
  });
  const storm = findings.find(({ kind }) => kind === 'retry-storm');
  expect(storm.sentence).toContain(`refused ${refused.length} times in a row`);
  expect([storm.fromMs, storm.untilMs]).toEqual([refused[0].atMs, refused.at(-1).atMs]);
});

test('a storm of several errors is not counted as one of its last', () => {
  const { findings, trace } = judge(
    scenarioWith({
      profile: 'csi-2026',
      actions: [deletePod('5s'), createPod('20s', 'node-b')],
      faults: [
        { kind: 'throttle', call: 'AttachVolume', from: '0s', until: '2m' },
        { kind: 'denied', call: 'AttachVolume', from: '2m', until: '6m' },
      ],
    }),
  );
  const errors = trace.events.flatMap(
    (event) =>
      (event.route.about.call === 'AttachVolume' && noteOf(event, 'cloud-served')?.answer.error) || [],
  );
  expect(new Set(errors).size).toBe(2);
  expect(findings.find(({ call }) => call === 'AttachVolume').sentence).toBe(
    `AttachVolume for data fails ${errors.length} times in a row, the last time with ${errors.at(-1)}.`,
  );
});
