import { versionRun } from '../../explain/compare/version-run.ts';
import type { Scenario } from '../../scenario/types.ts';

addEventListener('message', ({ data }: MessageEvent<Scenario>) => postMessage(versionRun(data)));
