import { splitEventId } from '../../engine/event-id.ts';
import { judge, type Judgement } from '../../judge/judge.ts';
import { faultsFor, type TraceEvent } from '../../model/trace.ts';
import { withShift } from '../../scenario/edits.ts';
import type { Edit, FaultWindow, Scenario } from '../../scenario/types.ts';
import { BOUNDS } from '../bounds.ts';

/** A fault window that stands for a fault on one call is open for this long on each side of the call. */
const WINDOW_MARGIN_MS = 5000;
/** A moved event is put back after each of this many events that led up to it. */
const ANCHORS = 4;

function eventIn({ trace }: Judgement, id: string): TraceEvent | undefined {
  return trace.events.find((event) => event.id === id);
}

/** The edits that did something at home, and do nothing in `run`. The two runs have the same edits. */
export function lostEdits(home: Judgement, run: Judgement): Edit[] {
  return home.scenario.edits.filter(
    (_, index) => home.trace.edits[index] === 'applied' && run.trace.edits[index] !== 'applied',
  );
}

/** The events of `run` that do the same to the same volume as `id` does at home, the nearest in time first. */
function counterparts(id: string, home: Judgement, run: Judgement): TraceEvent[] {
  const own = eventIn(home, id);
  if (!own) return [];
  const { actor, kind, call, volume } = own.route.about;
  const isAlike = ({ id: other, route: { about } }: TraceEvent) =>
    about.actor === actor &&
    about.kind === kind &&
    about.call === call &&
    about.volume === volume &&
    splitEventId(other).occurrence <= BOUNDS.rounds;
  const distance = ({ atMs }: TraceEvent) => Math.abs(atMs - own.atMs);
  return run.trace.events
    .filter(isAlike)
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, BOUNDS.rounds);
}

function moved(edit: Edit, home: Judgement, run: Judgement): Edit[] {
  if ('after' in edit && eventIn(run, edit.event))
    return counterparts(edit.after, home, run).map(({ id }) => ({ ...edit, after: id }));
  const isTaken = (id: string) =>
    run.scenario.edits.some((other) => other.event === id && 'fault' in other === 'fault' in edit);
  return counterparts(edit.event, home, run)
    .filter(
      (event) =>
        !isTaken(event.id) && (!('fault' in edit) || faultsFor(event, run.config).includes(edit.fault.kind)),
    )
    .map(({ id }) => ({ ...edit, event: id }));
}

function asWindow(edit: Edit, home: Judgement): FaultWindow | undefined {
  const event = eventIn(home, edit.event);
  if (!event || !('fault' in edit)) return undefined;
  const { fault } = edit;
  const { call } = event.route.about;
  const span = { fromMs: Math.max(0, event.atMs - WINDOW_MARGIN_MS), untilMs: event.atMs + WINDOW_MARGIN_MS };
  if (fault.kind === 'unmount-fails') return { ...fault, ...span };
  if (fault.kind !== 'stale-read') return call && { ...fault, ...span, call };
  return call === 'DescribeVolumes' || call === 'DescribeInstances' ? { ...fault, ...span, call } : undefined;
}

/** The scenario of `run` with its lost edits put on the corresponding events, and then with fault windows for them. */
export function withEditsCarried(home: Judgement, run: Judgement): Scenario[] {
  const { scenario } = run;
  const lost = lostEdits(home, run);
  const kept = scenario.edits.filter((edit) => !lost.includes(edit));
  const options = lost.map((edit) => moved(edit, home, run));
  const onEvents = Array.from({ length: Math.max(0, ...options.map(({ length }) => length)) }, (_, rank) => ({
    ...scenario,
    edits: [...kept, ...options.flatMap((own) => own[rank] ?? own[0] ?? [])],
  }));
  const windows = lost.flatMap((edit) => asWindow(edit, home) ?? []);
  const inWindows = { ...scenario, edits: kept, faults: [...scenario.faults, ...windows] };
  return windows.length > 0 ? [...onEvents, inWindows] : onEvents;
}

/**
 * The scenario of `run` with one shift changed, so that its event comes as long after an earlier event as it does at
 * home. A shift counts from the clock, so it misses a narrow window that another release opens a second later.
 */
export function withShiftsAimed(home: Judgement, run: Judgement): Scenario[] {
  const { scenario } = run;
  return scenario.edits.flatMap((edit) => {
    const [own, here] = [eventIn(home, edit.event), eventIn(run, edit.event)];
    if (!own || !here || !edit.enabled || !('shiftMs' in edit)) return [];
    // An event that comes too early can keep the one that it should follow from occurring.
    const unshifted = judge(withShift(scenario, edit.event, 0));
    const shifts = home.trace.events
      .slice(0, own.index)
      .filter(({ route }) => route.about.volume !== undefined)
      .slice(-ANCHORS)
      .flatMap((anchor) => {
        const there = eventIn(run, anchor.id) ?? eventIn(unshifted, anchor.id);
        return there ? [there.atMs + (own.atMs - anchor.atMs) - here.plannedMs] : [];
      });
    return [...new Set(shifts.toReversed())]
      .filter((shiftMs) => shiftMs !== edit.shiftMs)
      .map((shiftMs) => withShift(scenario, edit.event, shiftMs));
  });
}
