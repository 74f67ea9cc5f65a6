import { expect, test } from 'vitest';
import { finished } from '../engine/work.ts';
import { libraryEntry } from '../library/index.ts';
import { withShift } from '../scenario/edits.ts';
import { judge } from './judge.ts';
import { narrating } from './lanes/run-events.ts';

function told(scenario, stepping) {
  const run = judge(scenario, stepping);
  const frames = [...run.history.frames.values()]
    .flat()
    .map((frame) => ({ ...frame, event: frame.event?.id }));
  return JSON.stringify([finished(narrating(run, [])).events, frames, run.findings]);
}

// Plain stepping shares no outcome between events, so nothing that the analysis keeps with one is ever used again.
test.each(['stale-device-path', 'delete-before-detach', 'skipped-attach'])(
  'what is kept from earlier runs of %s does not show in later ones',
  (name) => {
    const { bug, scenario } = libraryEntry(name);
    const variants = [
      scenario,
      bug.twin,
      withShift(bug.twin, bug.drag.event, 2500),
      { ...bug.twin, profile: 'csi-2026' },
      { ...bug.twin, profile: 'k8s-1.22' },
    ];
    for (const variant of variants) told(variant, 'memoised');
    for (const variant of variants) expect(told(variant, 'memoised')).toBe(told(variant, 'plain'));
  },
);

test('the rounds of a retry loop share their steps', () => {
  const { events } = judge(libraryEntry('kubelet-stopped').scenario).trace;
  expect(new Set(events.map(({ steps }) => steps)).size).toBeLessThan(events.length / 4);
});
