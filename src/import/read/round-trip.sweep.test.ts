import { group } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { Identities } from '../../cluster/identities.ts';
import { printed as typed } from '../../cluster/terminal/terminal.test-support.ts';
import { DISRUPTIONS, scenarioOn } from '../../cluster/logs/disruptions/disruptions.test-support.ts';
import { logsOf } from '../../cluster/logs/run-logs.ts';
import { textOf } from '../../cluster/logs/types.ts';
import { judge } from '../../judge/judge.ts';
import { LIBRARY } from '../../library/index.ts';
import { notesOf } from '../../model/trace.ts';
import { profileOf } from '../../versions/profiles.ts';
import { minorOf } from '../../versions/releases.ts';
import { read } from './read.test-support.ts';

/** Enough to get past the start of any retry loop. */
const MOST_EVENTS = 1200;

/** Lines that repeat a neighbour and name no volume, or whose whole error is a gap in the simulator's sources. */
const SAYS_NOTHING =
  /^"?Node(?:Un)?[sS]tageVolume|^"Error from AWS API|^"?GRPC error.{0,40}(?:…"?|Aborted.*)$|Error: "?…"?$/;

/** Lines and Events of drains, workloads and shutdowns that tell nothing of why a volume waits. */
const NOT_TAUGHT = new RegExp(
  [
    /^(?:node|pod)\/\S+ (?:uncordoned|drained)$|^node\/\S+ evicted$|^evicting pod |deleting Pods (?:that|not)/,
    /^\{"level":"INFO"(?!.*"deleted node")/,
    /\b(?:Successful(?:Create|Delete)|ScalingReplicaSet|RecreatingFailedPod|NodeSchedulable)\b/,
    /Killing container|Shutdown manager (?:finished|completed|pod killing)|preStopHook|Removed taint|update lease|CreateVolume: called|^\s*status code: \d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const textsOf = (sources) =>
  sources.flatMap(({ unread }) => unread.map(({ text }) => text.replace(/^[IWE]\d{4} .*?\] /, '')));

/** What the model did, in the reader's terms. */
function expectedOf(note) {
  const verb = note.rpc === 'publish' ? 'attach' : 'detach';
  switch (note.kind) {
    case 'attach-started':
    case 'attach-succeeded':
    case 'detach-succeeded':
    case 'safe-to-detach':
      return `controller ${note.kind}`;
    case 'detach-started':
      return `controller ${note.forced ? 'force-detach' : note.kind}`;
    case 'attach-failed':
      return note.event === 'panicked' ? 'controller panic' : 'controller attach-failed';
    case 'rpc-started':
      return `attacher ${verb}-started`;
    case 'rpc-finished':
      return `attacher ${verb}-${note.error === null || note.takenAsDetached ? 'succeeded' : 'failed'}`;
    case 'kubelet-finished':
      if (note.operation === 'verify')
        return `kubelet verify-attached-${note.error ? 'failed' : 'succeeded'}`;
      return note.operation === 'mount' ? `kubelet mount-${note.error ? 'failed' : 'succeeded'}` : null;
    default:
      return null;
  }
}

const SCENARIOS = [
  ...LIBRARY.map(({ name, scenario }) => [name, scenario]),
  ...Object.entries(DISRUPTIONS).map(([name, fields]) => [name, scenarioOn('csi-2026', fields)]),
];

describe.each(SCENARIOS)('the logs of %s', (_, scenario) => {
  test('are read back as what the model did, in order', async () => {
    const run = judge(scenario);
    const ids = new Identities(scenario);
    const lines = logsOf(run).lines.filter(({ eventIndex }) => eventIndex < MOST_EVENTS);
    const logs = [...group(lines, ({ source }) => source)];
    const { events, sources, version } = await read(
      logs.map(([source, own]) => `==> ${source} <==\n${own.map(textOf).join('\n')}`).join('\n'),
    );

    expect(textsOf(sources).filter((text) => !SAYS_NOTHING.test(text) && !NOT_TAUGHT.test(text))).toEqual([]);

    const done = run.trace.events
      .slice(0, MOST_EVENTS)
      .flatMap(notesOf)
      .flatMap((note) =>
        expectedOf(note) ? `${expectedOf(note)} ${ids.disk(note.volume)} ${note.node}` : [],
      );
    const seen = events.map(({ component, kind, volume, node }) => `${component} ${kind} ${volume} ${node}`);
    let from = 0;
    for (const step of done) {
      from = seen.indexOf(step, from) + 1;
      expect(from, step).toBeGreaterThan(0);
    }

    const minor = minorOf(profileOf(scenario).versions.kubernetes);
    const stack = run.config.csi ? 'csi' : 'in-tree';
    expect(version.stack ?? (done.length > 0 ? 'in-tree' : stack)).toBe(stack);
    expect([version.minMinor ?? minor, minor, version.maxMinor ?? minor]).toSatisfy(
      ([min, own, max]) => min <= own && own <= max,
    );

    const end = { index: run.trace.events.length - 1, atMs: run.trace.events.at(-1).atMs };
    const tables = [
      'get events',
      'get volumeattachment',
      'describe pods',
      'describe pvc',
      'describe pv',
      'get nodes -o yaml',
    ];
    const printed = await read(...tables.map((command) => typed(run, end, `kubectl ${command}`)));
    expect(textsOf(printed.sources).filter((text) => !NOT_TAUGHT.test(text))).toEqual([]);
  });
});

test.each(['k8s-1.22', 'csi-2021', 'csi-2026'])(
  'on %s, what the importer was not taught is not taken for something else',
  async (profile) => {
    const untaught = Object.values(DISRUPTIONS).flatMap((fields) => {
      const run = judge(scenarioOn(profile, fields));
      const texts = [
        ...logsOf(run).lines.map(textOf),
        ...typed(run, run.trace.events.at(-1), 'kubectl get events').split('\n'),
      ];
      return texts.filter((text) => NOT_TAUGHT.test(text.replace(/^[IWE]\d{4} .*?\] /, '')));
    });
    expect(untaught.length).toBeGreaterThan(50);
    expect((await read(untaught.join('\n'))).events).toEqual([]);
  },
);
