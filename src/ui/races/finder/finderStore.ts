import { create } from 'zustand';
import type { Analysis } from '../../../analysis/types.ts';
import { ScenarioError } from '../../../scenario/error.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { DEFAULT_RUNS } from '../../../search/bounds.ts';
import { findRaces } from '../../../search/find.ts';
import { SEARCH_FAULTS, type SearchFault } from '../../../search/moves.ts';
import type { Progress, Search } from '../../../search/types.ts';
import { startPool } from './pool.ts';

export interface Choices {
  readonly faults: readonly SearchFault[];
  readonly finding: FindingKind | null;
  readonly runs: number;
  readonly seed: number;
  readonly keepsEdits: boolean;
  /** The switches whose worth is being tried. */
  readonly fix: Scenario['switches'];
}

export interface Attempt {
  readonly search: Search;
  readonly choices: Choices;
  readonly progress: Progress | null;
  readonly state: 'running' | 'done' | 'stopped' | 'failed';
  readonly problem?: string;
}

interface Finder {
  /** The scenario that the choices are about. */
  readonly subject: Scenario | null;
  readonly choices: Choices;
  readonly attempt: Attempt | null;
  /** The last finished search of the subject with no fix on, against which a fix is measured. */
  readonly unfixed: Attempt | null;
}

export const useFinder = create<Finder>()(() => ({
  subject: null,
  choices: { faults: SEARCH_FAULTS, finding: null, runs: DEFAULT_RUNS, seed: 1, keepsEdits: true, fix: {} },
  attempt: null,
  unfixed: null,
}));

let running: AbortController | undefined;

export function choose(change: Partial<Choices>): void {
  useFinder.setState(({ choices }) => ({ choices: { ...choices, ...change } }));
}

export function stopSearch(): void {
  running?.abort();
}

export async function startSearch(): Promise<void> {
  stopSearch();
  const { subject, choices } = useFinder.getState();
  if (!subject) return;
  const { keepsEdits, fix, ...bounds } = choices;
  const scenario = {
    ...subject,
    switches: { ...subject.switches, ...fix },
    edits: keepsEdits ? subject.edits : [],
  };
  const search = { ...bounds, scenario };
  const own = (running = new AbortController());
  const show = (state: Attempt['state'], progress: Progress | null, problem?: string) => {
    const attempt = { search, choices, state, progress, problem };
    const isBaseline = state === 'done' && Object.keys(fix).length === 0;
    if (running === own) useFinder.setState({ attempt, ...(isBaseline && { unfixed: attempt }) });
  };

  show('running', null);
  const pool = startPool();
  try {
    const onProgress = (progress: Progress) => show('running', progress);
    const progress = await findRaces(search, pool.workers, { signal: own.signal, onProgress });
    show(own.signal.aborted ? 'stopped' : 'done', progress);
  } catch (error) {
    const problem =
      error instanceof ScenarioError ? error.message : 'A worker failed, so the search has stopped.';
    show('failed', useFinder.getState().attempt?.progress ?? null, problem);
  } finally {
    pool.stop();
  }
}

/** Searches the run on screen, unless the results at hand are of it or led to it. */
export function turnTo({ scenario, verdict }: Analysis): void {
  const { subject, attempt } = useFinder.getState();
  if (scenario === subject || attempt?.progress?.races.some((race) => race.scenario === scenario)) return;
  useFinder.setState({ subject: scenario, unfixed: null });
  // A run that is already broken hides most of what could break it.
  choose({ keepsEdits: verdict === 'healthy', fix: {} });
  void startSearch();
}
