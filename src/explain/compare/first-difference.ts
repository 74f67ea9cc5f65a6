import { tellsTheStory } from '../../judge/lanes/telling.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { formatSpan, formatTime } from '../../scenario/text.ts';

/** Latencies jitter by less than this, so a smaller shift is not news by itself. */
const NOTICEABLE_MS = 1000;

export type Side = 'A' | 'B';

/** An event of one run. Ids are no guide across runs: the second attach of one may be the first of the other. */
export interface SideEvent {
  readonly side: Side;
  readonly event: RunEvent;
}

/** How two runs part, as data. `lead` comes first, and each `counterpart` is the event that reads alike in the other run. */
export type Parting =
  /** The other run has `rival` in its place. */
  | { readonly kind: 'outcome'; readonly lead: SideEvent; readonly rival: SideEvent }
  /** The other run has nothing like it from here on. It has had it before if `again`. */
  | { readonly kind: 'only'; readonly lead: SideEvent; readonly again: boolean }
  /** `lead` comes before `second` in its run, and their counterparts come the other way round. */
  | {
      readonly kind: 'order';
      readonly lead: SideEvent;
      readonly second: SideEvent;
      readonly counterparts: readonly [SideEvent, SideEvent];
    }
  /** `timing` keeps the same story in the same order. */
  | { readonly kind: 'moved' | 'timing'; readonly lead: SideEvent; readonly counterpart: SideEvent }
  /** It does not touch the story at all. */
  | { readonly kind: 'plumbing'; readonly lead: SideEvent };

export type Difference = Parting & {
  readonly atMs: number;
  /** The event of run A that is there, if any is. */
  readonly eventId: string | null;
  readonly volume: string | null;
  readonly sentence: string;
};

type Runs = Readonly<Record<Side, Analysis>>;
type Stories = Readonly<Record<Side, readonly RunEvent[]>>;

const OTHER = { A: 'B', B: 'A' } as const;
const DEVICE_NAME = /(?:xv|\bs)d[a-z]+\b/g;

/** What an event reads as. Versions hand out device names differently, and labels name their volume only among several. */
function gist({ label, actor }: RunEvent): string {
  return `${actor} ${label.replace(/ · .+$/, '').replace(DEVICE_NAME, '')}`;
}

/** One name for events that read alike. */
function nameOf(...steps: readonly [SideEvent, ...SideEvent[]]): string {
  const { label } = steps[0].event;
  return `“${steps.every(({ event }) => event.label === label) ? label : label.replace(DEVICE_NAME, '…')}”`;
}

function sentenceOf(parting: Parting, runs: Runs): string {
  const { lead } = parting;
  const { side, event } = lead;
  switch (parting.kind) {
    case 'outcome': {
      const { rival } = parting;
      const place = (step: SideEvent) => {
        const lane = runs[step.side].actors.find(({ id }) => id === step.event.actor);
        return rival.event.label === event.label && lane ? ` (${lane.title} ${lane.subtitle})` : '';
      };
      const isLater = formatTime(rival.event.atMs) !== formatTime(event.atMs);
      const rivals = `${nameOf(rival)}${place(rival)}`;
      return isLater
        ? `${side} has ${nameOf(lead)}${place(lead)}. At that step ${rival.side} has ${rivals}, at ${formatTime(rival.event.atMs)}.`
        : `${side} has ${nameOf(lead)}${place(lead)} where ${rival.side} has ${rivals}.`;
    }
    case 'only':
      return `Only ${side} has ${nameOf(lead)}${parting.again ? ' again' : ''}.`;
    case 'order': {
      const [first, second] = parting.counterparts;
      return `${nameOf(lead, first)} comes before ${nameOf(parting.second, second)} in ${side}, and after it in ${OTHER[side]}.`;
    }
    case 'moved':
    case 'timing': {
      const { counterpart } = parting;
      const shift = `${nameOf(lead, counterpart)} comes ${formatSpan(counterpart.event.atMs - event.atMs)} earlier in ${side}`;
      return parting.kind === 'moved' ? `${shift}.` : `The same things happen, but ${shift}.`;
    }
    case 'plumbing':
      return `Only details differ, starting with ${nameOf(lead)} at ${formatTime(event.atMs)} in ${side}.`;
  }
}

function concerns({ volumes }: RunEvent, volume: string): boolean {
  return volumes.length === 0 || volumes.includes(volume);
}

/** The steps that two runs have at one place, the earlier first. A run that has ended has none. */
function inTimeOrder(A: RunEvent | undefined, B: RunEvent | undefined): SideEvent[] {
  return Object.entries({ A, B })
    .flatMap(([side, event]): SideEvent[] => (event ? [{ side: side === 'A' ? 'A' : 'B', event }] : []))
    .toSorted((a, b) => a.event.atMs - b.event.atMs);
}

