import { greatest } from 'd3-array';
import { judge, type Judgement } from '../../judge/judge.ts';
import { libraryEntry } from '../../library/index.ts';
import type { LibraryEntry } from '../../library/types.ts';
import type { EventKind } from '../../model/log/meanings.ts';
import type { Scenario } from '../../scenario/types.ts';
import { cloudOf, onVersions, type VersionChoice } from '../../versions/profiles.ts';
import { CLOUD_ADVICE } from '../diagnose/clouds.ts';
import { isOnlyTyped, type DiagnosedCase } from '../diagnose/diagnose.ts';
import { choicesFor } from '../diagnose/profiles.ts';
import type { Setting } from '../diagnose/setting.ts';
import { isShared } from '../cases.ts';
import { isSetback, type Comparable } from '../comparable.ts';
import type { ObservedEvent } from '../observations.ts';
import { casesOfRun, observeRun } from '../simulated/observe-run.ts';
import { foldsInFocus, foldRepeats, type Repeated } from '../repeats.ts';
import { stuckPodsIn } from '../worries.ts';
import { adjustmentsFor, strayDeletions, withDragsApplied, withoutOneDeletion } from './adjustments.ts';
import { align, type Alignment } from './align.ts';
import { contradictionsIn } from './contradictions.ts';
import { plotsFor } from './plots.ts';
import { withRealNames } from './real-names.ts';
import { isHeldElsewhere, sketchScenario } from './sketch.ts';

export interface Fit extends Alignment {
  readonly run: Judgement;
  /** The scenario's volume that stands for the observed one. */
  readonly volume: string;
  /** All that happens to it in the run. */
  readonly folds: readonly Repeated<Comparable>[];
  readonly contradictions: number;
}

export interface ReproduceOptions {
  /** The name of the library bug to start from. With null, it is the first that is diagnosed, or else none. */
  readonly bug: string | null;
  readonly keepNames: boolean;
}

/** The model has no event that these lines could be matched with. */
const UNMODELLED: ReadonlySet<EventKind> = new Set([
  'attach-wanted',
  'pod-seen',
  'pod-prepared',
  'unmount-started',
  'node-ready',
  'plugin-registered',
  'claim-freed',
  'claim-bound',
]);
const MOST_MODEL_FOLDS = 400;
/** The search is bounded by work and not by time, so that the same logs give the same scenario. */
const BUDGET = { runs: 40, events: 20_000 };
const LEAST_DRIFT_MS = 200;
const LEAST_GAIN = 0.002;
const MOST_CHOICES = 2;

const SEEDS_TRIED = 30;
/** A run with a contradiction is not offered, so no number of matches makes up for one. */
const CONTRADICTION_COST = 1000;

function showsBug({ findings }: Judgement, { bug }: LibraryEntry): boolean {
  return bug?.expected.findings.every((kind) => findings.some((finding) => finding.kind === kind)) ?? false;
}

class Search {
  readonly #subject: DiagnosedCase;
  readonly #observed: readonly Repeated<ObservedEvent>[];
  readonly #entry: LibraryEntry | undefined;
  readonly #tried = new Set<string>();
  #events = 0;

