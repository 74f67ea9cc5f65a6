import { dequal } from 'dequal/lite';
import { eventId, splitEventId } from '../../engine/event-id.ts';
import { simulate } from '../simulate.ts';
import { notedIds, withNoteIds } from '../../scenario/notes.ts';
import type { Action, Edit, Scenario } from '../../scenario/types.ts';
import { idsIn, withIds } from './edit-ids.ts';
import { counterpart, lineageOf, type Lineage } from './lineage.ts';
import { reread } from '../../scenario/reread.ts';
import { scriptIds, STEP_LISTS, type StepList } from './script-ids.ts';

/** Each run that looks for an event holds up the page. Any further events are looked for in the last one. */
const MOST_RUNS = 20;

/** Where a step is after the change, or -1 if it has gone. */
type IndexAfter = (list: StepList, index: number) => number;

interface Carrying {
  readonly indexAfter?: IndexAfter;
  /** False for an edit that already has the ids of the changed scenario. */
  readonly isCarried?: (index: number) => boolean;
  /** The same for a note. */
  readonly isNoteCarried?: (index: number) => boolean;
}

/** For the id of each step's event, the id that it has after the change. Undefined if the step has gone. */
type StepIds = ReadonlyMap<string, string | undefined>;

/**
 * Ids name an event by its subject and its place in a series, so changing one step can give its id, and the ids of all
 * that follows from it, to other events. This keeps each edit and each note on the event that it was made on. If that
 * event has gone, it is left on an id that no event has.
 */
export function carryEdits(before: Scenario, after: Scenario, carrying: Carrying = {}): Scenario {
  const { indexAfter = (_, index) => index, isCarried = () => true, isNoteCarried = () => true } = carrying;
  const plotOf = ({ pods, actions, faults }: Scenario) => [pods, actions, faults];
  if (after.edits.length + notedIds(after).length === 0 || dequal(plotOf(before), plotOf(after)))
    return after;

  const steps = stepIds(before, after, indexAfter);
  // The edits are placed as if there were no notes, since a note must never change the run.
  const { edits, found } = carriedEdits(before, after, steps, isCarried);
  return withCarriedNotes(before, reread({ ...after, edits }), steps, found, isNoteCarried);
}

/** Adds an operator's actions. It goes through the reader, so that the result can always be shared, or else throws. */
export function withActions(scenario: Scenario, ...actions: readonly Action[]): Scenario {
  return carryEdits(scenario, reread({ ...scenario, actions: [...scenario.actions, ...actions] }));
}

/**
 * `carryEdits` for a scenario that is only tried, with steps added or left out. Its notes do not matter, and it need not be
 * one that the reader takes.
 */
export function carriedForTrial(before: Scenario, after: Scenario): Scenario {
  if (after.edits.length === 0) return after;
  const steps = stepIds(before, after, (list, index) =>
    after[list].findIndex((step) => step === before[list][index]),
  );
  return { ...after, edits: carriedEdits(before, after, steps, () => true).edits };
}

function stepIds(before: Scenario, after: Scenario, indexAfter: IndexAfter): StepIds {
  const steps = new Map<string, string | undefined>();
  for (const list of STEP_LISTS) {
    scriptIds(before)[list].forEach((edges, index) =>
      edges.forEach((id, edge) => steps.set(id, scriptIds(after)[list][indexAfter(list, index)]?.[edge])),
    );
  }
  return steps;
}

