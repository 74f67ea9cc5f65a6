import TinyQueue from 'tinyqueue';
import type { FindingKind, Verdict } from '../scenario/names.ts';
import { land, timesPassed, type Landing, type Sweep } from './landings.ts';

/** Where nothing suggests a boundary between windows, the range is still sampled in about this many parts. */
const SAMPLES = 64;
/** Simulated events, after which only known boundaries are refined. It bounds the work alike on any machine. */
const EVENT_BUDGET = 600_000;
/** Refining those boundaries may take this many times the budget. Only a very large scenario needs more. */
const BOUNDARY_ALLOWANCE = 10;
/** No windows are reported while an untried stretch has more than this share, since it could hide a wide window. */
const WIDEST_UNSEEN_SHARE = 1 / 32;

/** Two landings this far apart can behave alike only because a loop's period lies between them, so a third must agree. */
const WIDEST_TRUSTED_MS = 2000;

/** The landing times that give one verdict, both ends included. */
export interface RaceWindow {
  readonly fromMs: number;
  readonly toMs: number;
  readonly verdict: Verdict;
  /** Each kind that some landing in it gave. */
  readonly findings: readonly FindingKind[];
}

export interface RaceWindows {
  /** In order, covering the whole range of the sweep. */
  readonly windows: readonly RaceWindow[];
  readonly runs: number;
  /** The widest stretch left in which the run changes without having been tried. 0 if there is none. */
  readonly unsureMs: number;
  readonly done: boolean;
}

/** Why a stretch between two tried landings needs another. The lowest goes first. */
const NEED = { boundary: 0, untried: 1, behaviour: 2 } as const;

interface Stretch {
  readonly from: Landing;
  readonly to: Landing;
  /** The untried times of other events within it. */
  readonly passed: readonly number[];
  /** True if it is part of a stretch whose ends behaved alike. */
  readonly isConfirmed?: boolean;
}

interface Plan extends Stretch {
  readonly need: number;
  /** Its share of the sweep, in time or in other events, whichever is more. */
  readonly share: number;
  readonly nextMs: number;
}

function widthOf({ from, to }: Stretch): number {
  return to.atMs - from.atMs;
}

function planFor(stretch: Stretch, whole: Stretch): Plan | undefined {
  const { from, to, passed } = stretch;
  if (widthOf(stretch) <= 1) return undefined;
  const ofTime = widthOf(stretch) / widthOf(whole);
  const ofEvents = passed.length / Math.max(whole.passed.length, 1);
  const isBoundary = from.verdict !== to.verdict;
  const isWide = ofTime > 1 / SAMPLES;
  const isUntried = isWide || passed.length > 0;
  const isEven =
    from.behaviour === to.behaviour && (stretch.isConfirmed || widthOf(stretch) <= WIDEST_TRUSTED_MS);
  if (!isBoundary && !isUntried && isEven) return undefined;
  const eventMs = isBoundary || !isWide || ofEvents > ofTime ? passed[passed.length >> 1] : undefined;
  return {
    ...stretch,
    need: isBoundary ? NEED.boundary : isUntried ? NEED.untried : NEED.behaviour,
    share: Math.max(ofTime, ofEvents),
    nextMs: eventMs ?? from.atMs + Math.floor(widthOf(stretch) / 2),
  };
}

function windowsOf(landings: readonly Landing[]): RaceWindow[] {
  const windows: { fromMs: number; toMs: number; verdict: Verdict; findings: FindingKind[] }[] = [];
  for (const { atMs, verdict, findings } of landings.toSorted((a, b) => a.atMs - b.atMs)) {
    const last = windows.at(-1);
    if (last?.verdict === verdict) {
      last.toMs = atMs;
      last.findings = [...new Set([...last.findings, ...findings])];
    } else {
      if (last) last.toMs = atMs - 1;
      windows.push({ fromMs: atMs, toMs: atMs, verdict, findings: [...new Set(findings)] });
    }
  }
  return windows;
}

/**
 * Finds which landing times of one event give which verdict. It yields after every run, so that its caller can stop
 * or show progress: the windows so far if they have just changed, else null. It returns the last.
 *
 * It tries a time after each event that the moved one could pass. What follows from the moved event races too, so it
 * then halves every stretch whose two ends behave differently, down to the millisecond.
 */
export function* sweepWindows(
  sweep: Sweep,
  eventBudget = EVENT_BUDGET,
): Generator<RaceWindows | null, RaceWindows> {
  const landings: Landing[] = [];
  let events = 0;
  const tryAt = (atMs: number) => {
    const tried = land(sweep, atMs);
    landings.push(tried.landing);
    events += tried.trace.events.length;
    return tried;
  };

  const latest = tryAt(sweep.toMs);
  const whole = {
    from: tryAt(sweep.fromMs).landing,
    to: latest.landing,
    passed: timesPassed(latest.trace, sweep),
  };
  const open = new TinyQueue<Plan>([], (a, b) => a.need - b.need || b.share - a.share || a.nextMs - b.nextMs);
  const consider = (stretch: Stretch) => {
    const plan = planFor(stretch, whole);
    if (plan) open.push(plan);
  };
  const report = (done: boolean): RaceWindows => {
    const unsureMs = open.data.reduce((widest, plan) => Math.max(widest, widthOf(plan)), 0);
    return { windows: windowsOf(landings), runs: landings.length, unsureMs, done };
  };

  consider(whole);
  let unreported = true;
  for (let stretch = open.peek(); stretch; stretch = open.peek()) {
    if (events > eventBudget * (stretch.need === NEED.boundary ? BOUNDARY_ALLOWANCE : 1)) break;
    const isSteady: boolean =
      stretch.need === NEED.behaviour ||
      (stretch.need === NEED.untried && stretch.share <= WIDEST_UNSEEN_SHARE);
    yield unreported && isSteady ? report(false) : null;
    unreported = stretch.need === NEED.boundary || (unreported && !isSteady);

    open.pop();
    const { from, to, passed, nextMs: atMs } = stretch;
    const middle = tryAt(atMs).landing;
    unreported ||= middle.verdict !== from.verdict;
    const isConfirmed = from.behaviour === to.behaviour;
    consider({ from, to: middle, isConfirmed, passed: passed.filter((each) => each < atMs) });
    consider({ from: middle, to, isConfirmed, passed: passed.filter((each) => each > atMs) });
  }
  return report(true);
}

export function raceWindows(sweep: Sweep, eventBudget?: number): RaceWindows {
  const sweeping = sweepWindows(sweep, eventBudget);
  for (let step = sweeping.next(); ; step = sweeping.next()) if (step.done) return step.value;
}