/** Says how two runs part after the `common` steps of their stories on `volume`. `majors` are on all volumes. */
function partingAt(stories: Stories, common: number, majors: Stories, volume: string): Parting | undefined {
  const [lead, rival] = inTimeOrder(stories.A[common], stories.B[common]);
  if (!lead) return undefined;
  // A label that names no volume reads alike on all of them.
  const alike = ({ event }: SideEvent, side: Side) =>
    majors[side].filter(
      (each) => gist(each) === gist(event) && (concerns(each, volume) || each.label === event.label),
    );
  const counterpartOf = (step: SideEvent): SideEvent | undefined => {
    const side = OTHER[step.side];
    const commonUntil = stories[side][common - 1]?.index ?? -1;
    const event = alike(step, side).find((each) => each.index > commonUntil && concerns(each, volume));
    return event && { side, event };
  };
  const isFirstOfItsKind = (step: SideEvent) => alike(step, step.side)[0] === step.event;
  const only = (step: SideEvent): Parting | undefined => {
    const elsewhere = alike(step, OTHER[step.side]).length;
    return alike(step, step.side).length > elsewhere
      ? { kind: 'only', lead: step, again: elsewhere > 0 }
      : undefined;
  };
  const outcome: Parting | undefined = rival && { kind: 'outcome', lead, rival };

  const counterpart = counterpartOf(lead);
  const second = rival && counterpartOf(rival);
  if (!counterpart) return (rival && !second ? outcome : only(lead)) ?? outcome;
  // A reader looks for the first event of each name, so an order is stated only of those.
  if (rival && second && [lead, second, rival, counterpart].every(isFirstOfItsKind)) {
    if (lead.event.index < second.event.index && rival.event.index < counterpart.event.index)
      return { kind: 'order', lead, second, counterparts: [counterpart, rival] };
  }
  if (counterpart.event.atMs - lead.event.atMs >= NOTICEABLE_MS && !second)
    return { kind: 'moved', lead, counterpart };
  return (rival && !second ? only(rival) : undefined) ?? outcome;
}

function commonLength({ A, B }: Stories): number {
  const index = A.findIndex((event, at) => B[at] === undefined || gist(event) !== gist(B[at]));
  return index < 0 ? A.length : index;
}

function shiftsIn({ A, B }: Stories): (Parting & { kind: 'timing' })[] {
  return A.flatMap((event, index) => {
    const [lead, counterpart] = inTimeOrder(event, B[index]);
    return lead && counterpart && lead.event.atMs < counterpart.event.atMs
      ? [{ kind: 'timing', lead, counterpart } as const]
      : [];
  });
}

function firstInPlumbing({ A, B }: Runs): Parting | undefined {
  const keyOf = (event?: RunEvent) => event && `${event.id} ${event.atMs} ${event.label}`;
  const longer = A.events.length > B.events.length ? A : B;
  const index = longer.events.findIndex((_, at) => keyOf(A.events[at]) !== keyOf(B.events[at]));
  const [lead] = inTimeOrder(A.events[index], B.events[index]);
  return lead && { kind: 'plumbing', lead };
}

function earliest<Each extends Parting>(partings: readonly Each[]): Each | undefined {
  return partings.toSorted((a, b) => a.lead.event.atMs - b.lead.event.atMs)[0];
}

function firstParting(runs: Runs, concerned: readonly string[]): Parting | undefined {
  const { A, B } = runs;
  const keyOf = (event: RunEvent) => `${event.id} ${gist(event)}`;
  const major = new Set([...A.events, ...B.events].filter(tellsTheStory).map(keyOf));
  const each = (pick: (side: Side) => readonly RunEvent[]): Stories => ({ A: pick('A'), B: pick('B') });
  const majors = each((side) => runs[side].events.filter(({ weight }) => weight === 'major'));
  const read = [...new Set([...A.volumes, ...B.volumes].map(({ volume }) => volume))].map((volume) => {
    const stories = each((side) =>
      majors[side].filter((event) => concerns(event, volume) && major.has(keyOf(event))),
    );
    const common = commonLength(stories);
    const isSame = common === stories.A.length && common === stories.B.length;
    return {
      volume,
      stories,
      isSame,
      parting: isSame ? undefined : partingAt(stories, common, majors, volume),
    };
  });
  const among = (volumes: typeof read) => earliest(volumes.flatMap(({ parting }) => parting ?? []));
  const shifts = read.every(({ isSame }) => isSame) ? read.flatMap(({ stories }) => shiftsIn(stories)) : [];
  return (
    among(read.filter(({ volume }) => concerned.includes(volume))) ??
    among(read) ??
    earliest(
      shifts.filter(({ lead, counterpart }) => counterpart.event.atMs - lead.event.atMs >= NOTICEABLE_MS),
    ) ??
    earliest(shifts) ??
    firstInPlumbing(runs)
  );
}

/**
 * The first major event that one run lacks, or that ends otherwise or comes in another order. Each volume is read
 * by itself, since how volumes interleave is chance, and those in `concerned` go first. A mere shift in time, and
 * then plumbing, count only if there is nothing else. Null if the runs are the same.
 */
export function firstDifference(A: Analysis, B: Analysis, concerned: readonly string[]): Difference | null {
  const parting = firstParting({ A, B }, concerned);
  if (!parting) return null;
  const { side, event } = parting.lead;
  const rival =
    parting.kind === 'outcome' && parting.rival.event.atMs === event.atMs ? parting.rival.event : undefined;
  const eventId = (side === 'A' ? event : rival)?.id ?? null;
  return {
    ...parting,
    atMs: event.atMs,
    eventId,
    volume: event.volumes[0] ?? null,
    sentence: sentenceOf(parting, { A, B }),
  };
}
