import { describe, expect, test } from 'vitest';
import { and, createMachine, getMicrosteps, not } from 'xstate';
import { judge } from '../../judge/judge.ts';
import { play } from '../../judge/play.test-support.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { noteOf } from '../../model/trace.ts';
import { actorsIn, actorsOf, actorAt } from './actor-history.ts';
import { chartOf, statesIn } from './chart.ts';
import { decisionIn } from './decisions.ts';
import { activeStates, transitionsTaken } from './replay.ts';
import { subjectOf } from './titles.ts';

const runOf = (name) => judge(libraryEntry(name).scenario);
const eventOf = ({ trace }, id) => trace.events.find((event) => event.id === id);
const memberOf = ({ trace }, ...address) => actorsOf(trace).get(JSON.stringify(address));
const transitionsOf = (machine) => statesIn(chartOf(machine)).flatMap(({ transitions }) => transitions);

test('a definition is put into words', () => {
  const machine = createMachine({
    id: 'door',
    initial: 'shutTight',
    states: {
      shutTight: {
        entry: 'lockPv',
        after: { autoOpen: 'open' },
        on: {
          KNOCK_TWICE: [
            {
              guard: and(['isFriend', not('asleep')]),
              target: 'open',
              actions: { type: 'say', params: 'comeIn' },
            },
            {},
          ],
        },
      },
      open: { always: { guard: 'windBlows', target: 'shutTight' } },
    },
  });
  expect(chartOf(machine).children).toMatchObject([
    { name: 'shut tight', initial: true, entry: ['lock PV'], exit: [] },
    { name: 'open', initial: false },
  ]);
  expect(
    transitionsOf(machine).map(({ trigger, condition, actions }) => [trigger, condition, actions]),
  ).toEqual([
    ['on knock twice', '1. if friend and not asleep', ['say: come in']],
    ['on knock twice', '2. otherwise', []],
    ['after auto open', '', []],
    ['', 'if wind blows', []],
  ]);
});

test('two lives of one pod name are told apart', () => {
  const run = play({
    pods: [{ name: 'db-0', node: 'node-a', volumes: ['data'], owner: 'statefulset' }],
    actions: [{ at: '1s', do: 'delete-pod', pod: 'db-0' }],
  });
  const lives = [...actorsOf(run.trace).values()].filter(({ address }) => address.kind === 'pod-lifecycle');
  expect(lives.map(({ address }) => subjectOf(address))).toEqual(['db-0', 'db-0 (life 2)']);
});

test.each([
  'stale-device-path',
  'delete-before-detach',
  'slow-detach-opens-guard',
  'deleted-before-detach-confirmed',
])('in %s, the transitions shown lead through the states that XState passes', (name) => {
  const edges = new Set(
    runOf(name).trace.events.flatMap(({ steps }) => steps.flatMap(({ edge }) => edge ?? [])),
  );
  for (const edge of edges) {
    const { snapshot } = edge.from;
    const microsteps = getMicrosteps(snapshot.machine, snapshot, edge.message);
    const passed = [snapshot, ...microsteps.map(([each]) => each)].flatMap(activeStates);
    const all = transitionsOf(snapshot.machine);
    const taken = transitionsTaken(edge).map((id) => all.find((each) => each.id === id));
    expect(taken.length).toBeGreaterThanOrEqual(microsteps.length);
    expect(passed).toEqual(
      expect.arrayContaining(taken.flatMap(({ source, targets }) => [source, ...targets])),
    );
  }
});

describe('an actor at an event', () => {
  const throttled = runOf('throttled-detach');
  const detach = memberOf(throttled, 'detach-disk', 'data');

  test('shows which of several guards with one target decided, and the transient step after it', () => {
    const { snapshot, taken } = actorAt(detach, detach.moves.at(-1).eventIndex);
    const all = transitionsOf(snapshot.machine);
    expect(taken.map((id) => all.find((each) => each.id === id))).toMatchObject([
      {
        source: 'detachDisk.askingVolume',
        condition: '2. if lookup error dropped',
        targets: ['detachDisk.done'],
      },
      { source: 'detachDisk.done', trigger: '', targets: ['detachDisk.idle'] },
    ]);
  });

  test('keeps its state, and takes nothing, through the events of others', () => {
    const { eventIndex } = detach.moves[0];
    const state = actorAt(detach, eventIndex + 1);
    expect(state).toMatchObject({
      taken: [],
      lastEventIndex: eventIndex,
      snapshot: { value: 'verifying' },
    });
    expect(actorAt(detach, eventIndex - 1)).toMatchObject({ snapshot: null, lastEventIndex: null });
  });

  test('is in every region of a parallel state', () => {
    const { snapshot } = actorAt(memberOf(throttled, 'asow-entry', 'data', 'node-a'), -1);
    expect(activeStates(snapshot)).toEqual(
      expect.arrayContaining(['asow.present.certainty.attached', 'asow.present.unmountWait.notStarted']),
    );
  });

  test('goes with its process', () => {
    const run = play({ actions: [{ at: '1s', do: 'stop-controller' }] });
    const { index } = eventOf(run, 'user/stop-controller#1');
    expect(actorAt(memberOf(run, 'reconciler', 'data'), index)).toMatchObject({
      snapshot: null,
      lastEventIndex: index,
    });
  });
});

test.each([
  ['ec2/AttachVolume/data/attach#1', 'volume'],
  ['ec2/DescribeVolumes/data/precheck#1', 'ec2-api'],
  ['controller/DescribeInstances-reply/data/holder#1', 'attach-disk'],
  ['controller/DescribeVolumes-reply/data/detach-poll#1', 'attachment-poll'],
  ['kubelet/node-read/data/node-a#1', 'mount-operation'],
  ['user/delete-pod/web-0#1', 'pod'],
])('the most telling actor of %s is %s', (id, kind) => {
  const [key] = actorsIn(eventOf(runOf('stale-device-path'), id));
  expect(JSON.parse(key)[0]).toBe(kind);
});

test('every operation that a reconciler starts was shown as what its pass would do', () => {
  const kubelet = {
    verify: 'VerifyControllerAttachedVolume',
    mount: 'MountVolume',
    unmount: 'UnmountVolume',
    'unmount-device': 'UnmountDevice',
  };
  const announcements = {
    'attach-started': ({ node }) => `${node}: start AttachVolume`,
    'detach-started': ({ node }) => `${node}: start DetachVolume`,
    'kubelet-started': ({ operation }) => `start ${kubelet[operation]}`,
  };
  const steps = LIBRARY.flatMap(({ name }) => runOf(name).trace.events.flatMap((event) => event.steps));
  const starts = [...new Set(steps.flatMap(({ edge }) => edge ?? []))].flatMap(({ from, notes }) =>
    notes.filter(({ kind }) => kind in announcements).map((note) => ({ note, shown: decisionIn(from.view) })),
  );
  expect(new Set(starts.map(({ note }) => note.kind)).size).toBe(3);
  for (const { note, shown } of starts) expect(shown).toContain(announcements[note.kind](note));
});

test('a retry shows the decision to attach, which the same event makes and uses up', () => {
  const run = runOf('kubelet-stopped');
  const [, retry] = run.trace.events.filter((event) => noteOf(event, 'attach-started'));
  expect(actorAt(memberOf(run, 'reconciler', 'data'), retry.index).decisions).toEqual([
    expect.stringContaining('node-b: nothing (an operation is pending)'),
    expect.stringContaining('node-b: nothing (a failed operation is backing off)'),
    expect.stringContaining('node-b: start AttachVolume'),
  ]);
});
