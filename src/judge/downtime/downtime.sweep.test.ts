import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readScenarioFile } from '../../scenario/file.ts';
import { analyseScenario } from '../analyse.ts';
import { Replay } from '../claims.test-support.ts';
import { judge } from '../judge.ts';
import { createPod, deletePod, onNode, scenarioWith, WEB_0 } from '../play.test-support.ts';
import { forEach, LIBRARY_SCENARIOS, randomScenarios } from '../random-runs.test-support.ts';
import { downtimeOf, largestPhase, phaseTotals } from './downtime.ts';
import { PHASE_NAMES, PHASES } from './phases.ts';

const CONTROLLER_DOWN = scenarioWith({
  actions: [
    deletePod('2s'),
    { at: '20s', do: 'stop-controller' },
    createPod('30s', 'node-b'),
    { at: '1m', do: 'start-controller' },
  ],
});
const SCENARIOS = [...LIBRARY_SCENARIOS, CONTROLLER_DOWN, ...randomScenarios(14, 300)];
const outagesOf = (fields) => downtimeOf(judge(scenarioWith(fields)));
const namesOf = (outage) => phaseTotals(outage).map(({ name }) => name);

test('the phases tile each outage exactly', () => {
  let count = 0;
  forEach(SCENARIOS, (scenario) => {
    for (const { fromMs, untilMs, phases } of downtimeOf(judge(scenario))) {
      count++;
      expect([...phases.map((phase) => phase.fromMs), untilMs]).toEqual([
        fromMs,
        ...phases.map((phase) => phase.untilMs),
      ]);
      expect(phases.filter((phase) => phase.untilMs !== null && phase.untilMs <= phase.fromMs)).toEqual([]);
      expect(phases.filter(({ name }, index) => name === phases[index - 1]?.name)).toEqual([]);
    }
  });
  expect(count).toBeGreaterThan(150);
});

const isUp = (state, node) =>
  state.get('host', node)?.state === 'kubeletRunning' &&
  (state.get('network', node)?.state ?? 'connected') === 'connected';
const isReady = (state, node) => state.get('node-object', node)?.object?.ready === true;
const isListed = (state, node, volume) =>
  state.get('node-object', node)?.object?.volumesAttached.some((each) => each.volume === volume);
const isAttached = (state, node, volume) =>
  state.attachment(volume)?.node === node && state.attachment(volume).state === 'attached';
const isMounted = (state, { uid, node }, volume) =>
  state.get('host', node)?.mounts.some((mount) => mount.volume === volume && mount.pods.includes(uid));
const waiting = (state, pods) =>
  pods.filter(({ phase, node, uid }) => phase === 'active' && node && !state.runs(uid));
const someVolume = (state, pods, holds) =>
  waiting(state, pods).some((pod) =>
    pod.volumes.some((volume) => !isMounted(state, pod, volume) && holds(pod.node, volume)),
  );

/** What each phase's words say, asked of the machines' own views. `pods` are those that share the stopped pod's volumes. */
const MUST_HOLD = {
  stopping: (state, pods) =>
    pods.some(
      ({ phase, node }) => (phase !== 'active' || state.get('shutdown', node)?.step) && isUp(state, node),
    ),
  'node not yet known dead': (state, pods) =>
    pods.some(({ node }) => !isUp(state, node) && isReady(state, node)),
  'eviction wait': (state, pods) =>
    pods.some(({ node, phase }) => phase === 'active' && !isUp(state, node) && !isReady(state, node)),
  'old pod not removed': (state, pods) =>
    pods.some(({ node, phase }) => phase !== 'active' && !isUp(state, node)),
  'no successor': (state, pods, name) =>
    pods.every(({ pod, phase }) => pod !== name || phase === 'gone' || phase === 'failed'),
  'no node': (_, pods) => pods.some(({ node, phase }) => phase === 'active' && node === null),
  'volume in use': (state, pods) =>
    someVolume(state, pods, (node, volume) =>
      state
        .all('pod')
        .some((each) => each.phase === 'active' && each.node !== node && each.volumes.includes(volume)),
    ),
  'controller down': (state) => !state.get('controller').running,
  'waiting for the unmount report': (state, pods) =>
    someVolume(state, pods, (node, volume) =>
      state
        .all('asow')
        .some((each) => each.volume === volume && each.node !== node && each.entry?.mountedByNode),
    ),
  detach: (state, pods) =>
    someVolume(
      state,
      pods,
      (node, volume) =>
        state.attachment(volume) !== null ||
        state.get('controller-slot', volume)?.operation === 'detach' ||
        state.all('asow').some((each) => each.volume === volume && each.node !== node && each.entry),
    ),
  attach: (state, pods) =>
    someVolume(
      state,
      pods,
      (node, volume) => !isAttached(state, node, volume) || !isListed(state, node, volume),
    ),
  mount: (state, pods) =>
    someVolume(
      state,
      pods,
      (node, volume) => isAttached(state, node, volume) && isListed(state, node, volume),
    ),
  starting: (state, pods) =>
    waiting(state, pods).some((pod) => pod.volumes.every((volume) => isMounted(state, pod, volume))),
};

