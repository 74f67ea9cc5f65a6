import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { print } from '../../src/cli/output.ts';
import { seconds, TOLERANCE_MS } from './compare/differences.ts';
import { objectionsOf } from './compare/objections.ts';
import { install } from './install.ts';
import type { Order } from './jobs.ts';
import type { Job } from './perform.ts';
import { condense } from './record/condense.ts';
import type { Observations } from './record/recorder.ts';
import { longestStallMs } from './record/stalls.ts';
import { recordingText } from './recording.ts';
import { runConfined } from './sandbox.ts';
import { packedPrintouts, printoutsOf, transcriptOf } from './printouts.ts';
import { packedEvidence } from './evidence.ts';
import { evidenceOf } from './record/evidence.ts';

/** The first argument of the program when it starts again in a sandbox. */
export const INSIDE = '--inside';
/** A control plane keeps a core busy while it starts, which would slow the loops of the others. */
const BETWEEN_STARTS_MS = 9000;
const DIFFERENCES_SHOWN = 10;

const VERDICTS = { changes: 'differs', wording: 'agrees, but for its wording', nothing: 'agrees' };
const OUTCOMES = ['agrees', 'differs', 'failed'] as const;
type Outcome = (typeof OUTCOMES)[number];

export const observationsFile = ({ output }: Job) => join(output, 'observations.json');

async function runJob(job: Job): Promise<Outcome> {
  const { name, release, output } = job;
  const jobFile = join(output, 'job.json');
  mkdirSync(output, { recursive: true });
  // The programs append to their logs, so that a restart keeps what came before it.
  for (const file of readdirSync(output).filter((each) => each.endsWith('.log'))) rmSync(join(output, file));
  writeFileSync(jobFile, JSON.stringify(job));
  if (!(await runConfined(fileURLToPath(import.meta.url), [INSIDE, jobFile]))) {
    print(`${name} on ${release} could not be performed. The logs are in ${output}`);
    return 'failed';
  }
  const observed = JSON.parse(readFileSync(observationsFile(job), 'utf8')) as Observations;
  writeFileSync(join(output, 'kubectl.txt'), observed.printouts.map(transcriptOf).join('\n'));
  const recording = condense(job, observed);
  writeFileSync(`${output}.json`, recordingText(recording));
  writeFileSync(`${output}.json.gz`, packedEvidence(evidenceOf(job, observed, recording)));

  const printouts = printoutsOf(recording, observed.pods, observed.printouts);
  writeFileSync(`${output}.printouts.json.gz`, packedPrintouts(printouts));

  // Typed commands may change the cluster, so they are not held to the recorded run.
  const { to, sentences } = objectionsOf(recording, job.typed ? undefined : printouts);
  const more = sentences.length - DIFFERENCES_SHOWN;
  const stallMs = longestStallMs(recording);
  print(
    [
      `${name} on ${release}: the model ${VERDICTS[to ?? 'nothing']}. Changes recorded: ${recording.changes.length}`,
      ...(stallMs > TOLERANCE_MS
        ? [`The machine was too busy: a loop came ${seconds(stallMs)} late. Record again with fewer --jobs.`]
        : []),
      ...sentences.slice(0, DIFFERENCES_SHOWN),
      ...(more > 0 ? [`and ${more} more`] : []),
      `The recording is ${output}.json, and the logs are in ${output}`,
    ].join('\n  '),
  );
  return to === 'changes' ? 'differs' : 'agrees';
}

/** Performs each order on a cluster of its own, the longest first, and gives the worst outcome. */
export async function runJobs(orders: readonly Order[], atOnce: number): Promise<Outcome> {
  const waiting = orders
    .map((order) => ({ ...order, bin: install(order.release) }))
    .toSorted((a, b) => b.durationMs - a.durationMs);
  const outcomes = new Set<Outcome>();
  let nextStartMs = 0;
  const work = async () => {
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      const startMs = Math.max(nextStartMs, Date.now());
      nextStartMs = startMs + BETWEEN_STARTS_MS;
      await sleep(startMs - Date.now());
      outcomes.add(await runJob(job));
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return OUTCOMES.findLast((outcome) => outcomes.has(outcome)) ?? 'agrees';
}
