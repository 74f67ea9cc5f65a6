import TinyQueue from 'tinyqueue';
import type { HoldEdit, ShiftEdit } from './edit.ts';
import { eventId, splitEventId } from './event-id.ts';
import type { Domain, Route, Tick } from './outputs.ts';
import { keyedRandom } from './random.ts';
import type { Settling, Watched } from './settling.ts';
import type { TraceEvent } from './trace.ts';

/** After an omission a loop counts on from the next multiple of this, which no run reaches by counting. */
const RENUMBERING = 1_000_000;
/** A wait this long is part of the scenario, as a detach is that takes a day. No timer of the model's own comes near it. */
const DISTANT_MS = 2 * 3_600_000;

interface Series {
  issued: number;
  /** The highest number that it has given, even if that was handed back. */
  mostIssued: number;
  occurredIn: number;
  cancelledIn: number;
  lastIndex: number;
}

interface Channel<D extends Domain, Payload> {
  readonly waiting: Pending<D, Payload>[];
  last: TraceEvent<D> | null;
}

export interface Pending<D extends Domain, Payload> extends Watched {
  readonly id: string;
  readonly route: Route<D['about']>;
  readonly payload: Payload;
  readonly cause: TraceEvent<D> | null;
  /** Breaks ties: the index of the cause, or for scripted events their place in the script, before all others. */
  readonly rank: number;
  plannedMs: number;
  edit: ShiftEdit | HoldEdit | undefined;
  readonly series: Series;
  readonly occurrence: number;
  readonly channel: Channel<D, Payload> | undefined;
  atMs: number;
  place: 'channel' | 'held' | 'queue' | 'link' | 'gone';
  /** The event that mended the link for which it waited. */
  mendedBy: TraceEvent<D> | null;
}

export interface Booking<D extends Domain, Payload> {
  readonly route: Route<D['about']>;
  readonly delayMs: number;
  readonly payload: Payload;
  readonly cause: TraceEvent<D> | null;
  readonly rank: number;
}

/** Gives an event another time than the planned one. `dueMs` is when it would occur if no loop had to come round. */
export type Retime<D extends Domain> = (
  event: { readonly id: string; readonly route: Route<D['about']>; readonly dueMs: number },
  cause: TraceEvent<D> | null,
) => number | undefined;

export function firstTickAfter(atMs: number, { periodMs, phaseMs }: Tick): number {
  return (Math.floor((atMs - phaseMs) / periodMs) + 1) * periodMs + phaseMs;
}

/** The events to come. It names them, applies the timing edits, and keeps causality while it does. */
export class Agenda<D extends Domain, Payload> {
  nowMs = 0;
  /** Edits that put an event off until it was cancelled. */
  readonly overtaken = new Set<object>();
  readonly #seed: number;
  readonly #settling: Settling;
  readonly #retime: Retime<D> | undefined;
  readonly #edits: ReadonlyMap<string, ShiftEdit | HoldEdit>;
  /** Events that some edit waits for, and whether each has occurred. */
  readonly #targets = new Map<string, boolean>();
  readonly #held = new Set<Pending<D, Payload>>();
  /** The links that are cut, each with the events that wait for it. */
  readonly #cutLinks = new Map<string, Pending<D, Payload>[]>();
  readonly #series = new Map<string, Series>();
  readonly #channels = new Map<string, Channel<D, Payload>>();
  /** Those that are yet to occur, by id. */
  readonly #scripted = new Map<string, Pending<D, Payload>>();
  /** The queued events that no loop brings: the scripted ones, and those that end a very long wait. */
  readonly #awaited = new Set<Pending<D, Payload>>();
  #queue = new TinyQueue<Pending<D, Payload>>([], byOrder);

  constructor(
    seed: number,
    edits: ReadonlyMap<string, ShiftEdit | HoldEdit>,
    settling: Settling,
    retime?: Retime<D>,
  ) {
    this.#retime = retime;
    this.#seed = seed;
    this.#edits = edits;
    this.#settling = settling;
    for (const edit of edits.values()) if ('after' in edit) this.#targets.set(edit.after, false);
  }

