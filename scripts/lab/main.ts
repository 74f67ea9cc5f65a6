import { readFileSync, writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { exitCodeFor } from '../../src/cli/execute.ts';
import { addSwitch } from '../../src/cli/options.ts';
import { EXIT } from '../../src/cli/output.ts';
import { parseDuration } from '../../src/scenario/duration.ts';
import { readRelease } from '../../src/scenario/versions.ts';
import { jobsFor, type JobOptions } from './jobs.ts';
import { performJob, type Job } from './perform.ts';
import { INSIDE, observationsFile, runJobs } from './run-jobs.ts';
import { checkHost, enterSandbox } from './sandbox.ts';

/** Each cluster takes about 600 MB. */
const JOBS = { usual: 4, most: 64 };
const EXIT_FOR = { agrees: 0, differs: EXIT.unexpectedVerdict, failed: EXIT.failed };

function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= JOBS.most) return Number(text);
  throw new InvalidArgumentError(`Give a number from 1 to ${JOBS.most}.`);
}

function parseFor(text: string): number {
  const ms = parseDuration(text) ?? 0;
  if (ms >= 10_000 && ms <= 86_400_000) return ms;
  throw new InvalidArgumentError('Give a duration from 10s to 24h, such as 8m.');
}

const program = new Command('npm run lab --')
  .description('Performs scenarios on real Kubernetes, and holds the model to what happened.')
  .argument('<source...>', 'library names, scenario files, links, or recordings to make again')
  .option(
    '--kubernetes <release>',
    "the release to run (default: the scenario's own, or else the newest that fits)",
    (text) => readRelease('kubernetes', text),
  )
  .option('--driver <release>', 'the driver that the stand-ins follow', (text) => readRelease('driver', text))
  .option('--healthy', "take a library bug's healthy twin")
  .option('--set <switch=on|off>', 'set a switch over the profile; may be repeated', addSwitch)
  .option('--for <duration>', 'how long to record (default: until the model has settled)', parseFor)
  .option('--jobs <number>', 'clusters to run side by side', parseJobs, JOBS.usual)
  .option('--output <folder>', 'where the recordings and the logs go', 'lab-output')
  .option('--record', 'also run the built `volrace record`, and `kubectl get --watch`, on each cluster')
  .option('--type <file>', 'kubectl commands to run when the recording ends, one a line')
  .option('--plan', 'only say what would be performed, and for how long')
  .exitOverride()
  .action(async (sources: string[], options: JobOptions & { jobs: number; plan?: boolean }) => {
    if (!options.plan) checkHost();
    const jobs = await jobsFor(sources, options);
    if (!options.plan) process.exitCode = EXIT_FOR[await runJobs(jobs, options.jobs)];
  });

async function performInside(jobFile: string): Promise<never> {
  enterSandbox();
  const job = JSON.parse(readFileSync(jobFile, 'utf8')) as Job;
  writeFileSync(observationsFile(job), JSON.stringify(await performJob(job)));
  process.exit(0);
}

const [first, second] = process.argv.slice(2);
try {
  await (first === INSIDE && second ? performInside(second) : program.parseAsync());
} catch (error) {
  process.exit(exitCodeFor(error));
}
