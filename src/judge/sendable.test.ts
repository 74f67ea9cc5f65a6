import { expect, test } from 'vitest';
import { libraryEntry } from '../library/index.ts';
import { analyseScenario } from './analyse.ts';
import { received, sendable } from './sendable.ts';

test('an analysis that a worker has sent is the same, and gives its trace when asked', () => {
  const { scenario } = libraryEntry('stale-device-path');
  const { run, event, ...whole } = analyseScenario(scenario);
  const sent = received(structuredClone(sendable(analyseScenario(scenario))), scenario);
  expect(sent).toMatchObject(whole);
  expect(sent.event(whole.findings[0].eventId)).toEqual(event(whole.findings[0].eventId));
  expect(sent.run.trace.events.map(({ id }) => id)).toEqual(run.trace.events.map(({ id }) => id));
  expect(sent.run.trace).toBe(sent.run.trace);
});
