import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIBRARY } from '../../library/index.ts';
import { configOf } from '../../model/config.ts';
import { simulate } from '../../model/simulate.ts';
import { faultsFor } from '../../model/trace.ts';
import { editedArbitrary, scenarioArbitrary } from '../../scenario/arbitraries.test-support.ts';
import { CLOUDS } from '../../versions/clouds.ts';
import { cloudOf } from '../../versions/profiles.ts';
import { judge } from '../judge.ts';
import { createPod, deletePod, scenarioWith } from '../play.test-support.ts';
import { dormancyOf } from './dormancy.ts';
import { nameFromId } from './event-name.ts';

const [DELETE, CREATE, DETACH] = [
  'user/delete-pod/web-0#1',
  'user/create-pod/web-1#1',
  'ec2/DetachVolume/data/detach#1',
];
const actions = [deletePod('5s'), createPod('6s', 'node-b')];

function reasonsIn(run) {
  return run.scenario.edits.map((edit, index) => {
    const status = run.trace.edits[index];
    return status === 'applied' || status === 'off' ? status : dormancyOf(edit, status, run);
  });
}

test.each([
  [['absent'], { edits: [{ event: 'user/delete-pod/old#1', shift: '1s' }] }],
  [['absent'], { edits: [{ event: 'user/delete-pod/old#1', after: CREATE }] }],
  [['awaited-absent'], { edits: [{ event: DELETE, after: 'user/create-pod/old#1' }] }],
  [['itself'], { edits: [{ event: DELETE, after: DELETE }] }],
  [['follows'], { edits: [{ event: DELETE, after: DETACH }] }],
  [
    ['applied', 'circle'],
    {
      edits: [
        { event: DELETE, after: CREATE },
        { event: CREATE, after: DELETE },
      ],
    },
  ],
  [['never-released'], { edits: [{ event: CREATE, after: 'ec2/AttachVolume/data/attach#1' }] }],
  [['wrong-fault'], { edits: [{ event: DELETE, fault: { kind: 'throttle' } }] }],
  [
    ['fails-first'],
    {
      faults: [{ kind: 'throttle', call: 'DetachVolume', from: '0s', until: '2m' }],
      edits: [{ event: DETACH, fault: { kind: 'lost-reply' } }],
    },
  ],
  [['later-round'], { edits: [{ event: 'controller/sync#900', shift: '1s' }] }],
])('the edits are %j', (reasons, fields) => {
  expect(reasonsIn(judge(scenarioWith({ actions, ...fields })))).toEqual(reasons);
});

test('in a run that meets its limit, a missing event may be yet to come', () => {
  const run = judge(scenarioWith({ actions, edits: [{ event: 'controller/sync#900', shift: '1s' }] }));
  expect(reasonsIn({ ...run, trace: { ...run.trace, ending: 'event-limit' } })).toEqual(['beyond-limit']);
});

test('the reason for each dormant edit of random scenarios is true of the run', () => {
  const edited = scenarioArbitrary.chain((scenario) => {
    const ids = simulate(scenario)
      .events.slice(0, 30)
      .map(({ id }) => id);
    return editedArbitrary(scenario, [DELETE, ...ids]);
  });
  const seen = new Set();
  for (const scenario of fc.sample(edited, { seed: 12, numRuns: 40 })) {
    const run = judge(scenario);
    const find = (id) => run.trace.events.find((event) => event.id === id);
    reasonsIn(run).forEach((reason, index) => {
      const edit = scenario.edits[index];
      const [event, awaited] = [find(edit.event), find(edit.after)];
      const isTrue = {
        applied: () => event,
        off: () => !edit.enabled,
        absent: () => !event,
        'later-round': () => !event && run.trace.ending === 'settled',
        'beyond-limit': () => !event && run.trace.ending !== 'settled',
        cancelled: () => !event && (edit.after || edit.shiftMs > 0),
        'awaited-absent': () => event && !awaited,
        itself: () => event === awaited,
        follows: () => awaited.index > event.index,
        circle: () => awaited.index > event.index && scenario.edits.filter(({ after }) => after).length > 1,
        'never-released': () => event && awaited,
        'wrong-fault': () => !faultsFor(event, configOf(scenario)).includes(edit.fault.kind),
        'fails-first': () => scenario.faults.length > 0 || scenario.edits.length > 1,
      }[reason];
      expect(isTrue(), `${reason}: ${JSON.stringify(edit)}`).toBeTruthy();
      seen.add(reason);
    });
  }
  expect([...seen]).toEqual(expect.arrayContaining(['absent', 'awaited-absent', 'follows', 'wrong-fault']));
});

test.each([
  [DELETE, 'the action “delete pod web-0”'],
  ['user/delete-pod/a%2Fb%zz#2', 'the action “delete pod a/b%zz” (number 2)'],
  ['fault/throttle/begins#1', 'the fault “throttle begins”'],
  ['ec2/DescribeVolumes/data/precheck#3', 'EC2’s “DescribeVolumes” (data, precheck, number 3)'],
  ['attacher/va-update/data/node-a#1', 'the attacher’s “VolumeAttachment update” (data, node-a)'],
  ['constructor/x#1', 'the unknown event “constructor/x#1”'],
  ['user/delete-pod/web-0', 'the unknown event “user/delete-pod/web-0”'],
])('%s is %s', (id, name) => {
  expect(nameFromId(id, CLOUDS.aws)).toBe(name);
});

test.each(Object.values(CLOUDS))(
  'every event of the library on $name has a name of its own, with nothing of the id’s syntax',
  (cloud) => {
    const ids = new Set(
      LIBRARY.filter(({ scenario }) => cloudOf(scenario) === cloud).flatMap(({ scenario }) =>
        simulate(scenario)
          .events.slice(0, 400)
          .map(({ id }) => id),
      ),
    );
    const names = [...ids].map((id) => nameFromId(id, cloud));
    expect(names.filter((name) => /[/#]|unknown event/.test(name))).toEqual([]);
    expect(new Set(names).size).toBe(ids.size);
  },
);

test('an event that does not occur is named in the words of the run’s cloud', () => {
  expect(nameFromId('cinder/DescribeVolumes/data/precheck#1', CLOUDS.openstack)).toBe(
    'Cinder’s “GetVolume” (data, precheck)',
  );
  expect(nameFromId('ec2/attach-done/data#1', CLOUDS.openstack)).toBe('another cloud’s “attach done” (data)');
});
