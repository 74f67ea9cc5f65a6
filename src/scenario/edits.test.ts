import { describe, expect, it } from 'vitest';
import { faultEditOf, timingEditOf, withFault, withHold, withoutEdit, withShift } from './edits.ts';
import { readScenario } from './read.ts';

const plain = readScenario({
  version: 1,
  profile: 'k8s-1.22',
  nodes: [{ name: 'a' }],
  volumes: [{ name: 'v' }],
});

describe('editing an event', () => {
  it('keeps one timing edit, in the place of the one it replaces', () => {
    const edited = withHold(withShift(withShift(plain, 'x#1', 5), 'y#1', -7), 'x#1', 'z#1');
    expect(edited.edits).toEqual([
      { event: 'x#1', enabled: true, after: 'z#1' },
      { event: 'y#1', enabled: true, shiftMs: -7 },
    ]);
  });

  it('keeps one fault, beside the timing edit', () => {
    const throttled = withFault(withShift(plain, 'x#1', 5), 'x#1', { kind: 'throttle' });
    const edited = withFault(throttled, 'x#1', { kind: 'stale-read', lagMs: 3000 });
    expect(edited.edits).toHaveLength(2);
    expect(timingEditOf(edited, 'x#1')).toMatchObject({ shiftMs: 5 });
    expect(faultEditOf(edited, 'x#1')?.fault).toEqual({ kind: 'stale-read', lagMs: 3000 });
    expect(withoutEdit(edited, faultEditOf(edited, 'x#1')).edits).toEqual([timingEditOf(edited, 'x#1')]);
  });

  it('takes a shift of zero as no timing edit', () => {
    expect(withShift(withHold(plain, 'x#1', 'y#1'), 'x#1', 0).edits).toEqual([]);
  });

  it('returns the same scenario when nothing changes, so that undo gets no empty entry', () => {
    const shifted = withShift(plain, 'x#1', 5);
    expect(withShift(shifted, 'x#1', 5)).toBe(shifted);
    expect(withShift(plain, 'x#1', 0)).toBe(plain);
  });

  it('changes the edit that is on, and leaves one that is off beside it', () => {
    const off = [
      { event: 'x#1', enabled: false, after: 'y#1' },
      { event: 'x#1', enabled: false, fault: { kind: 'throttle' } },
    ];
    const on = (shiftMs, lagMs) => [
      { event: 'x#1', enabled: true, shiftMs },
      { event: 'x#1', enabled: true, fault: { kind: 'stale-read', lagMs } },
    ];
    const shifted = withShift({ ...plain, edits: [...off, ...on(5, 10)] }, 'x#1', 7);
    expect(withFault(shifted, 'x#1', { kind: 'stale-read', lagMs: 20 }).edits).toEqual([
      ...off,
      ...on(7, 20),
    ]);
  });

  it('turns a disabled edit back on', () => {
    const off = { ...plain, edits: [{ event: 'x#1', enabled: false, shiftMs: 5 }] };
    expect(withShift(off, 'x#1', 5).edits).toEqual([{ event: 'x#1', enabled: true, shiftMs: 5 }]);
  });
});
