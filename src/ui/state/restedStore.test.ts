import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { useRested } from './restedStore.ts';
import { useWorkbench } from './store.ts';

const { analysis, beginDrag, moveDrag, endDrag, cancelDrag, select } = useWorkbench.getInitialState();
const event = analysis.events.find(({ actor }) => actor === 'user');

function moveBy(ms) {
  moveDrag({ kind: 'free', atMs: event.atMs + ms });
}

// Test files share the store.
beforeEach(() => {
  vi.useFakeTimers();
  useWorkbench.setState({ ...useWorkbench.getInitialState(), view: 'lanes' });
});

afterEach(() => {
  useWorkbench.setState(useWorkbench.getInitialState());
  vi.useRealTimers();
});

test('outside a drag it follows at once', () => {
  select(event.id);
  expect(useRested.getState()).toMatchObject({ selection: event.id, tab: 'event' });
});

test('it stands still while a drag moves, and catches up at a rest', () => {
  beginDrag(event);
  for (let move = 1; move <= 10; move++) {
    moveBy(100 * move);
    vi.advanceTimersByTime(50);
  }
  expect(useRested.getState().analysis).toBe(analysis);
  expect(useRested.getState()).toMatchObject({ tab: 'story', isBehind: true });

  vi.runAllTimers();
  expect(useRested.getState().analysis.event(event.id).atMs).toBe(event.atMs + 1000);
  expect(useRested.getState()).toMatchObject({ tab: 'event', isBehind: false });
});

test('moves that leave the event where it is count as a rest', () => {
  beginDrag(event);
  for (let move = 1; move <= 10; move++) {
    moveBy(500);
    vi.advanceTimersByTime(50);
  }
  expect(useRested.getState()).toMatchObject({ analysis: useWorkbench.getState().analysis, isBehind: false });
});

test.each([
  ['a drop', endDrag, 700],
  ['Escape', cancelDrag, 0],
])('it catches up at once on %s', (_, finish, shiftMs) => {
  beginDrag(event);
  moveBy(300);
  vi.runAllTimers();
  moveBy(700);
  finish();
  expect(useRested.getState().analysis.event(event.id).atMs).toBe(event.atMs + shiftMs);
  expect(useRested.getState().isBehind).toBe(false);
});
