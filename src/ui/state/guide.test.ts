import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { withFix } from '../../library/fix.ts';
import { entryBehind, LIBRARY, libraryEntry } from '../../library/index.ts';
import { endsLike, inferredIn } from '../../library/likeness.ts';
import { withShift } from '../../scenario/edits.ts';
import { fixNote } from './fixState.ts';
import { guideTo } from './guide.ts';
import { loadLibrary } from './library.ts';

await loadLibrary();

const BUGS = LIBRARY.filter(({ bug }) => bug);
const guideOf = (scenario) => guideTo(analyseScenario(scenario));

function dragged(name, shiftMs) {
  const { bug } = libraryEntry(name);
  return { bug, run: analyseScenario(withShift(bug.twin, bug.drag.event, shiftMs)) };
}

test.each(BUGS)('$name has the library’s words on each side of its drag, and for its fix', (entry) => {
  const { scenario, bug } = entry;
  const run = analyseScenario(scenario);
  expect(guideTo(run)).toMatchObject({ entry, side: 'bug', invitation: { advice: bug.drag.toMend } });
  expect(inferredIn(run, entryBehind(run.scenario).bug)).toEqual(bug.inferred);
  expect(guideOf(bug.twin)).toMatchObject({ side: 'twin', invitation: { advice: bug.drag.toBreak } });
  expect(guideOf({ ...scenario, seed: 9 })).toMatchObject({ entry, side: null, invitation: null });
  if (bug.fix) expect(fixNote(analyseScenario(withFix(scenario, bug)), bug)).toBe(bug.fix.note);
});

test.each(LIBRARY.filter(({ bug }) => !bug))('the story of $name is told of its own run only', (entry) => {
  const { scenario } = entry;
  const run = analyseScenario(scenario);
  expect(guideTo(run).entry).toBe(entry);
  for (const changed of [
    withShift(scenario, run.events[0].id, 20_000),
    { ...scenario, profile: 'csi-2019' },
    { ...scenario, switches: { 'attachment-sync': false } },
    { ...scenario, actions: scenario.actions.slice(1) },
  ])
    expect(guideOf(changed).entry).toBeUndefined();
});

test('the same findings by another race are not the bug', () => {
  const [before, during] = [20_000, 36_000].map((ms) => dragged('deleted-while-controller-down', ms));
  const deletedWhileDown = ({ run, bug }) => run.event(bug.drag.event).atMs > run.disturbances[0].fromMs;
  expect([before, during].map(deletedWhileDown)).toEqual([false, true]);
  expect([before, during].map(({ run, bug }) => endsLike(run, bug))).toEqual([true, true]);
  expect([before, during].map(({ run }) => guideTo(run).side)).toEqual([null, 'bug']);
});

test('from beyond the ring, the hint does not point away from it, or call other damage inferred', () => {
  const { run, bug } = dragged('throttled-detach', 600_000);
  const { side, invitation } = guideTo(run);
  expect(invitation.targetMs).toBeLessThan(run.event(bug.drag.event).atMs);
  expect([side, invitation.advice]).toEqual([
    null,
    'Drag “delete web-0” to the dashed ring, to see the library’s bug.',
  ]);
  expect(run.findings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(bug.inferred));
  expect(inferredIn(run, entryBehind(run.scenario).bug)).toEqual([]);
});

test('the note of a fix is not told of a run that was healthy without it', () => {
  const { bug } = libraryEntry('stale-device-path');
  expect(fixNote(analyseScenario(withFix(bug.twin, bug)), bug)).toBeNull();
});
