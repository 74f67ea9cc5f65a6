import { greatest } from 'd3-array';
import { judge, type Judgement } from '../../judge/judge.ts';
import { libraryEntry } from '../../library/index.ts';
import type { LibraryEntry } from '../../library/types.ts';
import type { EventKind } from '../../model/log/meanings.ts';
import type { Scenario } from '../../scenario/types.ts';
import { onVersions } from '../../versions/profiles.ts';
import type { Case } from '../cases.ts';
import type { DiagnosedCase } from '../diagnose/diagnose.ts';
import { profilesFor, profileWithBug, showsBug } from '../diagnose/profiles.ts';
import { isSetback, type Comparable } from '../comparable.ts';
import type { ObservedEvent, VersionHints } from '../observations.ts';
import { casesOfRun, observeRun } from '../simulated/observe-run.ts';
import { foldsInFocus, foldRepeats, type Repeated } from '../repeats.ts';
import { stuckPodsIn } from '../worries.ts';
import { adjustmentsFor, strayDeletions, withDragsApplied, withoutOneDeletion } from './adjustments.ts';
import { align, type Alignment } from './align.ts';
import { contradictionsOf } from './contradictions.ts';
import { withRealNames } from './real-names.ts';
import { sketchScenario } from './sketch.ts';

export interface Fit extends Alignment {
  readonly run: Judgement;
  /** The scenario's volume that stands for the observed one. */
  readonly volume: string;
  /** All that happens to it in the run. */
  readonly folds: readonly Repeated<Comparable>[];
  readonly contradictions: readonly string[];
}

export interface ReproduceOptions {
  /** The name of the library bug to start from. With null, the scenario is sketched from the events alone. */
  readonly bug: string | null;
  readonly keepNames: boolean;
}

/** The model has no event that these lines could be matched with. */
const UNMODELLED: ReadonlySet<EventKind> = new Set([
  'attach-wanted',
  'pod-seen',
  'unmount-started',
  'node-ready',
]);
const MOST_MODEL_FOLDS = 400;
/** The search is bounded by work and not by time, so that the same logs give the same scenario. */
const BUDGET = { runs: 40, events: 20_000 };
const LEAST_DRIFT_MS = 200;
const LEAST_GAIN = 0.002;
const SEEDS_TRIED = 30;
/** A contradiction takes as much from the score as a matched setback adds. */
const CONTRADICTION_COST = 2;

class Search {
  readonly #subject: Case;
  readonly #observed: readonly Repeated<ObservedEvent>[];
  readonly #entry: LibraryEntry | undefined;
  readonly #tried = new Set<string>();
  #events = 0;

  constructor(subject: Case, observed: readonly Repeated<ObservedEvent>[], entry: LibraryEntry | undefined) {
    this.#subject = subject;
    this.#observed = observed;
    this.#entry = entry;
  }

  /** Undefined if the scenario has lost the bug. */
  async fit(scenario: Scenario): Promise<Fit | undefined> {
    const run = judge(scenario);
    this.#tried.add(JSON.stringify(scenario));
    this.#events += run.trace.events.length;
    if (this.#entry && !showsBug(run, this.#entry)) return undefined;
    const fits = casesOfRun(run, (await observeRun(run)).all).map((modelled) => {
      const folds = foldRepeats(modelled.events).slice(0, MOST_MODEL_FOLDS);
      const alignment = align(this.#observed, folds);
      const contradictions = contradictionsOf(alignment, this.#subject, modelled, run);
      const score = alignment.score - CONTRADICTION_COST * contradictions.length;
      return { ...alignment, score, contradictions, run, volume: modelled.volume ?? '', folds };
    });
    return greatest(fits, ({ score }) => score);
  }

  /** Takes the worst drift that some adjustment lessens, again and again. */
  async improve(best: Fit): Promise<Fit> {
    const drifts = best.drifts
      .filter(({ byMs }) => Math.abs(byMs) >= LEAST_DRIFT_MS)
      .sort((a, b) => b.error - a.error);
    for (const scenario of drifts.flatMap((drift) => adjustmentsFor(best.run, drift))) {
      if (this.#tried.size >= BUDGET.runs || this.#events >= BUDGET.events) break;
      if (this.#tried.has(JSON.stringify(scenario))) continue;
      const next = await this.fit(scenario);
      if (!next || strayDeletions(next.run) > strayDeletions(best.run)) continue;
      if (next.score > best.score + LEAST_GAIN) return this.improve(next);
    }
    return best;
  }
}

function startingPoints(
  events: readonly ObservedEvent[],
  version: VersionHints,
  entry?: LibraryEntry,
): Scenario[] {
  const profiles = profilesFor(version);
  // Among equals the first is kept, so the newest goes first.
  if (!entry)
    return profiles
      .toReversed()
      .flatMap((profile) =>
        (['pod', 'outsider'] as const).map((heldBy) => sketchScenario(events, profile, heldBy)),
      );
  const profile = profileWithBug(entry, profiles) ?? entry.scenario.profile;
  const scenario = withDragsApplied(judge(onVersions(entry.scenario, { profile })));
  const losesNode = events.some(({ kind }) => kind === 'node-not-ready' || kind === 'node-deleted');
  return [scenario, ...(losesNode ? withoutOneDeletion(scenario) : [])];
}

/** Randomness is keyed by event ids, which hold names. So a renamed run may need another seed to go the same way. */
async function renamed(search: Search, fit: Fit, real: string | null): Promise<Fit> {
  const scenario = withRealNames(fit.run.scenario, fit.pairings, { model: fit.volume, real });
  for (let seed = scenario.seed; seed < scenario.seed + SEEDS_TRIED; seed++) {
    const next = await search.fit({ ...scenario, seed });
    if (next) return next;
  }
  return fit;
}

/** If only snapshots show trouble, the run of a diagnosed bug is accepted, and a sketched one is not. */
function showsTheTrouble(
  { pairings }: Fit,
  { troubled, facts }: DiagnosedCase,
  entry?: LibraryEntry,
): boolean {
  const setbacks = pairings.filter(({ observed }) => isSetback(observed.event));
  if (setbacks.length > 0) return setbacks.some(({ model }) => model);
  return (
    entry !== undefined ||
    (!troubled && stuckPodsIn(facts).length === 0 && pairings.some(({ model }) => model))
  );
}

/** A scenario whose run follows one volume's events as closely as a short search finds. Null if none shows any of their trouble. */
export async function fitScenario(
  subject: DiagnosedCase,
  version: VersionHints,
  { bug, keepNames }: ReproduceOptions,
): Promise<Fit | null> {
  const observed = foldsInFocus(foldRepeats(subject.events)).filter(
    ({ event }) => !UNMODELLED.has(event.kind),
  );
  const entry = bug === null ? undefined : libraryEntry(bug);
  const title = entry ? `One possible cause: ${entry.title}` : 'One possible run behind imported logs';
  const search = new Search(subject, observed, entry);
  const starts: Fit[] = [];
  const events = observed.map(({ event }) => event);
  for (const scenario of startingPoints(events, version, entry)) {
    const fit = scenario.actions.length > 0 && (await search.fit({ ...scenario, title }));
    if (fit) starts.push(fit);
  }
  const start = greatest(starts, ({ score }) => score);
  if (!start) return null;
  const best = await search.improve(start);
  if (!showsTheTrouble(best, subject, entry)) return null;
  return keepNames ? renamed(search, best, subject.volume) : best;
}
