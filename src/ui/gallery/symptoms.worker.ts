import { judge } from '../../analysis/judge.ts';
import { symptomsOf } from '../../analysis/logs/symptoms.ts';
import type { LibraryEntry } from '../../library/types.ts';

addEventListener('message', ({ data: { name, scenario } }: MessageEvent<LibraryEntry>) =>
  postMessage([name, symptomsOf(judge(scenario))]),
);
