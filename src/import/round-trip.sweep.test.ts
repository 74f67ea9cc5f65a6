import { expect, test } from 'vitest';
import { Identities } from '../cluster/identities.ts';
import { described, printed } from '../cluster/terminal/terminal.test-support.ts';
import { judge } from '../judge/judge.ts';
import { libraryEntry, LIBRARY } from '../library/index.ts';
import { notesOf } from '../model/trace.ts';
import { readScenario } from '../scenario/read.ts';
import { LIBRARY_PROFILES } from '../versions/presets.ts';
import { STEPS } from './bugs/steps.ts';
import { overallDiagnoses } from './diagnose/diagnose.ts';
import { inquire } from './inquire.test-support.ts';
import { writtenLogs } from './simulated/written-logs.ts';

/** Where in the day the simulator's logs begin. */
const START_MS = Date.parse('1970-01-01T10:00Z');
const DAY_MS = 86_400_000;

const BY_NOTE = {
  'attach-started': () => 'attach-started',
  'attach-succeeded': () => 'attach-succeeded',
  'attach-failed': () => 'attach-failed',
  'multi-attach': () => 'multi-attach-blocked',
  'detach-started': ({ forced }) => (forced ? 'force-detach' : 'detach-started'),
  'detach-succeeded': () => 'detach-succeeded',
  'detach-failed': () => 'detach-failed',
  'sync-dropped': () => 'sync-found-missing',
  'kubelet-finished': ({ operation, error }) => (error === null ? BY_OPERATION[operation] : undefined),
};
const BY_OPERATION = {
  verify: 'verify-attached-succeeded',
  mount: 'mount-succeeded',
  unmount: 'unmount-succeeded',
};
const COMPARED = new Set([
  ...Object.values(BY_NOTE).map((kind) => kind({})),
  'force-detach',
  ...Object.values(BY_OPERATION),
]);

/** What the machines did, taken from the trace and so independent of both the writer and the reader. */
function done({ scenario, trace }) {
  const ids = new Identities(scenario);
  return trace.events.flatMap((event) =>
    notesOf(event).flatMap((note) => {
      const kind = BY_NOTE[note.kind]?.(note);
      return kind ? `${(START_MS + event.atMs) % DAY_MS} ${kind} ${ids.disk(note.volume)}` : [];
    }),
  );
}

/** A few lines leave their volume out, as those of the real controller do. */
function read({ events, volumes }) {
  return events
    .filter(
      ({ kind, component, timing }) =>
        COMPARED.has(kind) && timing === 'exact' && ['controller', 'kubelet'].includes(component),
    )
    .map(
      ({ atMs, kind, volume }) =>
        `${Math.floor(atMs) % DAY_MS} ${kind} ${volume ?? (volumes.length === 1 && volumes[0].id)}`,
    );
}

const distinct = (lines) => [...new Set(lines)].sort((a, b) => a.localeCompare(b));

const runs = new Map();
const runOf = (scenario) => runs.get(scenario) ?? runs.set(scenario, judge(scenario)).get(scenario);

/** What a user could collect at the end of a run: each process's log, the Events and the Nodes. */
function allOutput(run) {
  const end = run.trace.events.at(-1);
  // A run that takes a fix out of its version is of no release. The importer would rightly hold the version against the bug.
  const isOwnBuild = Object.keys(run.scenario.switches ?? {}).length > 0;
  const outputs = [
    printed(run, end, 'kubectl get events'),
    ...run.scenario.nodes.map(({ name }) => described(run, end, 'node', name)),
  ].map((text) => (isOwnBuild ? text.replace(/kubeletVersion: .*/, '') : text));
  return [...writtenLogs(run), ...outputs.map((content, place) => ({ name: `kubectl ${place}`, content }))];
}

const BUGS = LIBRARY.filter(({ bug }) => bug);
/** What sets these apart is in no line that their runs write: they are reading at most. */
const UNTOLD = ['deleted-while-controller-down', 'autoscaler-removes-node', 'rolling-update-deadlock'];
/** Their lines show no cause, or one that other faults have as well and in which the entry does not end. */
const UNSEEN = ['deleted-while-controller-down', 'stale-nvme-link', 'reused-device-name', 'sync-eats-quota'];

test('the library and the importer know the same steps', () => {
  const used = BUGS.flatMap(({ bug: { inLogs } }) => [
    ...inLogs.steps,
    ...inLogs.confirmedBy,
    ...inLogs.unless,
  ]);
  expect(distinct(used)).toEqual(distinct(Object.keys(STEPS)));
});

test.each(BUGS)(
  'the logs of $name give its events, lead to it, and name no other bug',
  async ({ name, scenario, bug }) => {
    const run = runOf(scenario);
    const { observations, cases } = await inquire(...allOutput(run));
    expect.soft(distinct(read(observations))).toEqual(distinct(done(run)));
    const named = overallDiagnoses(cases).map((each) => each.name);
    const isTold = bug.inLogs.steps.length > 0 && !UNTOLD.includes(name);
    expect.soft(named).toEqual(isTold ? [name] : []);
    expect.soft(isTold || cases.some(({ reading }) => reading.includes(name))).toBe(!UNSEEN.includes(name));
  },
);

const FAILS_AT_FIRST = libraryEntry('cinder-attach-reported-failed');
const UNEVENTFUL = LIBRARY.filter((entry) => entry !== FAILS_AT_FIRST);

test('failed attaches that no Event of success follows, as on 1.5, are told as possibly over', async () => {
  const { cases } = await inquire(...allOutput(runOf(FAILS_AT_FIRST.bug.twin)));
  expect(cases).toMatchObject([{ causes: [{ mayBeOver: true, confidence: 'low' }], diagnoses: [] }]);
});

test.each(UNEVENTFUL)('the logs of a healthy $name give no cause and no bug', async ({ scenario, bug }) => {
  const { cases } = await inquire(...allOutput(runOf(bug?.twin ?? scenario)));
  expect(
    cases.flatMap(({ causes, diagnoses }) =>
      [...causes, ...diagnoses].map((each) => each.summary ?? each.name),
    ),
  ).toEqual([]);
});

test.each(LIBRARY_PROFILES)('on %s, a hurried restart or move gives no cause and no bug', async (profile) => {
  for (const node of ['node-a', 'node-b']) {
    const run = judge(
      readScenario({
        version: 1,
        profile,
        nodes: [{ name: 'node-a' }, { name: 'node-b' }],
        volumes: [{ name: 'data' }],
        pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
        actions: [
          { at: '2s', do: 'delete-pod', pod: 'web-0' },
          { at: '12s', do: 'create-pod', pod: 'web-1', node, volumes: ['data'] },
        ],
      }),
    );
    expect(run.verdict).toBe('healthy');
    expect((await inquire(...allOutput(run))).cases.filter(({ troubled }) => troubled)).toEqual([]);
  }
});