test('what a phase says is true as it begins and as it ends', () => {
  const seen = new Set();
  forEach(SCENARIOS, (scenario) => {
    const run = judge(scenario);
    const replay = new Replay(scenario, run.trace);
    for (const { pod, fromMs: stopMs, phases } of downtimeOf(run)) {
      const indexAt = (ms) => run.trace.events.findLastIndex(({ atMs }) => atMs <= ms);
      const stopped = replay
        .at(indexAt(stopMs))
        .all('pod')
        .findLast((each) => each.pod === pod);
      for (const { name, fromMs, untilMs } of phases.slice(0, 30)) {
        seen.add(name);
        for (const ms of [fromMs, (untilMs ?? Infinity) - 1]) {
          const state = replay.at(indexAt(ms));
          const near = state
            .all('pod')
            .filter(
              (each) =>
                each.pod.startsWith(pod) || each.volumes.some((volume) => stopped.volumes.includes(volume)),
            );
          const volumes = near.flatMap((each) => each.volumes);
          const pods = state
            .all('pod')
            .filter((each) => near.includes(each) || each.volumes.some((volume) => volumes.includes(volume)));
          expect(MUST_HOLD[name](state, pods, pod), `${pod}: ${name} at ${ms}`).toBe(true);
        }
      }
    }
  });
  expect(seen).toEqual(new Set(PHASE_NAMES));
});

test('the headline gives the whole outage, where the wait for the volume is only a part of it', () => {
  const file = readFileSync(join(import.meta.dirname, '../cases/downtime-understated.yaml'));
  const { run, summary, verdictTitle } = analyseScenario(readScenarioFile(file));
  expect(verdictTitle).toBe('Delayed 8 min');
  expect(summary).toMatch(/^db-2 is down for 8 min 2 s, 6 min of it waiting for the unmount report\./);
  const outage = downtimeOf(run).at(-1);
  expect(outage).toMatchObject({ pod: 'db-2', fromMs: 125_000 });
  expect(largestPhase(outage).name).toBe('waiting for the unmount report');
  expect(namesOf(outage).slice(0, 2)).toEqual(['node not yet known dead', 'eviction wait']);
});

test('a pod that is made by hand with the same volume is the successor of one without an owner', () => {
  const outages = outagesOf({
    actions: [
      deletePod('2s'),
      createPod('30s', 'node-b'),
      deletePod('3m', 'web-1'),
      createPod('4m', 'node-a', 'web-2'),
    ],
  });
  expect(outages).toMatchObject([
    { pod: 'web-0', successor: 'web-1', line: 'web-0', fromMs: 2000 },
    { pod: 'web-1', successor: 'web-2', line: 'web-0', fromMs: 180_000 },
  ]);
  expect(namesOf(outages[0])).toEqual(['stopping', 'no successor', 'attach', 'mount', 'starting']);
});

test('a pod that is deleted for good, or whose successor serves already, has no outage', () => {
  expect(outagesOf({ actions: [deletePod('2s')] })).toEqual([]);
  expect(
    outagesOf({ actions: [createPod('1s', 'node-a'), deletePod('1m'), createPod('2m', 'node-a', 'web-2')] }),
  ).toEqual([]);
});

test('a pod that is lost with its machine, and that nobody replaces, is down for good', () => {
  const [outage] = outagesOf({ actions: [onNode('5s', 'terminate-instance')] });
  expect(outage).toMatchObject({ pod: 'web-0', successor: null, untilMs: null });
  expect(outage.phases.at(-1)).toMatchObject({ name: 'no successor', untilMs: null });
});

test('a reboot is an outage of the pod itself', () => {
  const outages = outagesOf({
    pods: [{ ...WEB_0, owner: 'statefulset' }],
    actions: [onNode('5s', 'reboot-instance')],
  });
  expect(outages).toMatchObject([{ pod: 'web-0', successor: 'web-0', fromMs: 5000 }]);
});

test('the manual gives every phase in the words of the page', () => {
  const manual = readFileSync('docs/reference/findings.md', 'utf8').replace(/ +/g, ' ');
  for (const [name, { meaning }] of Object.entries(PHASES))
    expect(manual).toContain(`| \`${name}\` | ${meaning.slice(0, -1)} |`);
});
