import { describe, expect, it } from 'vitest';
import type { RunEvent } from '../../judge/types.ts';
import { timeScale } from '../kit/geometry/timeScale.ts';
import { landingAt, landingByKey } from './landing.ts';

function eventAt(atMs: number, plannedMs = atMs): RunEvent {
  const earliest = { atMs: 1000, kind: 'cause', eventId: null } as const;
  const looks = { actor: 'ec2', label: 'reply', weight: 'major', tone: 'normal', repeat: false } as const;
  return { ...looks, id: `at-${atMs}`, index: 0, atMs, plannedMs, earliest, causeId: null, volumes: [] };
}

const neighbour = eventAt(5432);

describe('a drag, at 10 ms a pixel', () => {
  const scale = timeScale([0, 10_000], [0, 1000]);
  const field = { event: eventAt(2025), neighbours: [neighbour], scale, suggestedMs: 8123 };

  it.each([
    ['stops at the edge', 40, { kind: 'edge', atMs: 1000 }],
    ['snaps back to the unedited time', 208, { kind: 'unedited', atMs: 2025 }],
    ['snaps just before a neighbour', 540, { kind: 'before', atMs: 5431 }],
    ['snaps just after a neighbour', 546, { kind: 'after', atMs: 5433 }],
    ['snaps to the place that the hint marks', 818, { kind: 'suggested', atMs: 8123 }],
    ['makes the shift a round number', 401, { kind: 'free', atMs: 4025 }],
    ['goes on past the end of the axis', 1203, { kind: 'free', atMs: 12_025 }],
  ])('%s', (_, x, landing) => {
    expect(landingAt(field, x)).toMatchObject(landing);
  });

  const windowsFrom = (...edges) =>
    edges.map((fromMs, index) => ({ fromMs, toMs: (edges[index + 1] ?? 9001) - 1 }));

  it.each([
    ['the unedited time', 2060],
    ['a neighbour', 5460],
    ['a neighbour, to the millisecond', 5432],
    ['the place that the hint marks', 8090],
    ['a round number', 4030],
  ])('stays on the pointer’s side of a race window’s edge beside %s', (_, edgeMs) => {
    const windows = windowsFrom(1000, edgeMs);
    const places = Array.from({ length: 4000 }, (__, step) => step / 3);
    const crossed = places.filter((x) => landingAt(field, x, windows).atMs < edgeMs !== x < scale.x(edgeMs));
    expect(crossed).toEqual([]);
  });

  it('still snaps within a window, and stops at the edge', () => {
    const windows = windowsFrom(1000, 5460);
    expect([40, 208, 545, 1203].map((x) => landingAt(field, x, windows))).toEqual(
      [40, 208, 545, 1203].map((x) => landingAt(field, x)),
    );
  });

  it('lands in a window that is narrower than a pixel wherever that is drawn', () => {
    const windows = windowsFrom(1000, 7003, 7005);
    const isInside = (x) => [7003, 7004].includes(landingAt(field, x, windows).atMs);
    expect([697, 698, 699, 700, 701, 702, 703].filter(isInside)).toEqual([699, 700, 701, 702]);
  });
});

describe('a key press', () => {
  it.each([
    ['moves a second', eventAt(2000), 1, { kind: 'free', atMs: 3000 }],
    ['stops just past a neighbour', eventAt(5000), 1, { kind: 'after', atMs: 5433 }],
    ['goes back across that neighbour', eventAt(5433, 5000), -1, { kind: 'before', atMs: 5431 }],
    ['stops at the unedited time', eventAt(2400, 2000), -1, { kind: 'unedited', atMs: 2000 }],
    ['stops at the edge', eventAt(1500), -1, { kind: 'edge', atMs: 1000 }],
  ] as const)('%s', (_, event, direction, landing) => {
    expect(landingByKey(event, [neighbour], direction)).toMatchObject(landing);
  });
});
