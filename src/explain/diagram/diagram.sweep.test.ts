import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { Replay } from '../../judge/claims.test-support.ts';
import { tellingEvents } from '../../judge/lanes/telling.ts';
import { onNode, scenarioWith } from '../../judge/play.test-support.ts';
import { forEach, LIBRARY_SCENARIOS, randomScenarios } from '../../judge/random-runs.test-support.ts';
import { libraryEntry } from '../../library/index.ts';
import { hadEffect } from '../../model/trace.ts';
import { withShift } from '../../scenario/edits.ts';
import { readScenarioFile } from '../../scenario/file.ts';
import { castOf } from './cast.ts';
import { diagramAt } from './diagram.ts';
import { offersFor, timeToAct } from './offers.ts';
import { wayBetween } from './travel.ts';
import { captionAt, diagramInWords, notesAt } from './words.ts';

const REAL = ['attached', 'attaching', 'detaching', 'busy', 'unknown'];

/** Each telling moment, just after the last event of its instant, which is what a lane shows. */
function momentsOf(analysis, most = Infinity) {
  const times = new Set([0, ...analysis.events.filter(tellingEvents(analysis)).map(({ atMs }) => atMs)]);
  return [...times].slice(0, most).map((atMs) => at(analysis, atMs));
}

function at(analysis, atMs) {
  return { analysis, atMs, index: analysis.events.findLastIndex((event) => event.atMs <= atMs) };
}

function draw(moment, focus = moment.analysis.scenario.volumes[0]?.name ?? null, showsPlumbing = false) {
  return diagramAt(castOf(moment.analysis), moment, { focus, showsPlumbing });
}

const ofEntry = (name) => analyseScenario(libraryEntry(name).scenario);

function agreeWithLanes(analysis, most) {
  const cast = castOf(analysis);
  const drawnNodes = cast.zones.flatMap(({ nodes }) => nodes.map(({ name }) => name));
  for (const moment of momentsOf(analysis, most)) {
    for (const focus of cast.zones.flatMap(({ volumes }) => volumes)) {
      const diagram = diagramAt(cast, moment, { focus, showsPlumbing: false });
      const { lanes } = analysis.volumes.find(({ volume }) => volume === focus);
      const spanOf = (view, node) =>
        lanes
          .find((lane) => lane.view === view && (!node || lane.subtitle === node))
          ?.spans.find(({ fromMs, untilMs }) => fromMs <= moment.atMs && moment.atMs < (untilMs ?? Infinity));
      const where = `${focus} at ${moment.atMs}`;
      const rows = diagram.parties.flatMap((party) => party.rows);
      for (const [view, label] of [
        ['asow', 'believes'],
        ['node-status', 'listed as attached'],
        ['volume-attachment', 'VolumeAttachment'],
        ['pv', 'PersistentVolume'],
      ]) {
        const [span, chip] = [spanOf(view), rows.find((row) => row.label === label)?.chip];
        if (span)
          expect([chip.wordings[0], chip.isWrong], `${view}, ${where}`).toEqual([
            span.label,
            span.finding !== null,
          ]);
        else if (chip && view !== 'pv')
          expect([chip.tone, chip.isWrong], `${view}, ${where}`).toEqual(['empty', false]);
      }

      const cables = diagram.cables.filter(({ volume }) => volume === focus);
      const real = cables.filter(({ kind }) => REAL.includes(kind));
      const [aws, { state }] = [spanOf('aws').label, diagram.disks.find(({ volume }) => volume === focus)];
      expect(aws.split(' ')[0], where).toBe(state);
      expect(real.length, where).toBe(Number(aws !== state));
      for (const { node, device } of real) {
        expect(aws, where).toContain(` ${node}`);
        if (state === 'attached') expect(`/dev/${aws.split(' · ').at(-1)}`, where).toBe(device);
      }
      const isMarked = (kind) => spanOf('asow')?.finding === kind || spanOf('node-status')?.finding === kind;
      const has = (kind) => cables.some((cable) => cable.kind === kind);
      if (isMarked('ghost-attachment') && spanOf('asow')?.tone === 'firm')
        expect(has('ghost'), where).toBe(true);
      if (spanOf('asow')?.finding === 'forgotten-attachment') expect(has('unknown'), where).toBe(true);
      if (has('ghost'))
        expect(Boolean(spanOf('asow')?.finding ?? spanOf('node-status')?.finding), where).toBe(true);
      if (has('unknown')) expect(spanOf('asow').finding, where).not.toBeNull();

      for (const { name, isOff, kubelet, watches } of diagram.machines) {
        const span = spanOf('kubelet', name);
        const watched = watches
          .filter(({ volume }) => volume === focus)
          .map(({ device }) => `waiting for ${device}`);
        expect(watched, where).toEqual(span?.label.startsWith('waiting for /') ? [span.label] : []);
        if (!span || isOff) continue;
        expect(kubelet.isWrong, where).toBe(span.finding !== null);
        if (!kubelet.wordings.includes('stopped'))
          expect(kubelet.wordings[0].replace(`${focus}: `, ''), where).toBe(span.label);
      }
      for (const { node, device } of cables.filter((each) => each.device && drawnNodes.includes(each.node)))
        if (REAL.includes(cables.find((each) => each.node === node).kind))
          expect(
            cast.zones.flatMap(({ nodes }) => nodes).find(({ name }) => name === node).ports,
            where,
          ).toContain(device);
    }
  }
}

