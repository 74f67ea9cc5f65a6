import { cross } from 'd3-array';
import { expect, test } from 'vitest';
import { NO_CHANGE } from '../../model/story.ts';
import { SWITCH_NAMES } from '../../versions/switches.ts';
import { LIBRARY_SCENARIOS } from '../random-runs.test-support.ts';
import { analyseScenario } from '../analyse.ts';
import { onNode, onVolume, scenarioWith, WEB_0 } from '../play.test-support.ts';

test('an edit of an event that the run lacks is told in words', () => {
  const edits = [{ event: 'user/delete-pod/old#1', after: 'ec2/detach-done/data#2' }];
  expect(analyseScenario(scenarioWith({ edits })).edits[0].description).toBe(
    'The action “delete pod old” is held until EC2’s “detach done” (data, number 2). Dormant: that event does not occur in this run.',
  );
});

test('an action is told from others of its name by when it was planned', () => {
  const actions = [onNode('10s', 'cordon'), onNode('20s', 'uncordon'), onNode('30s', 'cordon')];
  const told = (edit) => analyseScenario(scenarioWith({ actions, edits: [edit] })).circumstances;
  expect(told({ event: 'user/cordon/node-a#1', shift: '2s' })).toContain(
    '“cordon node-a” (planned for 10 s) is moved 2 s later',
  );
  expect(told({ event: 'user/uncordon/node-a#1', after: 'user/cordon/node-a#2' })).toContain(
    '“uncordon node-a” is held until “cordon node-a (no effect)” (planned for 30 s)',
  );
});

test('an edited write that changes nothing is named for what it is', () => {
  const edited = LIBRARY_SCENARIOS.flatMap((scenario) => {
    const idle = analyseScenario(scenario).events.find(({ label }) => label === NO_CHANGE);
    return idle
      ? { ...scenario, edits: [...scenario.edits, { event: idle.id, shiftMs: 1, enabled: true }] }
      : [];
  });
  expect(edited.length).toBeGreaterThan(0);
  for (const scenario of edited) {
    const { description } = analyseScenario(scenario).edits.at(-1);
    expect(description).toMatch(/“.+”.* is moved 1 ms later\.$/);
    expect(description).not.toContain(NO_CHANGE);
  }
});

test('a hold is said to be idle only if the run is the same without it', () => {
  const actions = [{ at: '5s', do: 'delete-pod', pod: 'web-0' }];
  const plain = analyseScenario(scenarioWith({ pods: [WEB_0], actions }));
  const timesOf = ({ events }) => events.slice(0, plain.events.length).map(({ id, atMs }) => [id, atMs]);
  const some = plain.events.filter(({ weight }) => weight === 'major');
  const runs = cross(some, some, ({ id: event }, { id: after }) =>
    analyseScenario(scenarioWith({ pods: [WEB_0], actions, edits: [{ event, after }] })),
  );
  const idle = runs.filter(({ circumstances }) => circumstances.includes('which comes first anyway'));
  expect(idle.length).toBeGreaterThan(some.length);
  for (const run of idle) expect(timesOf(run)).toEqual(timesOf(plain));
});

test('a hold between two events of one label tells them apart', () => {
  const actions = [{ at: '5s', do: 'delete-pod', pod: 'web-0' }];
  const [event, after] = analyseScenario(scenarioWith({ actions }))
    .events.filter(({ label }) => label === 'sees web-0 deleting')
    .map(({ id }) => id);
  const { description } = analyseScenario(scenarioWith({ actions, edits: [{ event, after }] })).edits[0];
  expect(description).toMatch(
    /^The (controller|kubelet)’s .* is held until the (?!\1)(controller|kubelet)’s /,
  );
});

test('Force and the removal of a taint are named', () => {
  const actions = [
    onVolume('10s', 'aws-detach', { force: true }),
    onNode('20s', 'taint-out-of-service'),
    onNode('30s', 'remove-taint'),
  ];
  expect(analyseScenario(scenarioWith({ actions })).circumstances).toBe(
    'In this run volume data is force-detached by hand at 10 s, node-a is tainted out of service at 20 s and the taint is removed from node-a at 30 s.',
  );
});

test('the banner of a library entry names no switch, with its fix or without', () => {
  for (const scenario of LIBRARY_SCENARIOS) {
    const { summary, briefCircumstances, circumstances } = analyseScenario(scenario);
    expect(SWITCH_NAMES.filter((name) => `${summary} ${briefCircumstances}`.includes(name))).toEqual([]);
    if (SWITCH_NAMES.some((name) => circumstances.includes(name)))
      expect(briefCircumstances).toMatch(/switch(es)? differs?/);
  }
});

test.each([
  ['a deletion that EC2 refuses', { actions: [{ at: '5s', do: 'aws-delete', volume: 'data' }] }, ''],
  ['the removal of a taint that is not there', { actions: [onNode('5s', 'remove-taint')] }, ''],
  [
    'a taint that is there already',
    { actions: [onNode('5s', 'taint-out-of-service'), onNode('9s', 'taint-out-of-service')] },
    'In this run node-a is tainted out of service at 5 s.',
  ],
  [
    'an outage that is over within the minute of a late hour',
    {
      actions: [
        { at: '1h', do: 'stop-controller' },
        { at: '1h15s', do: 'start-controller' },
      ],
    },
    'In this run the controller is down from 1 h to 1 h 15 s.',
  ],
  [
    'a workload with no pod',
    { workloads: [{ name: 'wbe', disruptionBudget: 1 }] },
    'In this run no pod is in the workload wbe.',
  ],
  [
    'a strategy that does not apply',
    { workloads: [{ name: 'web-0', strategy: 'Recreate' }], pods: [{ ...WEB_0, owner: 'statefulset' }] },
    'In this run the StatefulSet web-0 ignores its strategy.',
  ],
])('%s is not told as if it had an effect', (_, fields, words) => {
  expect(analyseScenario(scenarioWith(fields)).circumstances).toBe(words);
});
