import { pairs } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../../kit/geometry/plotArea.ts';
import { timeScale } from '../../kit/geometry/timeScale.ts';
import { layoutFlags } from './flags.ts';

const WIDTH = 600;
const measure = (text: string) => 7 * text.length;
const area = { scale: timeScale([0, WIDTH], [0, WIDTH]), width: WIDTH, zoom: 1, measure };
const notesAt = (times: (number | null)[], text = 'We added the taint') =>
  times.map((atMs, index) => ({ text, atMs, eventId: null, index, number: index + 1 }));

test('a flag begins at its note, with as much text as there is room for', () => {
  expect(layoutFlags(notesAt([0, 100, 300, 305, null]), area, null)).toMatchObject([
    { left: 0, numbers: '1', text: 'We added…' },
    { left: 100, numbers: '2', text: 'We added the taint' },
    { left: 300, numbers: '3–4', text: '' },
  ]);
});

test('a note past the end of the axis stands at the end, unless the view is zoomed', () => {
  expect(layoutFlags(notesAt([9000]), area, null)).toMatchObject([
    { right: WIDTH, text: 'We added the taint' },
  ]);
  expect(layoutFlags(notesAt([9000]), { ...area, zoom: 2 }, null)).toEqual([]);
});

test('every note has a flag, which is in view and overlaps nothing', () => {
  const times = fc.array(fc.nat(WIDTH + 50), { maxLength: 50, size: 'max' });
  const property = fc.property(times, fc.nat(60), fc.option(fc.nat(WIDTH - 100)), (some, length, left) => {
    const notes = notesAt(
      some.toSorted((a, b) => a - b),
      'x'.repeat(length + 1),
    );
    const taken = left === null ? null : { left, right: left + 100 };
    const flags = layoutFlags(notes, area, taken);
    expect(flags.flatMap((flag) => flag.notes)).toEqual(notes);
    expect(flags.filter((flag) => flag.left < 0 || flag.right > WIDTH)).toEqual([]);
    expect(flags.filter((flag) => taken && overlaps(flag, taken))).toEqual([]);
    expect(pairs(flags).filter(([a, b]) => a.right > b.left)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
