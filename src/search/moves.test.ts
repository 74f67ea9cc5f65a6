import { expect, test } from 'vitest';
import { scenarioWith } from '../judge/play.test-support.ts';
import { simulate } from '../model/simulate.ts';
import { withMoves } from './moves.ts';

function timesOf(series, scenario) {
  return simulate(scenario).events.flatMap(({ route, atMs }) => (route.series === series ? [atMs] : []));
}

test('an added outage does not take the edit of a later one', () => {
  const start = scenarioWith({
    actions: [{ at: '1m', do: 'stop-controller' }],
    edits: [{ event: 'user/stop-controller#1', shift: '5s' }],
  });
  const moved = withMoves(start, [{ kind: 'controller-restart', atMs: 10_000, lastsMs: 1000 }]);
  expect(timesOf('user/stop-controller', moved)).toEqual([10_000, 65_000]);
});

test('nor does an added fault window', () => {
  const plain = scenarioWith({ faults: [{ kind: 'throttle', from: '1m', until: '2m' }] });
  const { id, route } = simulate(plain).events.find((event) => event.route.about.fault);
  const start = { ...plain, edits: [{ event: id, shiftMs: 5000, enabled: true }] };
  const effect = plain.faults[0];
  const moved = withMoves(start, [{ kind: 'window', effect, atMs: 10_000, lastsMs: 1000 }]);
  expect(timesOf(route.series, moved)).toEqual([10_000, 65_000]);
});
