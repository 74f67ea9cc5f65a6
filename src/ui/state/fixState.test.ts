import { expect, it } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { withFix } from '../../library/fix.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { fixNote, fixState } from './fixState.ts';
import { loadLibrary } from './library.ts';

await loadLibrary();

it('offers the fix of every library bug that has one, and knows when it is on', () => {
  for (const { name, scenario, bug } of LIBRARY) {
    if (!bug) continue;
    expect(fixState(scenario, bug), name).toBe(bug.fix ? 'off' : 'none');
    if (bug.fix) expect(fixState(withFix(scenario, bug), bug), name).toBe('on');
  }
});

function bugNamed(name: string) {
  const { scenario, bug } = libraryEntry(name) ?? {};
  if (!scenario || !bug) throw new Error(`The library has no bug ${name}`);
  return { scenario, bug };
}

it('offers no fix on a version that has it, or that lacks the part that it changes', () => {
  const [stale, csi] = [bugNamed('stale-device-path'), bugNamed('throttled-unpublish')];
  expect(fixState({ ...stale.scenario, profile: 'k8s-1.22' }, stale.bug)).toBe('built-in');
  expect(fixState({ ...csi.scenario, profile: 'openshift-3.9' }, csi.bug)).toBe('moot');
});

it('shows the note of a fix only for the run that it was written about', () => {
  const { scenario, bug } = bugNamed('kubelet-stopped');
  const fixed = withFix(scenario, bug);
  expect(fixNote(analyseScenario(fixed), bug)).toContain('a limit of the design');
  expect(fixNote(analyseScenario({ ...fixed, profile: 'openshift-3.3' }), bug)).toBeNull();
  expect(fixNote(analyseScenario(withFix(bug.twin, bug)), bug)).toBeNull();
});