function carriedEdits(
  before: Scenario,
  after: Scenario,
  steps: StepIds,
  isCarried: (index: number) => boolean,
) {
  const settled = after.edits.filter((_, index) => !isCarried(index));
  const ids = new Set(after.edits.filter((edit) => !settled.includes(edit)).flatMap(idsIn));
  const found = new Map<string, string>();
  for (const [id, newId] of steps) if (newId !== undefined && ids.delete(id)) found.set(id, newId);

  const carried = (edit: Edit) =>
    settled.includes(edit) ? edit : withIds(edit, (id) => found.get(id) ?? id);
  const runWith = (edits: readonly Edit[]) => lineageOf(simulate({ ...after, edits: edits.map(carried) }));
  const isPlaced = (edit: Edit) => settled.includes(edit) || idsIn(edit).every((id) => found.has(id));

  if (ids.size > 0) {
    const sought = soughtIn(before, [...ids], steps);
    let now = runWith(after.edits);
    const isUnmoved = ({ id, old, event }: Sought) =>
      event ? counterpart(id, old, now) === id : !now.byId.has(id) && ![...found.values()].includes(id);
    if (!sought.every(isUnmoved)) {
      // An edit shapes the run that comes after it, so each event is looked for with only the earlier edits in force.
      sought.forEach((each, runs) => {
        if (runs < MOST_RUNS) now = runWith(after.edits.filter(isPlaced));
        found.set(each.id, newIdOf(each, now, new Set(found.values())));
      });
    }
  }
  return { edits: after.edits.map(carried), found };
}

/** `ofEdits` has the new ids of the edits' events, so that a note stays with an edit on the same event. */
function withCarriedNotes(
  before: Scenario,
  after: Scenario,
  steps: StepIds,
  ofEdits: ReadonlyMap<string, string>,
  isCarried: (index: number) => boolean,
): Scenario {
  const found = new Map(ofEdits);
  for (const [id, newId] of steps) if (newId !== undefined) found.set(id, newId);
  const ids = new Set(notedIds(after).filter((id) => !found.has(id)));
  if (ids.size > 0) {
    const now = lineageOf(simulate(after));
    for (const each of soughtIn(before, [...ids], steps))
      found.set(each.id, newIdOf(each, now, new Set(found.values())));
  }
  return withNoteIds(after, (id, index) => (isCarried(index) ? (found.get(id) ?? id) : id));
}

type Sought = ReturnType<typeof soughtIn>[number];

/** Each id with the run that it is known from, in the order in which their edits take effect. */
function soughtIn(scenario: Scenario, ids: readonly string[], steps: StepIds) {
  const nameOf = (id: string) => (steps.has(id) ? (steps.get(id) ?? `gone ${id}`) : id);
  const trace = simulate(scenario);
  const whole = lineageOf(trace, nameOf);
  const sought = ids.map((id) => {
    // An edit that puts its event off until it is cancelled hides that event.
    const edits = scenario.edits.filter(
      (edit, index) => edit.event !== id || trace.edits[index] !== 'overtaken',
    );
    const old =
      edits.length < scenario.edits.length ? lineageOf(simulate({ ...scenario, edits }), nameOf) : whole;
    const event = old.byId.get(id)?.event;
    return { id, old, event, fromMs: event ? Math.min(event.plannedMs, event.atMs) : Number.MAX_VALUE };
  });
  return sought.sort((a, b) => a.fromMs - b.fromMs);
}

/** True if the id has passed to what a like step leads to, while the step that had it still leads to other things. */
function passedToLikeStep(id: string, old: Lineage, now: Lineage): boolean {
  const [was, is] = [old.byId.get(id)?.root, now.byId.get(id)?.root];
  if (!was || was.route.series !== is?.route.series) return false;
  const own = counterpart(was.id, old, now);
  return own !== is.id && [...now.byId.values()].some(({ event }) => own && event.cause?.id === own);
}

function newIdOf({ id, old, event }: Sought, now: Lineage, taken: ReadonlySet<string>): string {
  const same = counterpart(id, old, now);
  if (same !== undefined && !taken.has(same)) return same;
  const isFree = (other: string) => !taken.has(other) && counterpart(other, now, old) === undefined;
  if (isFree(id) && !passedToLikeStep(id, old, now)) return id;

  // An edit that has lost its event waits past the end of the series. One that was waiting takes an event that is new.
  for (let occurrence = 1; ; occurrence++) {
    const other = eventId(splitEventId(id).series, occurrence);
    if (isFree(other) && !(event && now.byId.has(other))) return other;
  }
}
