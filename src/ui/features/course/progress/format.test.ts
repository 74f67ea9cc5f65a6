import { describe, expect, it } from 'vitest';
import SAMPLE from '../../../../course/lessons/samples/progress-v1.json?raw';
import { merged, readProgressFile, writeProgressFile } from './format.ts';

describe('a file of progress', () => {
  // Learners keep these files. Never change the sample: add another for a new version.
  it('opens as version 1 wrote it', () => {
    const progress = readProgressFile(SAMPLE);
    expect(Object.keys(progress)).toHaveLength(6);
    expect(progress).toMatchObject({ 'five-views/asow': 'solved', 'five-views/kubelet': 'shown' });
    expect(readProgressFile(writeProgressFile(progress))).toEqual(progress);
  });

  it.each([
    ['', 'not a file of course progress'],
    [SAMPLE.slice(0, 80), 'not a file of course progress'],
    ['{"version":1,"profile":"csi-2026"}', 'not a file of course progress'],
    [SAMPLE.replace('"version": 1', '"version": 2'), 'format version 2'],
    [SAMPLE.replace('"shown"', '7'), 'damaged'],
    ['{"format":"volrace-progress","version":1}', 'damaged'],
  ])('is refused with a reason (%#)', (text, reason) => {
    expect(() => readProgressFile(text)).toThrow(reason);
  });

  it('is merged so that nothing is lost', () => {
    const [mine, theirs] = [
      { a: 'solved', b: 'shown', c: 'shown' },
      { a: 'shown', b: 'solved', d: 'shown' },
    ] as const;
    expect(merged(mine, theirs)).toEqual({ a: 'solved', b: 'solved', c: 'shown', d: 'shown' });
  });
});
