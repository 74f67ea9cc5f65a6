import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { answerJobs } from '../../src/cli/threads.ts';
import { benchFinder, benchHeap, benchStepping } from './finder.ts';
import { benchImport } from './import.ts';
import { benchLimits } from './limits.ts';
import type { Row } from './measure.ts';
import { benchOdds } from './odds.ts';
import { benchPage } from './page.ts';
import { benchPicture } from './picture.ts';
import { RELEASE } from './release.ts';
import { benchScale } from './scale.ts';
import { benchAgreement } from './windows.ts';

const PARTS: Readonly<Record<string, () => Row[] | Promise<Row[]>>> = {
  finder: benchFinder,
  stepping: benchStepping,
  odds: benchOdds,
  page: benchPage,
  picture: benchPicture,
  scale: benchScale,
  limits: benchLimits,
  heap: benchHeap,
  import: benchImport,
  agreement: benchAgreement,
};

const ALONE = '--alone';

/** Each part gets a process of its own, so that none finds a cache that another has warmed. */
function runParts(names: readonly string[]): void {
  const unknown = names.find((name) => !(name in PARTS));
  if (unknown)
    throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
  console.log(`| Measure | Result | Release ${RELEASE} | Target |\n| --- | --- | --- | --- |`);
  for (const name of names) {
    execFileSync(process.execPath, ['--expose-gc', fileURLToPath(import.meta.url), ALONE, name], {
      stdio: 'inherit',
    });
  }
}

const typed = process.argv.slice(2);
if (!isMainThread) answerJobs();
else if (typed[0] !== ALONE) runParts(typed.length > 0 ? typed : Object.keys(PARTS));
else {
  for (const { measure, value, release = '', target } of (await PARTS[typed[1] ?? '']?.()) ?? [])
    console.log(`| ${measure} | ${value} | ${release} | ${target} |`);
}
