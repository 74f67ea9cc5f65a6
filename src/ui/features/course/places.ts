import { stepOfChallenge } from '../../../course/challenge-step.ts';
import { unpackChallenges } from '../../../course/lessons/challenge.ts';
import { COURSE } from '../../../course/lessons/index.ts';
import type { Lesson, Slide, LessonStep } from '../../../course/lessons/types.ts';
import { rememberLast } from '../../../engine/remember.ts';
import { describeFailure } from '../../state/shared-state.ts';
import { courseHashIn } from '../../state/visit.ts';

// Addresses are public:
//   #learn   #learn/LESSON[/STEP]   #challenge/PACKED[/N]   #talk[/N]   #talk/notes   #teach
//   #drill   #drill/NAME[/SEED]   #drill/PACKED   #drill/new
// A lesson's or a challenge's is shown in presenter mode with `present/` before it.

const CLOSING = 'end';

export interface Page {
  readonly id: string;
  readonly title: string;
  readonly step: LessonStep;
  /** Under this name its outcome is kept. */
  readonly progressKey: string;
  readonly slide?: Slide;
}

/** Steps in order: a lesson, a trainer's challenges, or the talk. */
export interface Deck {
  readonly title: string;
  readonly path: string;
  readonly pages: readonly Page[];
  readonly lesson?: Lesson;
}

export interface InDeck {
  readonly deck: Deck;
  /** One past the last page is the closing. */
  readonly index: number;
  readonly presenting: boolean;
}

export type Place =
  | { readonly view: 'contents'; readonly problem?: string }
  | { readonly view: 'teach' | 'notes' }
  | { readonly view: 'drill'; readonly name?: string; readonly seed?: string }
  | ({ readonly view: 'deck' } & InDeck);

export function deckOfLesson(lesson: Lesson): Deck {
  const { name, title, steps } = lesson;
  const pages = steps.map((step) => ({ id: step.id, title, step, progressKey: `${name}/${step.id}` }));
  return { title, path: `learn/${name}`, pages, lesson };
}

export const TALK: Deck = {
  title: 'Volumes on Kubernetes, in an hour',
  path: 'talk',
  pages: COURSE.talk.map((slide, index) => ({
    id: String(index + 1),
    title: slide.lesson.title,
    step: slide.step,
    progressKey: `${slide.lesson.name}/${slide.step.id}`,
    slide,
  })),
};

const deckOfChallenges = rememberLast((packed: string): Deck => {
  const { title, challenges } = unpackChallenges(packed);
  const pages = challenges.map((challenge, index): Page => {
    const id = String(index + 1);
    let step: LessonStep | undefined;
    return {
      id,
      title: challenge.title.trim() || `Challenge ${id}`,
      progressKey: `challenge/${challenge.id}`,
      // It takes a simulation, so a long set makes each only when it is shown.
      get step() {
        return (step ??= stepOfChallenge(challenge, id));
      },
    };
  });
  return { title: title.trim() || 'Challenges', path: `challenge/${packed}`, pages };
});

export function hashOf({ path, pages }: Deck, index = 0, presenting = false): string {
  const page = index === 0 ? '' : `/${pages[index]?.id ?? CLOSING}`;
  return `#${presenting && path !== TALK.path ? 'present/' : ''}${path}${page}`;
}

function deckNamed(kind: string, name: string): Deck {
  if (kind === 'challenge') return deckOfChallenges(name);
  const lesson = kind === 'learn' && [COURSE.tour, ...COURSE.lessons].find((each) => each.name === name);
  if (!lesson) throw new Error('The course has no such lesson. Choose one below.');
  return deckOfLesson(lesson);
}

function inDeck(deck: Deck, page: string | undefined, presenting: boolean): Place {
  // A link to a step that has since been renamed still opens its lesson.
  const found = deck.pages.findIndex(({ id }) => id === page);
  return { view: 'deck', deck, presenting, index: page === CLOSING ? deck.pages.length : Math.max(found, 0) };
}

function partsOf(hash: string) {
  const parts = hash.slice(1).split('/').filter(Boolean);
  const presenting = parts[0] === 'present';
  const [kind = 'learn', name, page] = presenting ? parts.slice(1) : parts;
  return { presenting, kind, name, page };
}

/** The set in a pasted link, whichever of its pages the link opens. */
export function packedChallengesIn(link: string): string {
  const { kind, name = '' } = partsOf(courseHashIn(link) ?? '');
  if (kind !== 'challenge') throw new Error('It is not a link to challenges.');
  return name;
}

/** Where presenting ends. The talk has no other form, so it ends at the contents. */
export function hashAfterPresenting(deck: Deck, index: number): string {
  return deck === TALK ? '#learn' : hashOf(deck, index);
}

export function placeOf(hash: string): Place {
  const { presenting, kind, name, page } = partsOf(hash);
  if (kind === 'teach') return { view: 'teach' };
  if (kind === 'drill') return { view: 'drill', name, seed: page };
  if (kind === 'talk') return name === 'notes' ? { view: 'notes' } : inDeck(TALK, name, true);
  if (kind === 'learn' && name === undefined) return { view: 'contents' };
  try {
    return inDeck(deckNamed(kind, name ?? ''), page, presenting);
  } catch (error) {
    return { view: 'contents', problem: describeFailure('the link', error) };
  }
}
