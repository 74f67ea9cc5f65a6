import { expect, it } from 'vitest';
import { chordOf } from './keys.ts';

const NONE = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false };

it.each([
  ['?', { key: '?', shiftKey: true }],
  ['0', { key: '0', shiftKey: true }],
  ['[', { key: '[', ctrlKey: true, altKey: true }],
  ['Mod++', { key: '+', ctrlKey: true }],
  ['Mod+Shift+z', { key: 'Z', metaKey: true, shiftKey: true }],
  ['Shift+ArrowLeft', { key: 'ArrowLeft', shiftKey: true }],
  ['Alt+ArrowLeft', { key: 'ArrowLeft', altKey: true }],
])('names %s by its character, on any keyboard layout', (chord, stroke) => {
  expect(chordOf({ ...NONE, ...stroke })).toBe(chord);
});