  constructor(
    subject: DiagnosedCase,
    observed: readonly Repeated<ObservedEvent>[],
    entry: LibraryEntry | undefined,
  ) {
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
    const fits = casesOfRun(run, await observeRun(run)).map((modelled) => {
      const folds = foldRepeats(modelled.events).slice(0, MOST_MODEL_FOLDS);
      const alignment = align(this.#observed, folds);
      const volume = modelled.volume ?? '';
      const contradictions = contradictionsIn(
        alignment,
        this.#subject,
        run,
        modelled,
        this.#entry !== undefined,
      );
      return {
        ...alignment,
        score: alignment.score - CONTRADICTION_COST * contradictions,
        contradictions,
        run,
        volume,
        folds,
      };
    });
    return greatest(fits, ({ score }) => score);
  }

  /** Takes the worst drift that some adjustment lessens, again and again. */
  async improve(best: Fit): Promise<Fit> {
    // A sketch already has each pod come and go on time, and with no setback there is nothing else to time.
    if (!this.#subject.troubled && !this.#subject.events.some(isSetback)) return best;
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

function onChoices(scenario: Scenario, choices: readonly VersionChoice[]): Scenario[] {
  const isOwn = choices.some(({ profile }) => profile === scenario.profile);
  return isOwn ? [scenario] : choices.map((choice) => onVersions(scenario, choice));
}

/** The bug's own scenario, on the versions of the logs and then on its own. */
function ofBug(
  { scenario }: LibraryEntry,
  { events }: DiagnosedCase,
  choices: readonly VersionChoice[],
): Scenario[] {
  const losesNode = events.some(({ kind }) => kind === 'node-not-ready' || kind === 'node-deleted');
  return [...new Set([...onChoices(scenario, choices), scenario])].flatMap((each) => {
    const moved = withDragsApplied(judge(each));
    return [moved, ...(losesNode ? withoutOneDeletion(moved) : [])];
  });
}

/** No line tells a stopped kubelet from a machine that is off, and only the second lets a forced detach finish. */
function withMachinesOff(scenario: Scenario): Scenario[] {
  const has = (verb: string) => scenario.actions.some((action) => action.do === verb);
  if (!has('stop-kubelet') || has('start-kubelet')) return [scenario];
  const by = (verb: 'stop-instance' | 'terminate-instance') => ({
    ...scenario,
    actions: scenario.actions.map((action) =>
      action.do === 'stop-kubelet' ? { ...action, do: verb } : action,
    ),
  });
  return [scenario, by('stop-instance'), by('terminate-instance')];
}

/** Scenarios to start from: those made from the events, the shortest that give the cause, and the library bugs that end in it. */
function withoutBug(
  { causes: [cause], reading }: DiagnosedCase,
  events: readonly ObservedEvent[],
  choices: readonly VersionChoice[],
): Scenario[] {
  const holders = events.some(isHeldElsewhere) ? (['pod', 'outsider'] as const) : (['pod'] as const);
  // Where later releases refuse a delete themselves, only an older one passes on the cloud's own refusal.
  const older = choices
    .slice(MOST_CHOICES)
    .filter(
      (choice) => cause?.id === 'delete-blocked' && CLOUD_ADVICE[cloudOf(choice).id].refusedStaysReleased,
    );
  return [
    ...choices
      .slice(0, cause ? MOST_CHOICES : 1)
      .flatMap((choice) => [
        ...holders.flatMap((heldBy) => withMachinesOff(sketchScenario(events, choice, heldBy))),
        ...(cause ? plotsFor(cause, choice) : []),
      ]),
    ...older.flatMap((choice) => (cause ? plotsFor(cause, choice) : [])),
    ...reading
      .flatMap((name) => libraryEntry(name)?.scenario ?? [])
      .flatMap((scenario) => onChoices(scenario, choices).slice(0, 1)),
  ];
}

/** Randomness is keyed by event ids, which hold names. So a renamed run may need another seed to go the same way. */
async function renamed(search: Search, fit: Fit, real: string | null): Promise<Fit> {
  const scenario = withRealNames(fit.run.scenario, fit.pairings, { model: fit.volume, real });
  for (let seed = scenario.seed; seed < scenario.seed + SEEDS_TRIED; seed++) {
    const next = await search.fit({ ...scenario, seed });
    if (next?.contradictions === 0) return next;
  }
  return fit;
}

/** With no cause to show, a run stands for the logs only if it has each of their setbacks, and none of their pods is stuck. */
function followsAll({ pairings }: Fit, subject: DiagnosedCase): boolean {
  const isLacking = pairings.some(
    ({ observed, model }) => !model && isSetback(observed.event) && !isShared(observed.event),
  );
  return !isLacking && stuckPodsIn(subject.facts).length === 0 && pairings.some(({ model }) => model);
}

async function bestFit(search: Search, scenarios: readonly Scenario[], title: string): Promise<Fit | null> {
  const starts: Fit[] = [];
  for (const scenario of scenarios) {
    const fit = scenario.actions.length > 0 && (await search.fit({ ...scenario, title }));
    if (fit) starts.push(fit);
  }
  const start = greatest(starts, ({ score }) => score);
  const best = start && (await search.improve(start));
  return best?.contradictions === 0 ? best : null;
}

/** A scenario whose run shows one volume's cause, contradicts none of its lines, and follows them as closely as a short search finds. */
export async function fitScenario(
  subject: DiagnosedCase,
  { version, cloud }: Setting,
  { bug, keepNames }: ReproduceOptions,
): Promise<Fit | null> {
  if (isOnlyTyped(subject)) return null;
  const observed = foldsInFocus(foldRepeats(subject.events)).filter(
    ({ event }) => !UNMODELLED.has(event.kind),
  );

  const events = observed.map(({ event }) => event);
  const choices = choicesFor(version, cloud);
  const named = libraryEntry(bug ?? subject.diagnoses[0]?.name ?? '');
  if (named && cloudOf(named.scenario) !== cloud) return null;
  for (const entry of named ? [named, ...(bug === null ? [undefined] : [])] : [undefined]) {
    const search = new Search(subject, observed, entry);
    const fit = entry
      ? await bestFit(search, ofBug(entry, subject, choices), `One possible cause: ${entry.title}`)
      : await bestFit(search, withoutBug(subject, events, choices), 'One possible run behind imported logs');
    if (fit && (subject.troubled || followsAll(fit, subject)))
      return keepNames ? renamed(search, fit, subject.volume) : fit;
  }
  return null;
}
