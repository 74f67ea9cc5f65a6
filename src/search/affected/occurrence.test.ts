import { expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import type { Scenario } from '../../scenario/types.ts';
import { IN_TREE_PRESETS } from '../../versions/lines.ts';
import { PLAIN } from '../plain.test-support.ts';
import { bugNamed, expectBorneOut } from './claims.test-support.ts';
import { troubleOfEntry } from './library.ts';
import { occurrenceOn } from './occurrence.ts';
import { rangeNotes } from './range-words.ts';
import { rangesAlong } from './ranges.ts';
import { troubleOf } from './trouble.ts';

/** The check before a delete came in 1.9, so no earlier release has a call that could take this fault. */
const THROTTLED_CHECK: Scenario = {
  ...PLAIN['throttled-detach'],
  edits: [
    { event: 'ec2/DescribeVolumes/data/delete-precheck#1', fault: { kind: 'throttle' }, enabled: true },
  ],
};

test('an edit that cannot be restated is searched for, with its own kind of fault', () => {
  const trouble = troubleOf(THROTTLED_CHECK);
  const occurrence = occurrenceOn(trouble, { profile: 'k8s-1.8' });
  expect(occurrence).toMatchObject({ answer: 'occurs', method: 'searched', findings: ['pv-failed'] });
  expect(occurrence.scenario.edits).toMatchObject([
    { event: 'ec2/DeleteVolume/data/delete#1', fault: { kind: 'throttle' } },
  ]);
  expectBorneOut(trouble, occurrence);
  const stops = IN_TREE_PRESETS.filter(({ version }) => version === '1.8' || version === '1.9');
  expect(rangesAlong(trouble, stops).map(rangeNotes)).toEqual([
    'Tested as written on 1.9. Found by a search on 1.8.',
  ]);
});

test('a shift that misses its window on another release is aimed again', () => {
  const trouble = troubleOfEntry(bugNamed('restart-before-unstage').entry);
  const occurrence = occurrenceOn(trouble, { profile: 'k8s-1.24' });
  const eventsOf = ({ edits }: Scenario) => edits.map(({ event }) => event);
  expect(occurrence).toMatchObject({ answer: 'occurs', method: 'restated' });
  expect(eventsOf(occurrence.scenario)).toEqual(eventsOf(trouble.home.scenario));
  expect(judge(occurrence.scenario).trace.edits).toEqual(trouble.home.trace.edits);
  expectBorneOut(trouble, occurrence);
});

test('a release decides the switches that stand in for one, and an owner’s settings stay', () => {
  const { entry } = bugNamed('detach-error-same-node');
  const { scenario, needs } = occurrenceOn(troubleOfEntry(entry), { profile: 'eks-1.28' });
  expect(entry.scenario.switches).toHaveProperty('keep-report-in-detach-backoff');
  expect(scenario.switches).toEqual({ 'attachment-sync': false });
  expect(needs).toEqual(['the flag --disable-attach-detach-reconcile-sync']);
});