  book({ route, delayMs, payload, cause, rank }: Booking<D, Payload>): Pending<D, Payload> {
    const series = this.#seriesNamed(route.series);
    const occurrence = ++series.issued;
    if (occurrence > series.mostIssued) series.mostIssued = occurrence;
    const id = eventId(route.series, occurrence);
    const dueMs = this.nowMs + delayMs;
    let plannedMs = dueMs;
    if (route.jitterMs) plannedMs += Math.floor(keyedRandom(this.#seed, id) * route.jitterMs);
    if (route.tick) plannedMs = firstTickAfter(plannedMs, route.tick);
    if (this.#retime) plannedMs = this.#retime({ id, route, dueMs }, cause) ?? plannedMs;
    const edit = this.#edits.size > 0 ? this.#edits.get(id) : undefined;
    const atMs = Math.max(plannedMs + shiftOf(edit), route.rigid ? plannedMs : this.nowMs);
    const channel = route.channel === undefined ? undefined : this.#channel(route.channel);
    // prettier-ignore
    const pending: Pending<D, Payload> = {
      id, route, payload, cause, rank, plannedMs, edit, series, occurrence, channel, atMs,
      place: 'channel', provenIn: 0, mendedBy: null,
    };
    if (isScripted(pending)) this.#scripted.set(id, pending);
    channel?.waiting.push(pending);
    if (!channel || channel.waiting.length === 1) this.#admit(pending);
    return pending;
  }

  cancel(pending: Pending<D, Payload>): void {
    if (pending.place === 'gone') return;
    if (pending.rank > this.#settling.lastNovelIndex) pending.series.cancelledIn = this.#settling.epoch;
    // The id goes to the next event of the series, unless only its edit kept this one from occurring.
    if (pending.edit && this.nowMs > pending.plannedMs) this.overtaken.add(pending.edit);
    else if (pending.series.issued === pending.occurrence) pending.series.issued--;
    this.#remove(pending);
  }

  peek(): Pending<D, Payload> | undefined {
    for (let next = this.#queue.peek(); next; next = this.#queue.peek()) {
      if (next.place !== 'gone') {
        const waiting = next.route.link === undefined ? undefined : this.#cutLinks.get(next.route.link);
        if (!waiting) return next;
        this.#dequeue(next);
        next.place = 'link';
        waiting.push(next);
      }
      this.#queue.pop();
    }
    return undefined;
  }

  cut(link: string): void {
    if (!this.#cutLinks.has(link)) this.#cutLinks.set(link, []);
  }

  /** Gives all that waited for the link, with whatever queues behind it on a channel. */
  mend(link: string, event: TraceEvent<D> | null): Pending<D, Payload>[] {
    const waited = this.#cutLinks.get(link)?.filter(({ place }) => place === 'link') ?? [];
    this.#cutLinks.delete(link);
    for (const pending of waited) {
      pending.atMs = this.nowMs;
      pending.mendedBy = event;
      this.#enqueue(pending);
    }
    return waited.flatMap((pending) => pending.channel?.waiting ?? pending);
  }

  /** Moves the clock to the event that `peek` gave, and lets go of whatever waited for it. */
  occur(pending: Pending<D, Payload>, event: TraceEvent<D>): void {
    this.nowMs = pending.atMs;
    pending.series.occurredIn = this.#settling.epoch;
    pending.series.lastIndex = event.index;
    if (pending.channel) pending.channel.last = event;
    if (this.#targets.size > 0 && this.#targets.has(pending.id)) {
      this.#targets.set(pending.id, true);
      for (const held of this.#held) {
        if (targetOf(held) !== pending.id) continue;
        this.#held.delete(held);
        held.atMs = Math.max(held.atMs, this.nowMs + 1);
        this.#enqueue(held);
      }
    }
    this.#remove(pending);
  }

  /** True once the run only goes round in circles. */
  hasSettled(): boolean {
    const { settled, quietSince, epoch } = this.#settling;
    if (settled || quietSince === undefined) return settled;
    return this.#queue.data.every(
      ({ place, provenIn, series }) =>
        place !== 'queue' || (provenIn === epoch && series.lastIndex > quietSince),
    );
  }

  /** True while a held event waits for a later round of a loop that is still going. */
  awaitsLoop(): boolean {
    return [...this.#held].some((held) => this.isInComingRound(targetOf(held) ?? ''));
  }

  /** True for an event that a loop will reach by counting on. */
  isInComingRound(id: string): boolean {
    const { series: name, occurrence } = splitEventId(id);
    const series = this.#series.get(name);
    if (series?.occurredIn !== this.#settling.epoch) return false;
    return series.issued <= occurrence && occurrence < renumbered(series.issued);
  }

  /** True if the run would have settled, but for awaited events. */
  circlesWhileWaiting(): boolean {
    return this.#awaited.size > 0 && this.#settling.circlesBeside(this.#awaited.size);
  }

  nextAwaitedMs(): number {
    return Math.min(...[...this.#awaited].map(({ atMs }) => atMs));
  }

  bringAwaitedForward(byMs: number): void {
    for (const pending of new Set([...this.#scripted.values(), ...this.#awaited])) {
      pending.atMs -= byMs;
      pending.plannedMs -= byMs;
    }
    this.#queue = new TinyQueue(this.#queue.data, byOrder);
    for (const series of this.#series.values())
      if (series.occurredIn === this.#settling.epoch) series.issued = renumbered(series.issued);
  }

  /** True if an event is not booked yet, or is scripted and, with this shift, still to come. */
  isAhead(id: string, shiftMs: number): boolean {
    const scripted = this.#scripted.get(id);
    if (scripted) return scripted.plannedMs + shiftMs > this.nowMs;
    const { series, occurrence } = splitEventId(id);
    return (this.#series.get(series)?.mostIssued ?? 0) < occurrence;
  }

  /** Becomes a copy of another agenda, but for its own shifts of scripted events. Gives the copy of each pending event. */
  takeOver(other: Agenda<D, Payload>, copyPayload: (payload: Payload) => Payload) {
    this.nowMs = other.nowMs;
    for (const edit of other.overtaken) this.overtaken.add(edit);
    for (const [id, hasOccurred] of other.#targets) this.#targets.set(id, hasOccurred);
    for (const [name, series] of other.#series) this.#series.set(name, { ...series });

    const copies = new Map<Pending<D, Payload>, Pending<D, Payload>>();
    const copyOf = (pending: Pending<D, Payload>): Pending<D, Payload> => {
      let copy = pending.place === 'gone' ? pending : copies.get(pending);
      if (copy) return copy;
      const { series, channel } = pending.route;
      copy = {
        ...pending,
        payload: copyPayload(pending.payload),
        series: this.#seriesNamed(series),
        channel: channel === undefined ? undefined : this.#channel(channel),
      };
      copies.set(pending, copy);
      return copy;
    };
    for (const [name, { waiting, last }] of other.#channels)
      Object.assign(this.#channel(name), { waiting: waiting.map(copyOf), last });
    for (const pending of other.#held) this.#held.add(copyOf(pending));
    for (const pending of other.#awaited) this.#awaited.add(copyOf(pending));
    for (const [link, waiting] of other.#cutLinks) this.#cutLinks.set(link, waiting.map(copyOf));
    for (const [id, pending] of other.#scripted) {
      const [copy, edit] = [copyOf(pending), this.#edits.get(id)];
      if (edit !== copy.edit) Object.assign(copy, { edit, atMs: copy.plannedMs + shiftOf(edit) });
      this.#scripted.set(id, copy);
    }
    this.#queue = new TinyQueue(other.#queue.data.map(copyOf), byOrder);
    return copyOf;
  }

  /** The ids of the events that are still held. */
  held(): string[] {
    return [...this.#held].map((pending) => pending.id);
  }

  queuedSeries(): Set<string> {
    return new Set(
      this.#queue.data.filter(({ place }) => place === 'queue').map(({ route }) => route.series),
    );
  }

  #seriesNamed(name: string): Series {
    let series = this.#series.get(name);
    if (!series)
      this.#series.set(
        name,
        (series = { issued: 0, mostIssued: 0, occurredIn: 0, cancelledIn: 0, lastIndex: -1 }),
      );
    return series;
  }

  #channel(name: string): Channel<D, Payload> {
    let channel = this.#channels.get(name);
    if (!channel) this.#channels.set(name, (channel = { waiting: [], last: null }));
    return channel;
  }

  #admit(pending: Pending<D, Payload>): void {
    const target = targetOf(pending);
    if (target !== undefined && !this.#targets.get(target)) {
      pending.place = 'held';
      this.#held.add(pending);
    } else {
      pending.atMs = Math.max(pending.atMs, this.nowMs);
      this.#enqueue(pending);
    }
  }

  #enqueue(pending: Pending<D, Payload>): void {
    pending.place = 'queue';
    this.#queue.push(pending);
    const { epoch, lastNovelIndex, isLong } = this.#settling;
    const { occurredIn, cancelledIn } = pending.series;
    // Among many loops, one or another is always within a timeout that it will cancel, as it has before.
    const cameRound = occurredIn === epoch || (cancelledIn === epoch && isLong);
    const repeats = !pending.edit && pending.rank > lastNovelIndex && cameRound;
    this.#settling.queued(pending, repeats);
    if (isScripted(pending) || (!repeats && pending.atMs - this.nowMs >= DISTANT_MS))
      this.#awaited.add(pending);
  }

  #dequeue(pending: Pending<D, Payload>): void {
    this.#settling.dequeued(pending);
    if (this.#awaited.size > 0) this.#awaited.delete(pending);
  }

  #remove(pending: Pending<D, Payload>): void {
    if (pending.place === 'queue') this.#dequeue(pending);
    if (isScripted(pending)) this.#scripted.delete(pending.id);
    if (pending.place === 'held') this.#held.delete(pending);
    pending.place = 'gone';
    const waiting = pending.channel?.waiting;
    if (waiting?.[0] !== pending) return;
    while (waiting[0]?.place === 'gone') waiting.shift();
    if (waiting[0]) this.#admit(waiting[0]);
  }
}

/** Whatever a machine books has a rank of -1 or more. */
function isScripted({ rank }: Order): boolean {
  return rank < -1;
}

type Order = Pick<Pending<Domain, unknown>, 'atMs' | 'rank' | 'id'>;

function byOrder(a: Order, b: Order): number {
  return a.atMs - b.atMs || a.rank - b.rank || (a.id < b.id ? -1 : 1);
}

function renumbered(issued: number): number {
  return (Math.floor(issued / RENUMBERING) + 1) * RENUMBERING;
}

function shiftOf(edit: ShiftEdit | HoldEdit | undefined): number {
  return edit && 'shiftMs' in edit ? edit.shiftMs : 0;
}

function targetOf({ edit }: { readonly edit: ShiftEdit | HoldEdit | undefined }): string | undefined {
  return edit && 'after' in edit ? edit.after : undefined;
}
