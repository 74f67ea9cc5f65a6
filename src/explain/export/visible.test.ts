import fc from 'fast-check';
import { expect, test } from 'vitest';
import { visible } from './visible.ts';

test.each([
  ['an escape code', '\u001B[31m', String.raw`\u001b[31m`],
  ['its one-character form', '\u009B31m', String.raw`\u009b31m`],
  ['line breaks', 'a\r\n\u2028b', String.raw`a\u000d\u000a\u2028b`],
  ['direction controls', '\u202Ea\u2066\u200F\u061C', String.raw`\u202ea\u2066\u200f\u061c`],
  ['characters with no width', 'a\u200B\u00AD\uFEFF\u3164', String.raw`a\u200b\u00ad\ufeff\u3164`],
  ['a joiner in a Latin name', 'web\u200D-0', String.raw`web\u200d-0`],
  ['a row of joiners', 'ه\u200C\u200C', 'ه\u200C\\u200c'],
  ['a tag', 'a\u{E0041}', String.raw`a\udb40\udc41`],
  ['what XML forbids', '\uFFFF\uD800', String.raw`\uffff\ud800`],
])('shows %s', (_, text, shown) => {
  expect(visible(text)).toBe(shown);
});

test.each(['5\u00A0s · “é”', '日本語', 'שלום', 'می\u200Cخواهم', '👩🏽‍💻 ❤️‍🔥 1️⃣'])('leaves %s as it is', (text) => {
  expect(visible(text)).toBe(text);
});

test('keeps the value of JSON, and changes nothing the second time', () => {
  const unit = fc.constantFrom(...Array.from('\\"uaé\n\u007F\u009B\u202E\u200D\uFE0F❤\u{E0041}'), '\uD800');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(JSON.parse(visible(JSON.stringify(text)))).toBe(text);
      expect(visible(visible(text))).toBe(visible(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
