import { describe, expect, it } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { onNode, scenarioWith, WEB_0 } from '../../judge/play.test-support.ts';
import type { Finding } from '../../judge/types.ts';
import { withFix } from '../../library/fix.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { withShift } from '../../scenario/edits.ts';
import type { Scenario } from '../../scenario/types.ts';
import { compareRuns } from './compare.ts';
import { findingChanges } from './finding-changes.ts';

function entry(name: string) {
  const found = libraryEntry(name);
  if (!found) throw new Error(`The library has no ${name}`);
  return found;
}

const compare = (A: Scenario, B: Scenario) => compareRuns(analyseScenario(A), analyseScenario(B));

describe('the first difference', () => {
  const { scenario: move } = entry('pod-moves');
  const { scenario: stale, bug } = entry('stale-device-path');
  if (!bug) throw new Error('stale-device-path has no twin');

  it('is none between a run and itself', () => {
    expect(compare(stale, { ...stale })).toEqual({ first: null, changes: [] });
  });

  it('is the change of order that a drag makes', () => {
    expect(compare(stale, bug.twin).first).toMatchObject({
      kind: 'order',
      eventId: bug.drag.event,
      sentence: '“create web-1” comes before “DetachVolume” in A, and after it in B.',
    });
  });

  it('is the step that a fix decides otherwise', () => {
    expect(compare(stale, withFix(stale, bug)).first).toMatchObject({
      kind: 'outcome',
      sentence: 'A has “records it as attached” where B has “attach fails: uncertain”.',
    });
  });

  it('is an event that only one run has, which cannot be selected if that run is B', () => {
    const unreplaced = { ...move, actions: move.actions.slice(0, 1) };
    expect(compare(move, unreplaced).first).toMatchObject({
      kind: 'only',
      eventId: 'user/create-pod/web-1#1',
    });
    expect(compare(unreplaced, move).first).toMatchObject({
      eventId: null,
      sentence: 'Only B has “create web-1”.',
    });
  });

  it('is a mere shift only if the story stays the same', () => {
    expect(compare(withShift(move, 'user/create-pod/web-1#1', 60_000), move).first).toMatchObject({
      kind: 'timing',
      sentence: 'The same things happen, but “create web-1” comes 1 min earlier in B.',
    });
  });

  it('is plumbing if no telling event moves', () => {
    const last = analyseScenario(move).events.at(-1);
    const { first } = compare(withShift(move, last?.id ?? '', 5), move);
    expect(first).toMatchObject({ kind: 'plumbing', atMs: last?.atMs });
  });
});

it('sets every library bug apart from its twin, at the same time whichever is A', () => {
  for (const { name, scenario, bug } of LIBRARY) {
    if (!bug) continue;
    const [broken, twin] = [analyseScenario(scenario), analyseScenario(bug.twin)];
    const [forth, back] = [compareRuns(broken, twin), compareRuns(twin, broken)];
    expect(forth.first?.atMs, name).toBeLessThanOrEqual(broken.storyEndMs);
    expect(back.first?.atMs, name).toBe(forth.first?.atMs);
    const named = ({ changes }: typeof forth) =>
      new Set(changes.map(({ kind, finding }) => `${kind} ${finding.kind}`));
    expect(named(forth), name).toEqual(new Set(bug.expected.findings.map((kind) => `new ${kind}`)));
    expect(named(back), name).toEqual(new Set(bug.expected.findings.map((kind) => `gone ${kind}`)));
  }
});

describe('changed findings', () => {
  const ghost = (fromMs: number, untilMs: number | null, volume = 'data'): Finding => ({
    kind: 'ghost-attachment',
    volume,
    node: 'node-a',
    pod: null,
    fromMs,
    untilMs,
    eventId: null,
    label: '',
    sentence: '',
  });
  const changes = (inA: Finding[], inB: Finding[]) =>
    findingChanges(inA, inB).map(({ kind, detail }) => `${kind}: ${detail}`);

  it('leave out one that only starts at another time', () => {
    expect(changes([ghost(0, 5000)], [ghost(60_000, 65_000)])).toEqual([]);
  });

  it('give both lengths of one that lasts longer or shorter', () => {
    expect(changes([ghost(0, null)], [ghost(0, 5000)])).toEqual(['longer: 5 s in B, for ever in A']);
    expect(changes([ghost(0, 2000)], [ghost(0, 5000)])).toEqual(['shorter: 5 s in B, 2 s in A']);
  });

  it('tell volumes apart, and count a second occurrence as new', () => {
    expect(changes([ghost(0, 2000)], [ghost(0, 2000, 'logs')])).toEqual(['new: 2 s', 'gone: 2 s']);
    expect(changes([ghost(0, 2000), ghost(9000, null)], [ghost(0, 2000)])).toEqual(['new: for ever']);
  });
});

it('an outage is longer, and not gone, where a wait for the volume covers it', () => {
  const crash = {
    pods: [{ ...WEB_0, owner: 'statefulset' }],
    actions: [onNode('10s', 'terminate-instance')],
  };
  const { changes } = compare(
    scenarioWith({ ...crash, profile: 'csi-2026' }),
    scenarioWith({ ...crash, profile: 'k8s-1.22' }),
  );
  expect(changes.filter(({ finding }) => finding.kind === 'pod-down')).toMatchObject([
    { kind: 'longer', detail: '2 min 9 s in B, 7 min 57 s in A' },
  ]);
});
