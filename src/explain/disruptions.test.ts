import { expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { onNode, scenarioWith } from '../judge/play.test-support.ts';
import { mainFinding } from '../judge/summary/summary.ts';
import { libraryEntry } from '../library/index.ts';
import { database, nitro } from '../model/today.test-support.ts';
import { planAtRest } from './remedies/plan.ts';
import { tryRemedy } from './remedies/trial.ts';
import { waitersAt } from './waits/waiting.ts';
import { whyChain } from './why.ts';

const ofEntry = (name) => analyseScenario(libraryEntry(name).scenario);
const analyse = (fields) =>
  analyseScenario(
    scenarioWith({
      profile: 'csi-2026',
      nodes: [nitro('node-a'), nitro('node-b')],
      ...database(1),
      ...fields,
    }),
  );

function outcomeOf(analysis, label) {
  const plan = planAtRest(analysis);
  return tryRemedy(
    plan,
    plan.remedies.find((remedy) => remedy.label === label),
  ).outcome;
}

test.each([
  ['slow-fsgroup', 'has an fsGroup'],
  ['spot-slow-shutdown', 'A pod that was still stopping had data mounted'],
  ['terminated-after-drain', 'Its kubelet was done with data, and had yet to report that.'],
  ['shutdown-without-drain', 'had yet to report that'],
])('the chain of %s has its cause', (name, words) => {
  const analysis = ofEntry(name);
  expect(
    whyChain(analysis, mainFinding(analysis.findings))
      .steps.map(({ sentence }) => sentence)
      .join(' '),
  ).toContain(words);
});

test.each([
  ['stuck-volume-stalls-drain', 'node', 'db-0 is not running, which counts against the budget.'],
  ['migrated-volume-detached', 'volume', 'The controller passes over the pods on node-a'],
  ['finalizer-removed-too-soon', 'volume', 'VolumeAttachment'],
])('at the end of %s, the wait of the %s goes down to its root', (name, kind, words) => {
  const analysis = ofEntry(name);
  const { waits } = waitersAt(analysis, analysis.events.at(-1)).find((waiter) => waiter.kind === kind);
  expect(waits.map(({ guard }) => guard).join(' ')).toContain(words);
});

test('a remedy that brings the pod back helps, though the detach is still denied', () => {
  const faults = [{ kind: 'denied', call: 'DetachVolume', from: '0s' }];
  expect(
    outcomeOf(analyse({ actions: [onNode('5s', 'consolidate-node')], faults }), 'Detach data-0 by hand'),
  ).toBe('helps');
});

test.each([
  ['Uncordon node-a', { nodes: [nitro('node-a')], actions: [onNode('5s', 'drain')] }],
  ['Add a node in us-east-1a', { nodes: [nitro('node-a')], actions: [onNode('5s', 'drain')] }],
  ['Reconnect node-a', { actions: [onNode('5s', 'partition-node')] }],
  [
    'Restart the driver and its attacher',
    { actions: [{ at: '1s', do: 'stop-attacher' }, onNode('5s', 'drain')] },
  ],
  [
    'Delete db-0, which no disruption budget can refuse',
    { ...database(1, {}, { disruptionBudget: 0 }), actions: [onNode('5s', 'drain')] },
  ],
])('%s heals', (label, fields) => {
  expect(outcomeOf(analyse(fields), label)).toBe('heals');
});

test('a PV that is gone under a running pod is a loose end', () => {
  const actions = [
    { at: '1s', do: 'delete-pv', volume: 'data-0' },
    { at: '2s', do: 'remove-finalizer', object: 'pv', volume: 'data-0' },
  ];
  expect(analyse({ actions }).summary).toBe(
    'No finding applies, but the PV of data-0 is gone while db-0 uses it.',
  );
});

test('a PV that is gone under an unused claim is a loose end', () => {
  const actions = [
    { at: '1s', do: 'delete-pv', volume: 'data-0' },
    { at: '2s', do: 'remove-finalizer', object: 'pv', volume: 'data-0' },
  ];
  expect(analyse({ pods: [], workloads: [], actions }).summary).toBe(
    'No finding applies, but the PV of data-0 is gone, though its claim is still there.',
  );
});

test('the chain of a stalled drain passes through the pod that takes up the budget', () => {
  const analysis = ofEntry('stuck-volume-stalls-drain');
  const stall = analysis.findings.find(({ kind }) => kind === 'drain-stalled');
  const labels = whyChain(analysis, stall).steps.map(({ event }) => event.label);
  expect(labels).toEqual(expect.arrayContaining(['db-0 evicted', expect.stringMatching(/db-0.*node-b/)]));
});
