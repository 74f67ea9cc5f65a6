import { describe, expect, test } from 'vitest';
import { judge } from '../judge/judge.ts';
import { libraryEntry } from '../library/index.ts';
import { readScenario } from '../scenario/read.ts';
import { writeScenario, writeScenarioText } from '../scenario/write.ts';
import { conclusionOf } from './conclusion.ts';
import { inquire, report } from './inquire.test-support.ts';
import { Inquiry } from './inquiry.ts';
import { writtenLogs } from './simulated/written-logs.ts';

const findingsOf = (scenario) => judge(scenario).findings.map(({ kind }) => kind);

describe.each([
  ['annotated-timeline', 'stale-device-path'],
  ['endless-retries', 'volume-in-use'],
  ['failed-pv', 'delete-before-detach'],
  ['run-together', 'kubelet-stopped'],
])('the report %s', (name, bug) => {
  test(`ranks ${bug} first, and gives a scenario with its findings and none of the report’s names`, async () => {
    const inquiry = await inquire(report(name));
    const { diagnoses } = inquiry.overview();
    expect(diagnoses[0].name).toBe(bug);
    const lines = report(name).content.split('\n');
    for (const { line, text } of diagnoses[0].evidence.flatMap((reason) => reason.lines))
      expect(lines[line - 1]).toContain(text.trim().slice(0, 20));

    const { scenario, events } = await inquiry.reproduce({ bug, keepNames: false });
    expect(scenario.title).toMatch(/^One possible cause/);
    expect(readScenario(writeScenario(scenario))).toEqual(scenario);
    expect(findingsOf(scenario)).toEqual(expect.arrayContaining(libraryEntry(bug).bug.expected.findings));
    expect(events.filter(({ outcome }) => outcome === 'matched').length).toBeGreaterThan(events.length / 2);
    expect(writeScenarioText(scenario)).not.toMatch(/vol-|pvc-|ip-\d|queue|mariadb/);
  });
});

test('real names go into the scenario only on request, and the bug survives them', async () => {
  const inquiry = await inquire(report('annotated-timeline'));
  const { scenario } = await inquiry.reproduce({ bug: 'stale-device-path', keepNames: true });
  expect(scenario.volumes[0].name).toBe('vol-07c1d2e3f4a5b6c78');
  expect(scenario.nodes[0].name).toBe('ip-10-0-131-7.ec2.internal');
  expect(findingsOf(readScenario(writeScenario(scenario)))).toContain('stale-device-path');
});

test('fitting moves the run towards the times in the logs', async () => {
  const inquiry = await inquire(report('annotated-timeline'));
  const { observedRun } = await inquiry.reproduce({ bug: 'stale-device-path', keepNames: false });
  const atMs = (id) => observedRun.marks.find((mark) => mark.id === id).atMs;
  const sync = observedRun.links.find(({ from }) =>
    observedRun.marks.find(({ id }) => id === from).label.includes('sync'),
  );
  expect(Math.abs(atMs(sync.from) - atMs(sync.to))).toBeLessThan(1000);
});

test('a report that is nearly all prose gets low confidence at most', async () => {
  const { diagnoses, observedRun } = (await inquire(report('mostly-prose'))).overview();
  expect(observedRun.marks).toHaveLength(1);
  expect(diagnoses.filter(({ confidence }) => confidence !== 'low')).toEqual([]);
});

test('a pod description alone gives no diagnosis, but the commands to run next', async () => {
  const { diagnoses, nextSteps } = (await inquire(report('pod-description'))).overview();
  expect(diagnoses).toEqual([]);
  expect(nextSteps.map(({ command }) => command)).toEqual(
    expect.arrayContaining([
      'kubectl get node ip-10-2-8-14.eu-west-1.compute.internal -o yaml',
      'aws ec2 describe-volumes --volume-ids $VOLUME_ID',
    ]),
  );
});

test('text that is no log says so, and has nothing to reproduce', async () => {
  const inquiry = await inquire({ name: 'notes', content: 'Buy milk.\n' });
  expect(conclusionOf(inquiry.overview())).toMatch(/^No line tells/);
  expect(inquiry.overview().nextSteps[0].command).toBe('kubectl describe pod $POD');
  expect(await inquiry.reproduce({ bug: null, keepNames: false })).toBeNull();
});

test('of several volumes the troubled come first, and each can be looked at', async () => {
  const healthy = writtenLogs(judge(libraryEntry('first-attach').scenario));
  const inquiry = await inquire(...healthy, report('failed-pv'));
  const { volumes } = inquiry.overview();
  expect(volumes.map(({ troubled }) => troubled)).toEqual([true, false]);
  expect(volumes[0].id).toBe('vol-71ac03be');
  expect(new Inquiry(inquiry.observations, volumes[1].id).overview().diagnoses).toEqual([]);
});

test.each(['first-attach', 'pod-moves', 'clean-delete', 'multi-attach-wait'])(
  'without a bug to start from, the logs of %s give a healthy run that follows them',
  async (name) => {
    const inquiry = await inquire(...writtenLogs(judge(libraryEntry(name).scenario)));
    const { scenario, verdict, events } = await inquiry.reproduce({ bug: null, keepNames: false });
    expect(readScenario(writeScenario(scenario))).toEqual(scenario);
    expect(verdict).toBe('healthy');
    expect(events.filter(({ outcome }) => outcome === 'missing')).toEqual([]);
  },
);

test('the picture tells observed from inferred and unknown', async () => {
  const { observedRun } = (await inquire(report('annotated-timeline'))).overview();
  const lanes = observedRun.beliefs.map(
    ({ view, logs }) =>
      `${view}: ${logs.map(({ label, certainty }) => `${label} (${certainty})`).join(' → ')}`,
  );
  expect(lanes).toMatchInlineSnapshot(`
    [
      "pods: a pod (inferred) → no pod (inferred) → a pod (inferred) → queue-1 (observed)",
      "asow: attached (inferred) → not attached (observed) → dangling (inferred) → not attached (observed) → attached (observed)",
      "node-status: listed (inferred) → not listed (inferred) → listed · xvdbc (observed) → not listed (inferred) → listed (inferred)",
      "aws: attached (inferred) → detaching (inferred) → detached (inferred) → said to be attached (observed) → not attached (observed) → attached (inferred)",
      "kubelet: unknown (unknown) → waiting for the device · xvdbc (inferred)",
    ]
  `);
});
