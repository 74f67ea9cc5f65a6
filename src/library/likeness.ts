import { dequal } from 'dequal/lite';
import { sameEdit, timingEditOf, withoutEdit } from '../scenario/edits.ts';
import type { FindingKind, Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { hasFix } from './fix.ts';
import { plotOf } from './plots.ts';
import type { BugNotes, LibraryEntry } from './types.ts';

// An entry's story and notes were written for one run. These functions tell which other runs they also describe.

/** The part of an analysis that is compared. */
export interface Run {
  readonly scenario: Scenario;
  readonly verdict: Verdict;
  readonly findings: readonly { readonly kind: FindingKind }[];
  readonly events: readonly { readonly id: string; readonly weight: string; readonly repeat: boolean }[];
}

/** Whether two scenarios have the same edits, leaving aside when the event `except` comes. */
export function sameEdits(a: Scenario, b: Scenario, except = ''): boolean {
  const editsOf = (scenario: Scenario) => withoutEdit(scenario, timingEditOf(scenario, except)).edits;
  const [inA, inB] = [editsOf(a), editsOf(b)];
  return inA.length === inB.length && inA.every((edit) => inB.some((other) => sameEdit(edit, other)));
}

/** Whether two scenarios made from one entry give the same run, leaving aside when the event `except` comes. */
export function sameSetup(a: Scenario, b: Scenario, except?: string): boolean {
  const settingsOf = ({ profile, versions, seed, phases, timings, switches, otherNodes }: Scenario) => [
    profile,
    versions,
    seed,
    phases,
    timings,
    switches,
    otherNodes,
  ];
  return dequal(settingsOf(a), settingsOf(b)) && plotOf(a) === plotOf(b) && sameEdits(a, b, except);
}

export function hasOnly({ findings }: Pick<Run, 'findings'>, kinds: readonly FindingKind[]): boolean {
  const found = new Set(findings.map(({ kind }) => kind));
  return found.size === kinds.length && kinds.every((kind) => found.has(kind));
}

export function endsLike(run: Run, { expected }: BugNotes): boolean {
  return run.verdict === expected.verdict && hasOnly(run, expected.findings);
}

function leadUpTo(eventId: string, { events }: Run): string[] {
  const index = events.findIndex(({ id }) => id === eventId);
  const told = events.filter(({ weight, repeat }, at) => at < index && weight === 'major' && !repeat);
  return told.map(({ id }) => id).toSorted();
}

const leadUps = new WeakMap<BugNotes, readonly string[]>();

/**
 * Whether a run is the bug of the `entry` that it was made from: only the bug's one drag differs, it lands between the same
 * events, and the run ends the same way. The ending alone would not do, since other races give the same findings.
 */
export function isLibraryBug(
  run: Run,
  entry: LibraryEntry | undefined,
  analyse: (scenario: Scenario) => Run,
): boolean {
  if (!entry?.bug) return false;
  const { scenario, bug } = entry;
  if (!sameSetup(run.scenario, scenario, bug.drag.event) || !endsLike(run, bug)) return false;
  if (sameEdits(run.scenario, scenario)) return true;
  if (!leadUps.has(bug)) leadUps.set(bug, leadUpTo(bug.drag.event, analyse(scenario)));
  return dequal(leadUps.get(bug), leadUpTo(bug.drag.event, run));
}

/** The findings that a bug's report does not show, in a run that ends as the bug does, or as its fix leaves it. */
export function inferredIn(run: Run, bug: BugNotes | undefined): readonly FindingKind[] {
  if (!bug) return [];
  const isLeft = bug.fix && hasFix(run.scenario, bug) && hasOnly(run, bug.fix.leaves);
  const isShown = bug.expected.findings.every((kind) => run.findings.some((each) => each.kind === kind));
  return isShown || isLeft ? bug.inferred : [];
}
