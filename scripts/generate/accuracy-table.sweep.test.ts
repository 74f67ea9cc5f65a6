import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { committedScores } from '../lab/accuracy/score.ts';
import { withAccuracyTable } from './accuracy-table.ts';

test('on what the real programs wrote, nine causes in ten are right, and none is surely wrong or a false alarm', async () => {
  const scores = await committedScores();
  const remarksOf = (some) => some.flatMap(({ remarks }) => remarks);
  expect(scores.filter(({ grade }) => grade === 'right').length / scores.length).toBeGreaterThanOrEqual(0.9);
  expect(remarksOf(scores.filter(({ isSurelyWrong, grade }) => isSurelyWrong || grade === 'alarm'))).toEqual(
    [],
  );
  const doc = readFileSync('docs/reference/diagnosis-accuracy.md', 'utf8');
  expect(doc).toMatch(/^\| All /m);
  expect(doc).toBe(await withAccuracyTable(doc, scores));
}, 300_000);
