import { expect, test } from 'vitest';
import { LIBRARY } from '../library/index.ts';
import { simulate } from './simulate.ts';

function written({ events, ending, edits }) {
  const steps = (event) =>
    event.steps.map(({ actor, edge }) => [
      actor,
      edge?.message,
      edge?.to.snapshot.value,
      edge?.to.snapshot.context,
      edge?.notes,
    ]);
  return JSON.stringify([
    ending,
    edits,
    events.map((event) => [event.id, event.atMs, event.cause?.id, steps(event)]),
  ]);
}

test.each(LIBRARY)('$name has one trace, whether transitions are remembered or not', ({ scenario }) => {
  expect(written(simulate(scenario, 'memoised'))).toBe(written(simulate(scenario, 'plain')));
});
