import type { Remote } from 'comlink';
import { useEffect } from 'react';
import { create } from 'zustand';
import { bugsFor, LIBRARY } from '../../../library/index.ts';
import type { Occurrence } from '../../../search/affected/occurrence.ts';
import type { Standing } from '../../../search/affected/standing.ts';
import type { VersionChoice } from '../../../versions/profiles.ts';
import { startWorker } from '../../kit/worker.ts';
import type { LibraryApi } from './library.worker.ts';
import LibraryWorker from './library.worker.ts?worker&inline';

export const BUGS = LIBRARY.filter(({ bug }) => bug);

export interface Answers<Answer> {
  readonly of: (name: string, choice: VersionChoice) => Answer | undefined;
  readonly done: number;
  readonly total: number;
  readonly failed: boolean;
}

function keyOf(name: string, choice: VersionChoice): string {
  return JSON.stringify([name, choice]);
}

/** A hook that asks a worker about every bug on each of some versions. Answers are kept for as long as the page is open. */
function answersBy<Answer>(
  ask: (api: Remote<LibraryApi>, name: string, choice: VersionChoice) => Promise<Answer>,
) {
  const useKnown = create(() => ({ known: new Map<string, Answer>(), failed: false }));

  function start(choices: readonly VersionChoice[]): (() => void) | undefined {
    // The bugs of one choice go together, since they share its machines.
    const open = choices
      .flatMap((choice) => bugsFor(choice).map(({ name }) => ({ name, choice })))
      .filter(({ name, choice }) => !useKnown.getState().known.has(keyOf(name, choice)));
    useKnown.setState({ failed: false });
    if (open.length === 0) return undefined;
    const worker = startWorker<LibraryApi>(LibraryWorker);
    const askings = open.map(async ({ name, choice }) => {
      const answer = await worker.ask((api) => ask(api, name, choice));
      useKnown.setState(({ known }) => ({ known: new Map(known).set(keyOf(name, choice), answer) }));
    });
    void Promise.all(askings)
      .catch(() => useKnown.setState({ failed: true }))
      .finally(worker.stop);
    return worker.stop;
  }

  /** `choices` must be the same array from one render to the next. */
  return function useAnswers(choices: readonly VersionChoice[]): Answers<Answer> {
    useEffect(() => start(choices), [choices]);
    const { known, failed } = useKnown();
    const of = (name: string, choice: VersionChoice) => known.get(keyOf(name, choice));
    const done = choices.flatMap((choice) => BUGS.filter(({ name }) => of(name, choice))).length;
    return { of, done, total: choices.flatMap(bugsFor).length, failed };
  };
}

export const useStandings = answersBy<Standing>((api, name, choice) => api.standing(name, choice));
export const useOccurrences = answersBy<Occurrence>((api, name, choice) => api.occurrence(name, choice));