describe('at every telling moment, the picture agrees with the lanes', () => {
  test('of the library, its twins and its fixes', () => {
    forEach(LIBRARY_SCENARIOS, (scenario) => agreeWithLanes(analyseScenario(scenario)));
  });
  test('of random scenarios', () => {
    forEach(randomScenarios(41, 60), (scenario) => agreeWithLanes(analyseScenario(scenario), 40));
  });
});

test('pods, machines and cables are as the machines’ own views have them', () => {
  forEach([...LIBRARY_SCENARIOS, ...randomScenarios(42, 40)], (scenario) => {
    const analysis = analyseScenario(scenario);
    const replay = new Replay(scenario, analysis.run.trace);
    const cast = castOf(analysis);
    for (const moment of momentsOf(analysis, 40)) {
      const state = replay.at(moment.index);
      const { machines, cables, parties } = diagramAt(cast, moment, { focus: null, showsPlumbing: false });
      expect(parties[0].isDown).toBe(!state.get('controller').running);
      for (const { name, isOff, pods } of machines) {
        expect(isOff).toBe((state.get('host', name)?.state ?? 'off') === 'off');
        const here = state
          .all('pod')
          .filter(({ node, phase, uid }) => node === name && (phase !== 'gone' || state.runs(uid)));
        expect(new Set(pods.map(({ uid }) => uid))).toEqual(new Set(here.map(({ uid }) => uid)));
        for (const { uid, status } of pods) if (status === 'Running') expect(state.runs(uid)).toBe(true);
        const { seats } = cast.zones.flatMap(({ nodes }) => nodes).find((node) => node.name === name);
        expect(new Set(pods.map(({ uid }) => seats.get(uid))).size, 'a seat each').toBe(pods.length);
      }
      for (const { volume, node, kind } of cables) {
        const entry = state.get('asow', volume, node)?.entry;
        expect(REAL.includes(kind)).toBe(state.attachment(volume)?.node === node);
        if (kind === 'unknown') expect(entry ?? null).toBeNull();
        if (kind === 'uncertain') expect(entry.confirmed).toBe(false);
        if (kind === 'wanted')
          expect(state.get('desired', volume).pods.map((pod) => pod.node)).toContain(node);
      }
    }
  });
});

