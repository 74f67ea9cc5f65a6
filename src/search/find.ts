import { ScenarioError } from '../scenario/error.ts';
import { LIMITS } from '../scenario/limits.ts';
import { VERDICTS } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { BATCH_RUNS, BOUNDS } from './bounds.ts';
import { explains } from './damage.ts';
import { weightOf } from './moves.ts';
import { withoutRepeats } from './repeats.ts';
import type { BatchResult, Hit, Job, JobResult, Progress, Race, Search } from './types.ts';
import { untilDoneOrAborted, type Watching } from './watching.ts';

/** Does one job at a time, in a thread or in place. */
export type Worker = (job: Job) => Promise<JobResult>;

interface Group {
  /** The simplest of its hits so far, which stands for them all. */
  hit: Hit;
  hits: number;
  race?: Race;
}

function checkRoom({ actions, faults, edits }: Scenario): void {
  if (actions.length + faults.length + edits.length + 2 * BOUNDS.movesCombined <= LIMITS.steps) return;
  throw new ScenarioError(
    `The scenario is too near the limit of ${LIMITS.steps} actions, faults and edits for a search to add any.`,
    { reason: 'too-large' },
  );
}

/** Merges batches in the order of their numbers, not of their arrival, so that the results do not depend on the workers. */
class Tally {
  readonly #search: Search;
  readonly #early = new Map<number, BatchResult>();
  readonly #groups: Group[] = [];
  readonly #unshrunk: { readonly group: Group; readonly job: Job }[] = [];
  #issued = 0;
  #merged = 0;
  #counts: Omit<Progress, 'races' | 'unshrunk'> = {
    runs: 0,
    singles: null,
    undecided: 0,
    baseVerdict: 'healthy',
  };

  constructor(search: Search) {
    this.#search = search;
  }

  /** Shrinking comes first, so that results show while the search goes on. */
  next(): { readonly job: Job; readonly group?: Group } | undefined {
    const shrinking = this.#unshrunk.shift();
    if (shrinking || this.#issued * BATCH_RUNS >= this.#search.runs) return shrinking;
    return { job: { search: this.#search, batch: this.#issued++ } };
  }

  add(batch: number, result: BatchResult): void {
    this.#early.set(batch, result);
    for (let due = this.#early.get(this.#merged); due; due = this.#early.get(this.#merged)) {
      this.#early.delete(this.#merged++);
      const { hits, runs, undecided, ...facts } = due;
      this.#counts = {
        ...facts,
        runs: this.#counts.runs + runs,
        undecided: this.#counts.undecided + undecided,
      };
      for (const hit of hits) {
        const known = this.#groups.find((group) => explains(group.hit.cause, hit.cause));
        const group = known ?? { hit, hits: 0 };
        group.hits++;
        if (!known) this.#groups.push(group);
        else if (weightOf(hit.moves) < weightOf(known.hit.moves)) known.hit = hit;
        else continue;
        this.#unshrunk.push({ group, job: { search: this.#search, shrink: hit } });
      }
    }
  }

  get progress(): Progress {
    const shrunk = this.#groups.flatMap(({ race, hit, hits }) =>
      race ? [{ ...race, cause: hit.cause, hits }] : [],
    );
    const races = withoutRepeats(shrunk).toSorted(
      (a, b) => VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) || a.added - b.added,
    );
    return { ...this.#counts, races, unshrunk: this.#groups.length - shrunk.length };
  }
}

/** Tries every single move, then seeded combinations. Once aborted, it gives what it has. */
export async function findRaces(
  search: Search,
  workers: readonly Worker[],
  { onProgress, signal }: Watching<Progress> = {},
): Promise<Progress> {
  checkRoom(search.scenario);
  const tally = new Tally(search);
  const keepBusy = async (worker: Worker) => {
    for (let work = tally.next(); work && !signal?.aborted; work = tally.next()) {
      const { job, group } = work;
      const result = await worker(job);
      if (signal?.aborted) return;
      if ('batch' in result && 'batch' in job) tally.add(job.batch, result.batch);
      else if ('race' in result && 'shrink' in job && group?.hit === job.shrink) group.race = result.race;
      onProgress?.(tally.progress);
    }
  };
  await untilDoneOrAborted(workers.map(keepBusy), signal);
  return tally.progress;
}
