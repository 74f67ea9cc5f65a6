import { describe, expect, test } from 'vitest';
import { logsOf } from '../cluster/logs/run-logs.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { positionAt } from '../judge/history/position.ts';
import { deletePod, onNode, scenarioWith, WEB_0 } from '../judge/play.test-support.ts';
import { libraryEntry } from '../library/index.ts';
import { planAtRest } from './remedies/plan.ts';
import { stateAt } from './state-at.ts';
import { tryRemedy } from './remedies/trial.ts';
import { waitersAt } from './waits/waiting.ts';
import { whyChain } from './why.ts';

const bug = (name) => analyseScenario(libraryEntry(name).scenario);
const today = (...actions) =>
  analyseScenario(scenarioWith({ profile: 'csi-2026', pods: [{ ...WEB_0, owner: 'deployment' }], actions }));

function why(analysis, kind) {
  const finding = analysis.findings.find((each) => each.kind === kind);
  const { steps, conclusion } = whyChain(analysis, finding);
  return [...steps.map(({ sentence }) => sentence), conclusion].join(' ');
}

function waiting(analysis, name, atMs) {
  const { waits } = waitersAt(analysis, positionAt(analysis, atMs, null)).find((each) => each.name === name);
  return waits.map(({ guard, release }) => `${guard} ${release ?? ''}`).join(' ');
}

function outcomeOf(analysis, start) {
  const plan = planAtRest(analysis);
  const remedy = plan.remedies.find(({ label }) => label.startsWith(start));
  return tryRemedy(plan, remedy).outcome;
}

test('a delete that overtakes a detach is explained by the attacher’s backoff (cloud-provider-openstack#381)', () => {
  expect(why(bug('cinder-delete-overtakes-poll'), 'ghost-attachment')).toMatch(
    /will try again\. It backs off for 16 s first, .*Nova unplugs.*The disk of data is gone.*404/,
  );
});

describe('a slow detach (aws-ebs-csi-driver#2818)', () => {
  const analysis = bug('slow-detach-opens-guard');

  test('is explained by the open guard, and not by the six-minute timer that runs out beside it', () => {
    const told = why(analysis, 'pod-delayed');
    expect(told).toMatch(/guard does not count.*VolumeInUse.*EC2 finishes detaching/);
    expect(told).not.toMatch(/unmount/);
    const forced = logsOf(analysis.run).lines.find(({ message }) => message.includes('force detaching'));
    expect(forced.caution).toContain('the detach is safe');
  });

  test('waits on the VolumeAttachments of both nodes', () => {
    expect(waiting(analysis, 'web-0-r1', 300_000)).toMatch(
      /node-a is only uncertain.*publish for node-b failed.*unpublish call for node-a.*is detaching/,
    );
    expect(waiting(analysis, 'web-0-r1', 210_750)).toContain('never reach EC2');
  });

  test('goes unseen between two polls, until the deadline of the call', () => {
    expect(waiting(analysis, 'web-0-r1', 400_000)).toMatch(
      /In AWS data is not attached to node-a, but the driver learns.*The call ends at 7 min 30.1 s/,
    );
  });
});

describe('a dead node', () => {
  const off = onNode('5s', 'stop-instance');

  test('is left by force once the six minutes are up', () => {
    const analysis = today(off, deletePod('8m', 'web-0', { force: true }));
    expect(why(analysis, 'pod-delayed')).toMatch(/as long as it will.*without its safety check.*6 min timer/);
  });

  test('with the taint waits for its pod to go, and for no timer', () => {
    const analysis = today(off, onNode('9m', 'taint-out-of-service'));
    expect(waiting(analysis, 'data', 550_000)).toMatch(/taint skips the six-minute timer.*node-a is off/);
    const { rows } = stateAt(analysis, 'data', positionAt(analysis, 540_000, null)).find(
      ({ title }) => title === 'Node node-a',
    );
    expect(rows).toContainEqual({ label: 'out-of-service taint', value: 'set', was: 'not set' });
  });

  test('may be tainted only once it is really off', () => {
    const analysis = today(onNode('5s', 'stop-kubelet'));
    expect(outcomeOf(analysis, 'Taint node-a')).toBe('unsafe');
    expect(outcomeOf(analysis, 'Stop the instance node-a, and taint')).toBe('heals');
  });
});

test('the six-minute timer does not force a Ready node', () => {
  expect(waiting(today(deletePod('2s')), 'data', 5000)).toContain('only from a node that is not Ready');
});

test('a full node names what fills it, and is cleared by moving either pod', () => {
  const analysis = bug('too-many-volumes');
  expect(waiting(analysis, 'web-0', 100_000)).toMatch(/slots of node-b are taken by logs. None comes free/);
  expect(outcomeOf(analysis, 'Delete web-1, to free a slot')).toBe('heals');
  expect(outcomeOf(analysis, 'Delete web-0')).toBe('heals');
});

test('a VolumeAttachment that outlives its disk still waits, on its finalizer', () => {
  const analysis = bug('deleted-before-detach-confirmed');
  expect(waiting(analysis, 'data', 100_000)).toMatch(/unpublish for node-a failed.*InvalidVolume.NotFound/);
  expect(why(analysis, 'ghost-attachment')).toContain('You delete the claim');
});

test.each([
  [
    'throttled-unpublish',
    'pod-stuck',
    /RequestLimitExceeded.*takes a final error for "detached".*VolumeInUse/,
  ],
  ['detach-error-same-node', 'pod-stuck', /lists it as attached to node-a again.*finishes detaching/],
  ['restart-before-unstage', 'detach-while-mounted', /finds mounts by their pods' directories/],
  ['stale-nvme-link', 'wrong-volume-mounted', /leads to the disk of logs, and nothing checks/],
])('the chain of %s has its turning point', (name, kind, told) => {
  expect(why(bug(name), kind)).toMatch(told);
});
