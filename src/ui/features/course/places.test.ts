import { describe, expect, it } from 'vitest';
import { COURSE } from '../../../course/lessons/index.ts';
import SAMPLE from '../../../course/lessons/samples/steps-v1.txt?raw';
import { deckOfLesson, placeOf } from './places.ts';

// Every step of the first release, with its kind. Never change the sample.
const RELEASED = SAMPLE.trim()
  .split('\n')
  .map((line) => line.split(' '));

function pageAt(hash: string) {
  const place = placeOf(hash);
  return place.view === 'deck' ? place.deck.pages[place.index] : undefined;
}

describe('what was released', () => {
  it('opens the same step from each address, and keeps its progress under the same name', () => {
    const opened = RELEASED.map(([key]) => pageAt(`#learn/${key}`));
    expect(opened.map((page) => [page?.progressKey, page?.step.kind])).toEqual(RELEASED);
  });

  it('leaves a lesson that was finished with no step to do', () => {
    const done = RELEASED.map(([key = '']) => key);
    const released = [COURSE.tour, ...COURSE.lessons].filter(({ name }) =>
      done.some((key) => key.startsWith(`${name}/`)),
    );
    const keys = released.flatMap((lesson) => deckOfLesson(lesson).pages.map((page) => page.progressKey));
    expect(keys).toEqual(done);
  });

  it('has each slide of the talk at its number', () => {
    expect([1, 3, 7, 17].map((slide) => pageAt(`#talk/${slide}`)?.progressKey)).toEqual([
      'five-views/want-and-truth',
      'five-views/kubelet',
      'delete-before-detach/race',
      'silent-node/act',
    ]);
  });
});
