import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { createPod, deletePod, scenarioWith, WEB_0 } from '../../judge/play.test-support.ts';
import { editChanges } from './editChanges.ts';

const CREATE = 'user/create-pod/web-1#1';
const deletionOf = (pod) => `user/delete-pod/${pod}#1`;
const hold = { event: deletionOf('web-0'), after: CREATE };
const shift = { event: deletionOf('web-0'), shift: '3s' };
const off = (edit) => ({ ...edit, enabled: false });

function runWith(edits, pod = 'web-0') {
  const actions = [deletePod('5s', pod), createPod('6s', 'node-b')];
  return analyseScenario(scenarioWith({ pods: [{ ...WEB_0, name: pod }], actions, edits }));
}

test.each([
  ['a delay takes the place of a hold', [hold], runWith([shift]), 1, 0],
  ['a held event goes back to its own time', [hold], runWith([]), 1, 0],
  ['a hold takes the place of a delay', [shift], runWith([hold]), 1, 0],
  ['a hold takes the place of another', [hold], runWith([{ ...hold, after: 'controller/sync#1' }]), 1, 0],
  ['a delay takes the place of one that is off', [off(shift)], runWith([{ ...shift, shift: '9s' }]), 1, 0],
  ['a step takes its edit with it', [shift], runWith([], 'db'), 1, 0],
  ['a new hold closes a circle', [hold], runWith([hold, { event: CREATE, after: hold.event }]), 0, 1],
  ['a rename leaves an edit behind', [shift], runWith([shift], 'db'), 0, 1],
  ['a rename carries an edit', [hold], runWith([{ ...hold, event: deletionOf('db') }], 'db'), 0, 0],
  ['a delay is changed', [shift], runWith([{ ...shift, shift: '9s' }]), 0, 0],
  ['a delay is taken back', [shift], runWith([]), 0, 0],
  ['a hold is turned off', [hold], runWith([off(hold)]), 0, 0],
])('when %s', (_, edits, now, removed, dormant) => {
  const changes = editChanges(runWith(edits), now);
  expect([changes.removed.length, changes.madeDormant.length]).toEqual([removed, dormant]);
});

test('an edit that was dormant already is not told again', () => {
  const before = runWith([shift], 'db');
  expect(editChanges(before, runWith([shift, { event: CREATE, shift: '1s' }], 'db')).madeDormant).toEqual([]);
});
