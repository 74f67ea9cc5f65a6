// The samples stand for the links and files that people keep. Add to them, but never change or remove one.
import { expect, test } from 'vitest';
import { causesOfDrill } from '../../../course/drills/hints.ts';
import { incidentOf } from '../../../course/drills/incident.ts';
import DRILLS from '../../../course/drills/links-v1.json';
import { DRILL_NAMES } from '../../../course/drills/shipped.ts';
import { unpackChallenges } from '../../../course/lessons/challenge.ts';
import { COURSE } from '../../../course/lessons/index.ts';
import CHALLENGES from '../../../course/lessons/samples/challenges-with-ids-v1.txt?raw';
import PROGRESS from '../../../course/lessons/samples/progress-short-path-v1.json?raw';
import { drillAt, progressKeyOf } from './drills/places.ts';
import { deckOfLesson, packedChallengesIn, placeOf } from './places.ts';
import { readProgressFile } from './progress/format.ts';

const placeAt = (link: string) => placeOf(new URL(link).hash);
const progress = readProgressFile(PROGRESS);

test.each(DRILLS)('the link of a drill opens the same night (%#, $title)', ({ link, ...expected }) => {
  const { view, name, seed } = placeAt(link);
  expect(view).toBe('drill');
  const { drill } = drillAt(name, seed);
  const { alert } = incidentOf(drill);
  expect({ ...drill.scenario, ...drill, alert, causes: causesOfDrill(drill) }).toMatchObject(expected);
});

test('every shipped drill has a link in links-v1.json', () => {
  expect(DRILLS.map(({ link }) => placeAt(link).name)).toEqual(expect.arrayContaining(DRILL_NAMES));
});

test('a file of progress keeps the short path finished, with a step that was shown still shown', () => {
  const pages = COURSE.shortPath.flatMap((lesson) => deckOfLesson(lesson).pages);
  expect(pages.map(({ progressKey }) => progressKey)).toEqual(
    Object.keys(progress).filter((key) => !/^(drill|challenge)\//.test(key)),
  );
  const shown = pages.filter(({ progressKey }) => progress[progressKey] === 'shown');
  expect(shown.map(({ step }) => step)).toEqual(COURSE.shortPath.map(({ steps }) => steps[1]));
});

test('a file of progress keeps its drills passed', () => {
  const passed = Object.keys(progress).filter((key) => key.startsWith('drill/'));
  expect(passed).toHaveLength(13);
  expect(DRILL_NAMES.map(progressKeyOf)).toEqual(expect.arrayContaining(passed));
});

test('a challenge with an id opens whole, and finds its progress', () => {
  expect(unpackChallenges(packedChallengesIn(CHALLENGES))).toMatchObject({
    title: 'Our drains',
    challenges: [
      {
        id: 'k3x9ab7q',
        goal: { kind: 'mend' },
        scenario: { profile: 'eks-1.31', versions: { driver: '1.40' } },
        solution: { actions: [{ do: 'stop-attacher' }, { do: 'drain' }, { do: 'start-attacher' }] },
        notes: [{ on: 'user/drain/node-a#1' }],
      },
    ],
  });
  expect(placeAt(CHALLENGES).deck.pages.map(({ progressKey }) => progress[progressKey])).toEqual(['solved']);
});
