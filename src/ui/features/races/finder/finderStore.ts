import { create } from 'zustand';
import { isFoundRace } from '../../../../library/plots.ts';
import { ScenarioError } from '../../../../scenario/error.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { DEFAULT_RUNS } from '../../../../search/bounds.ts';
import { findRaces } from '../../../../search/find.ts';
import { DEFAULT_FAULTS, faultsOn } from '../../../../search/moves.ts';
import type { Progress, Race, Search } from '../../../../search/types.ts';
import { useWorkbench } from '../../../state/store.ts';
import { startPool } from './pool.ts';

export interface Choices extends Omit<Search, 'scenario'> {
  readonly keepsEdits: boolean;
  /** The switches that are being tried as a fix. */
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
  /** The results of the subject's searches that have been opened. Going from one to the next keeps the search. */
  readonly visited: readonly Scenario[];
  readonly choices: Choices;
  readonly attempt: Attempt | null;
  /** The last finished search of the subject with no fix on, against which a fix is measured. */
  readonly unfixed: Attempt | null;
  /** The search with no fix on that follows one with a fix, if there was none to measure it against. */
  readonly comparing: Attempt | null;
}

export const useFinder = create<Finder>()(() => ({
  subject: null,
  visited: [],
  choices: { faults: DEFAULT_FAULTS, finding: null, runs: DEFAULT_RUNS, seed: 1, keepsEdits: true, fix: {} },
  attempt: null,
  unfixed: null,
  comparing: null,
}));

let running: AbortController | undefined;

export function choose(change: Partial<Choices>): void {
  useFinder.setState(({ choices }) => ({ choices: { ...choices, ...change } }));
}

export function stopSearch(): void {
  running?.abort();
}

export function hasFix({ choices }: Attempt): boolean {
  return Object.keys(choices.fix).length > 0;
}

/** Whether `unfixed` is the search that `attempt` would be with no fix on. */
export function isBaselineOf(unfixed: Attempt | null, attempt: Attempt): unfixed is Attempt {
  return JSON.stringify({ ...attempt.choices, fix: {} }) === JSON.stringify(unfixed?.choices);
}

/** `report` hears of every state of the attempt, the last included. */
async function perform(
  subject: Scenario,
  choices: Choices,
  signal: AbortSignal,
  report: (attempt: Attempt) => void,
): Promise<Attempt> {
  const { keepsEdits, fix, ...bounds } = choices;
  const scenario = {
    ...subject,
    switches: { ...subject.switches, ...fix },
    edits: keepsEdits ? subject.edits : [],
  };
  const search = { ...bounds, scenario, faults: faultsOn(scenario, bounds.faults) };
  let attempt: Attempt = { search, choices, state: 'running', progress: null };
  const show = (change: Partial<Attempt>) => report((attempt = { ...attempt, ...change }));

  report(attempt);
  const pool = startPool();
  try {
    const onProgress = (progress: Progress) => show({ progress });
    const progress = await findRaces(search, pool.workers, { signal, onProgress });
    show({ state: signal.aborted ? 'stopped' : 'done', progress });
  } catch (error) {
    const problem =
      error instanceof ScenarioError ? error.message : 'A worker failed, so the search has stopped.';
    show({ state: 'failed', problem });
  } finally {
    pool.stop();
  }
  return attempt;
}

export async function startSearch(): Promise<void> {
  stopSearch();
  const { subject, choices, unfixed } = useFinder.getState();
  if (!subject) return;
  const own = (running = new AbortController());
  const showAs = (role: 'attempt' | 'comparing') => (attempt: Attempt) => {
    const isBaseline = attempt.state === 'done' && !hasFix(attempt);
    if (running === own) useFinder.setState({ [role]: attempt, ...(isBaseline && { unfixed: attempt }) });
  };

  useFinder.setState({ comparing: null });
  const attempt = await perform(subject, choices, own.signal, showAs('attempt'));
  if (attempt.state === 'done' && hasFix(attempt) && !isBaselineOf(unfixed, attempt))
    await perform(subject, { ...choices, fix: {} }, own.signal, showAs('comparing'));
}

export function openRace({ scenario, eventId }: Race): void {
  useFinder.setState(({ visited }) => ({ visited: [...visited, scenario] }));
  const { open, select } = useWorkbench.getState();
  open({ scenario });
  select(eventId);
}

function belongsToSearch(scenario: Scenario): boolean {
  const { subject, visited } = useFinder.getState();
  return scenario === subject || visited.includes(scenario);
}

/** Searches the scenario on screen, with the choices as they are if it is the subject already. */
export function searchOnScreen(): void {
  const { scenario, analysis } = useWorkbench.getState();
  const { subject, visited } = useFinder.getState();
  if (scenario !== subject) {
    useFinder.setState({ subject: scenario, visited: [], unfixed: null });
    // A run that is already broken hides most of what could break it. But a result without its edits is only the
    // scenario that it was found in.
    const isResult = visited.includes(scenario) || isFoundRace(scenario);
    choose({ keepsEdits: isResult || analysis.verdict === 'healthy', fix: {} });
  }
  void startSearch();
}

/** Searches the scenario on screen, unless the results at hand are of it or led to it. */
export function searchIfNew(scenario: Scenario): void {
  if (!belongsToSearch(scenario)) searchOnScreen();
}

useWorkbench.subscribe((now, before) => {
  if (now.opened === before.opened || belongsToSearch(now.scenario)) return;
  stopSearch();
  running = undefined;
  useFinder.setState(useFinder.getInitialState());
});
