import { symptomsOf } from '../../cluster/symptoms.ts';
import { judge } from '../../judge/judge.ts';
import type { LibraryEntry } from '../../library/types.ts';

addEventListener('message', ({ data: { name, scenario } }: MessageEvent<LibraryEntry>) =>
  postMessage([name, symptomsOf(judge(scenario))]),
);
