import { formatSpan, formatTime } from '../format.ts';
import type { Analysis, RunEvent } from '../types.ts';

/** Latencies jitter by less than this, so a smaller shift is not news by itself. */
const NOTICEABLE_MS = 1000;

export type Side = 'A' | 'B';

export interface Difference {
  /** `timing` keeps the same story in the same order; `plumbing` does not touch the story at all. */
  readonly kind: 'outcome' | 'only' | 'order' | 'moved' | 'timing' | 'plumbing';
  readonly atMs: number;
  /** The event of run A that is there, if any is. */
  readonly eventId: string | null;
  readonly volume: string | null;
  readonly sentence: string;
}

type Runs = Readonly<Record<Side, Analysis>>;

interface Step {
  readonly side: Side;
  readonly event: RunEvent;
  /** The same event in the other run. */
  readonly counterpart: RunEvent | undefined;
}

const OTHER = { A: 'B', B: 'A' } as const;

/** Versions hand out device names differently, and labels name their volume only when there are several. */
function gist({ label }: RunEvent): string {
  return label.replace(/ · \S+$/, '').replace(/xvd[a-z]+/g, 'xvd');
}

function quoted({ label }: RunEvent): string {
  return `“${label}”`;
}

function shiftOf({ event, counterpart = event }: Step): number {
  return counterpart.atMs - event.atMs;
}

function difference(kind: Difference['kind'], step: Step, sentence: string): Difference {
  const { side, event, counterpart } = step;
  const inA = side === 'A' ? event : shiftOf(step) === 0 ? counterpart : undefined;
  return { kind, atMs: event.atMs, eventId: inA?.id ?? null, volume: event.volumes[0] ?? null, sentence };
}

function shifted(step: Step): string {
  const direction = shiftOf(step) > 0 ? 'earlier' : 'later';
  return `${quoted(step.event)} comes ${formatSpan(shiftOf(step))} ${direction} in ${step.side}`;
}

/** The next step of each run, the earlier first. A run that has ended has none. */
function stepsAt(runs: Runs, events: Readonly<Record<Side, RunEvent | undefined>>): Step[] {
  return (['A', 'B'] as const)
    .flatMap((side) => {
      const event = events[side];
      return event ? [{ side, event, counterpart: runs[OTHER[side]].event(event.id) }] : [];
    })
    .toSorted((a, b) => a.event.atMs - b.event.atMs);
}

/** Says how two runs part, given that their next steps are not alike. */
function parting(lead: Step, rival: Step | undefined): Difference {
  const { side, event } = lead;
  if (rival && (rival.event.id === event.id || (!lead.counterpart && !rival.counterpart))) {
    const sentence = `${side} has ${quoted(event)} where ${rival.side} has ${quoted(rival.event)}.`;
    return difference('outcome', lead, sentence);
  }
  if (!lead.counterpart) return difference('only', lead, `Only ${side} has ${quoted(event)}.`);
  if (rival?.counterpart) {
    const sentence = `${quoted(event)} comes before ${quoted(rival.event)} in ${side}, and after it in ${rival.side}.`;
    return difference('order', lead, sentence);
  }
  if (rival && Math.abs(shiftOf(lead)) < NOTICEABLE_MS) return parting(rival, undefined);
  return difference('moved', lead, `${shifted(lead)}.`);
}

function firstParting(runs: Runs, inA: readonly RunEvent[], inB: readonly RunEvent[]): Difference[] {
  for (let index = 0; index < Math.max(inA.length, inB.length); index++) {
    const [A, B] = [inA[index], inB[index]];
    if (A && B && A.id === B.id && gist(A) === gist(B)) continue;
    const [lead, rival] = stepsAt(runs, { A, B });
    if (lead) return [parting(lead, rival)];
  }
  return [];
}

function firstShift(runs: Runs, story: readonly RunEvent[]): Difference | undefined {
  const steps = story
    .flatMap((A) => stepsAt(runs, { A, B: runs.B.event(A.id) }).slice(0, 1))
    .filter((step) => shiftOf(step) !== 0);
  const step = steps.find((each) => Math.abs(shiftOf(each)) >= NOTICEABLE_MS) ?? steps[0];
  return step && difference('timing', step, `The same things happen, but ${shifted(step)}.`);
}

function firstInPlumbing(runs: Runs): Difference | undefined {
  const keyOf = (event?: RunEvent) => event && `${event.id} ${event.atMs} ${event.label}`;
  const longer = runs.A.events.length > runs.B.events.length ? runs.A : runs.B;
  const index = longer.events.findIndex((_, at) => keyOf(runs.A.events[at]) !== keyOf(runs.B.events[at]));
  const [step] = stepsAt(runs, { A: runs.A.events[index], B: runs.B.events[index] });
  if (!step) return undefined;
  const place = `${quoted(step.event)} at ${formatTime(step.event.atMs)} in ${step.side}`;
  return difference('plumbing', step, `Only details differ, starting with ${place}.`);
}

/**
 * The first telling event that one run lacks, or that ends otherwise or comes in another order. Each volume is read
 * by itself, since how volumes interleave is chance, and those in `concerned` go first. A mere shift in time, and
 * then plumbing, count only if there is nothing else. Null if the runs are the same.
 */
export function firstDifference(A: Analysis, B: Analysis, concerned: readonly string[]): Difference | null {
  const runs = { A, B };
  const telling = new Set(
    [...A.events, ...B.events].flatMap(({ id, weight, repeat }) =>
      weight === 'major' && !repeat ? [id] : [],
    ),
  );
  const [storyA = [], storyB = []] = [A, B].map(({ events }) => events.filter(({ id }) => telling.has(id)));

  const earliestAmong = (names: readonly string[]) =>
    [...new Set(names)]
      .flatMap((volume) => {
        // An event can touch a volume in one run and none in the other, and must then be in both lists.
        const concerns = ({ id }: RunEvent) => {
          const volumes = [A, B].flatMap((run) => run.event(id)?.volumes ?? []);
          return volumes.length === 0 || volumes.includes(volume);
        };
        return firstParting(runs, storyA.filter(concerns), storyB.filter(concerns));
      })
      .toSorted((a, b) => a.atMs - b.atMs)[0];

  return (
    earliestAmong(concerned) ??
    earliestAmong([...A.volumes, ...B.volumes].map(({ volume }) => volume)) ??
    firstShift(runs, storyA) ??
    firstInPlumbing(runs) ??
    null
  );
}
