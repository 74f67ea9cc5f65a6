import { expect, test } from 'vitest';
import { noteOf } from '../../model/trace.ts';
import { judge } from '../judge.ts';
import { createPod, scenarioWith } from '../play.test-support.ts';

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