test('on stale-device-path the kubelet watches one port while the disk is plugged into another', () => {
  const analysis = ofEntry('stale-device-path');
  const diagram = draw(at(analysis, 60_000));
  expect(diagram.machines[0].watches).toEqual([{ volume: 'data', device: '/dev/xvdbl', isWrong: true }]);
  expect(diagram.cables).toEqual([
    { volume: 'data', node: 'node-a', device: '/dev/xvdbv', kind: 'attached' },
  ]);
  expect(draw(at(analysis, 20_000)).cables).toMatchObject([{ device: '/dev/xvdbl', kind: 'ghost' }]);
  expect(diagramInWords(diagram, castOf(analysis)).join('\n')).toMatchInlineSnapshot(`
    "Controller. about volume: data; wants it: on node-a; believes: attached to node-a · xvdbv; timer: next sync in 48 s.
    API server. about volume: data; listed as attached: node-a · xvdbv; reported in use: on node-a.
    EC2 API. now: last call: DescribeVolumes.
    Zone us-east-1a:
    Node node-a. state: Ready; pods: web-1 (ContainerCreating); kubelet: waiting for /dev/xvdbl (wrong); it looks for: data at port xvdbl; timer: wait times out in 9 min 27 s.
    Disk data. state in AWS: attached; cable: attached to node-a at port xvdbv."
  `);
  expect(captionAt(at(analysis, 60_000))).toBe(
    'On node-a, the kubelet waits for /dev/xvdbl, but the volume is at /dev/xvdbv.',
  );
});

test('the unmount wait counts down, also where a report then cancels it', () => {
  for (const name of ['autoscaler-removes-node', 'multi-attach-wait']) {
    const analysis = ofEntry(name);
    const { what, fromMs, dueMs } = draw(at(analysis, 7000)).parties[0].timer;
    expect([what, dueMs - fromMs]).toEqual(['unmount wait ends', 360_000]);
    expect(draw(at(analysis, 400_000)).parties[0].timer?.what).not.toBe(what);
  }
});

test('the unmount wait is shown only while the controller has no report of the unmount', () => {
  for (const scenario of LIBRARY_SCENARIOS) {
    const analysis = analyseScenario(scenario);
    const replay = new Replay(scenario, analysis.run.trace);
    for (const { index, atMs } of analysis.events.filter(tellingEvents(analysis))) {
      if (draw({ analysis, index, atMs }).parties[0].timer?.what !== 'unmount wait ends') continue;
      expect(
        replay
          .at(index)
          .all('asow')
          .some(({ entry }) => entry?.mountedByNode),
      ).toBe(true);
    }
  }
  const detaching = draw(at(ofEntry('stale-device-path'), 12_000));
  expect(detaching.parties[0].timer?.what).not.toBe('unmount wait ends');
});

test.each([
  [
    'stale-device-path',
    'DescribeVolumes: stale answer',
    /is detaching from node-a at \S+, but in truth it is available\.$/,
  ],
  ['stale-nvme-link', 'mounts the wrong disk', /mount data for web-1, and gives it the disk of logs\.$/],
  ['autoscaler-removes-node', 'six minutes are up', /has waited as long as it will/],
  ['slow-detach-opens-guard', 'six minutes are up', /already takes data to be unmounted/],
])('on %s, the caption of “%s” tells the point', (name, label, point) => {
  const analysis = ofEntry(name);
  const event = analysis.events.find((each) => each.label.startsWith(label));
  expect(captionAt({ analysis, index: event.index, atMs: event.atMs }, event)).toMatch(point);
});

test('stepping through a run shows each of its notes', () => {
  const { scenario } = libraryEntry('pod-moves');
  const plumbing = analyseScenario(scenario).events.find(({ weight }) => weight === 'minor');
  const notes = [
    { atMs: 1, text: 'first' },
    { event: plumbing.id, text: 'minor' },
    { atMs: 7777, text: 'between' },
    { atMs: 3_000_000, text: 'last' },
  ];
  const analysis = analyseScenario({ ...scenario, notes });
  const shown = analysis.events
    .filter(tellingEvents(analysis))
    .flatMap((event) => notesAt({ analysis, index: event.index, atMs: event.atMs }, event));
  expect(shown.map(({ text }) => text).sort()).toEqual(notes.map(({ text }) => text).sort());
});

test('a message to another controller names it', () => {
  const analysis = ofEntry('delete-before-detach');
  const { index, atMs } = analysis.events.find(({ label }) => label.startsWith('delete fails'));
  expect(draw({ analysis, index, atMs }).messages[0].text).toMatch(/^PV controller: delete fails/);
});

test('a delayed message is on its way, from its sender, until it arrives', () => {
  const id = 'ec2/DetachVolume/data/detach#1';
  const analysis = analyseScenario(withShift(libraryEntry('pod-moves').scenario, id, 10_000));
  const { atMs } = analysis.event(id);
  const messageAt = (ms) => draw(at(analysis, ms)).messages.find(({ event }) => event.id === id);
  expect(messageAt(atMs - 11_000)).toBeUndefined();
  expect(messageAt(atMs - 5000)).toMatchObject({
    from: { kind: 'controller' },
    to: { kind: 'cloud' },
    progress: expect.closeTo(0.5, 1),
  });
  expect(messageAt(atMs).progress).toBe(1);
  expect(messageAt(atMs + 1)).toBeUndefined();
});

test('the way of a step goes forward through the run, and shows its message in flight', () => {
  const analysis = ofEntry('stale-device-path');
  const steps = analysis.events.filter(tellingEvents(analysis));
  let flights = 0;
  steps.slice(1).forEach((to, before) => {
    const way = wayBetween(analysis, steps[before], to);
    const places = way ? [0, 0.2, 0.4, 0.6, 0.8, 1].map(way) : [];
    places.slice(1).forEach(({ index, atMs }, last) => {
      expect(index >= places[last].index && atMs >= places[last].atMs).toBe(true);
      expect(analysis.events[index].atMs).toBeLessThanOrEqual(atMs);
    });
    if (
      way &&
      draw({ analysis, ...way(0.8) }).messages.some(({ event, progress }) => event === to && progress < 1)
    )
      flights++;
  });
  expect(flights).toBeGreaterThan(5);
});

describe('a large cluster', () => {
  const sizeOf = ({ zones }) => [
    zones.length,
    ...['nodes', 'volumes'].map((key) => zones.flatMap((zone) => zone[key]).length),
  ];

  test('is drawn whole at 3 zones, 6 nodes and 12 volumes', () => {
    const file = readFileSync(new URL('../../judge/cases/three-zones.yaml', import.meta.url));
    const cast = castOf(analyseScenario(readScenarioFile(file)));
    expect([sizeOf(cast), cast.folded]).toEqual([[3, 6, 12], { nodes: [], volumes: [], troubled: 0 }]);
  });

  test('beyond that folds the untroubled, unless they are asked for', () => {
    const analysis = ofEntry('sync-eats-quota');
    const cast = castOf(analysis);
    expect(cast.zones[0].nodes.map(({ name }) => name)).toEqual(['node-a', 'node-b']);
    expect(cast.zones[0].volumes).toContain('data');
    expect([cast.folded.nodes.length, cast.folded.troubled]).toEqual([8, 0]);
    expect(castOf(analysis, ['vol-f']).folded.nodes).not.toContain('node-f');
  });
});

test('whatever is offered is an ordinary action that takes effect', () => {
  const stopped = scenarioWith({
    actions: [
      onNode('5s', 'stop-kubelet'),
      onNode('1m', 'stop-instance', 'node-b'),
      onNode('2m', 'taint-out-of-service'),
    ],
  });
  const verbs = new Set();
  for (const scenario of [
    stopped,
    libraryEntry('volume-in-use').bug.twin,
    libraryEntry('multi-attach-wait').scenario,
  ]) {
    const analysis = analyseScenario(scenario);
    for (const moment of momentsOf(analysis).filter((_, place) => place % 3 === 0)) {
      const { parties, machines, disks } = draw(moment);
      const things = [
        ...parties.map(({ kind }) => ({ kind, name: '' })),
        ...machines.flatMap(({ name, pods }) => [
          { kind: 'node', name },
          ...pods.map(({ uid }) => ({ kind: 'pod', name: uid })),
        ]),
        ...disks.map(({ volume }) => ({ kind: 'disk', name: volume })),
      ];
      for (const { command } of things.flatMap((thing) => offersFor(thing, moment))) {
        const action = { ...command, atMs: timeToAct(moment) };
        const { events } = analyseScenario({ ...scenario, actions: [...scenario.actions, action] }).run.trace;
        const done = events.find(
          ({ atMs, route }) => atMs === action.atMs && route.about.action?.do === action.do,
        );
        expect(hadEffect(done), JSON.stringify(action)).toBe(true);
        expect(done.index, 'it follows what was on screen').toBeGreaterThan(moment.index);
        verbs.add(command.do);
      }
    }
  }
  expect(verbs.size).toBeGreaterThanOrEqual(16);
});
