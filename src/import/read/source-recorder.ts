import type { Platform, Stack } from '../observations.ts';
import { cutShort, LineCounts } from './line-counts.ts';
import { recognise } from './messages/recognise.ts';
import { platformOf, stackOf, versionsIn } from './messages/versions.ts';
import {
  foreignClaim,
  textOf,
  withNames,
  type Line,
  type Meaning,
  type Place,
  type Metadata,
  type SnapshotContent,
  type Mention,
  type Snapshot,
  type SourceReading,
} from './mention.ts';
import type { ClusterObject } from '../cluster/object-types.ts';

const RECORD_LINES = 200;
const RECORD_CHARS = 2000;
const MOST_VERSIONS = 20;

/** Past `keptFreely`, only `repeats` more of one kind, error and volume are kept, so that a retry loop cannot crowd out the rest. */
export const LIMITS = { keptFreely: 20_000, keptAtMost: 50_000, repeats: 10 };

/** A record, with where it was found. */
export interface RawRecord {
  readonly lines: readonly Line[];
  readonly quoted?: boolean;
  /** What a watch says of the record. It comes before what the record says of itself. */
  readonly watched?: Partial<Omit<Metadata, 'about'>>;
}

function placeOf({ lines }: RawRecord): Place {
  return {
    line: lines[0]?.number ?? 1,
    text: cutShort(textOf(lines.slice(0, RECORD_LINES)).trim(), RECORD_CHARS),
  };
}

/** Several times quicker than `structuredClone`, for one string. */
function copied(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}

/** Keeps what is found in one source. All is cloned, since a slice of a string keeps its whole chunk in memory. */
export class SourceRecorder {
  readonly counts = new LineCounts();
  readonly #mentions: Mention[] = [];
  readonly #snapshots: Snapshot[] = [];
  readonly #objects: ClusterObject[] = [];
  readonly #versions = new Map<string, SourceReading['versions'][number]>();
  readonly #stacks = new Set<Stack>();
  readonly #foreign = new Set<string>();
  readonly #repeats = new Map<string, number>();
  #platform: Platform | null = null;
  readonly #revoked = new WeakSet<object>();
  #dropped = 0;
  #foreignFailure: number | undefined;

  /** Says whether the message is a known one. */
  message(found: RawRecord, message: string, metadata: () => Metadata): boolean {
    const recognised = recognise(message);
    if (recognised === null) return false;
    if ('foreign' in recognised) {
      const claim = metadata().about?.claim;
      this.foreign(recognised.foreign);
      this.foreign(claim && foreignClaim(claim));
      if (/\bfailed\b/.test(message)) this.#foreignFailure ??= found.lines[0]?.number;
      return true;
    }
    // A meaning's strings are cut from a tidied copy of its message, so it needs no clone.
    for (const meaning of recognised.meanings) this.#mention(found, meaning, metadata());
    this.stack(message);
    return true;
  }

  event(found: RawRecord, meaning: Meaning, metadata: Metadata): void {
    this.#mention(found, structuredClone(meaning), metadata);
  }

  snapshot(found: RawRecord, { names, body }: SnapshotContent): void {
    if (!this.#hasRoom(body?.kind, names.disk, names.pv)) return;
    const snapshot = { ...placeOf(found), names: withNames(names), body, order: this.#kept() };
    this.#snapshots.push(structuredClone(snapshot));
    this.stack(names.uniqueName ?? names.attachment ?? '');
  }

  object(kept: ClusterObject): void {
    if (this.#objects.length < LIMITS.keptAtMost) this.#objects.push(structuredClone(kept));
    else this.#dropped++;
  }

  /** Runs `read`, and gives a function that takes back all that it kept but the ties between names. */
  revocably(read: () => void): () => void {
    const lists: (readonly object[])[] = [this.#mentions, this.#snapshots, this.#objects];
    const lengths = lists.map(({ length }) => length);
    read();
    const kept = lists.flatMap((list, index) => list.slice(lengths[index]));
    return () => kept.forEach((each) => this.#revoked.add(each));
  }

  foreign(name: string | undefined): void {
    if (name && !this.#foreign.has(name) && this.#foreign.size < LIMITS.keptAtMost)
      this.#foreign.add(structuredClone(name));
  }

  stack(text: string): void {
    const stack = stackOf(text);
    if (stack) this.#stacks.add(stack);
  }

  /** Says whether the text states a version. */
  versions(found: RawRecord, text: string): boolean {
    this.#platform ??= platformOf(text);
    const stated = versionsIn(text);
    for (const version of stated) {
      const key = `${version.product} ${version.version}`;
      if (!this.#versions.has(key) && this.#versions.size < MOST_VERSIONS)
        this.#versions.set(key, structuredClone({ ...placeOf(found), ...version }));
    }
    return stated.length > 0;
  }

  close(name: string, bytes: number, refusal: string | null, endsEarly = false): SourceReading {
    const stands = (each: object) => !this.#revoked.has(each);
    const ties = this.#snapshots.flatMap((each) => (stands(each) ? [] : { ...each, body: null }));
    return {
      report: { name, refusal, bytes, ...this.counts.totals(), dropped: this.#dropped },
      mentions: this.#mentions.filter(stands),
      snapshots: [...this.#snapshots.filter(stands), ...ties],
      objects: this.#objects.filter(stands),
      versions: [...this.#versions.values()],
      platform: this.#platform,
      stacks: [...this.#stacks],
      foreign: [...this.#foreign],
      foreignFailure: this.#foreignFailure,
      endsEarly,
    };
  }

  #mention(found: RawRecord, meaning: Meaning, metadata: Metadata): void {
    const names = withNames(meaning.names, metadata.about);
    if (!this.#hasRoom(meaning.kind, meaning.error, names.disk ?? names.pv ?? names.attachment)) return;
    const { line, text } = placeOf(found);
    const {
      kind,
      component,
      device,
      error,
      reason,
      otherNode,
      otherPod,
      state,
      call,
      backoffMs,
      caution,
      era,
      opening,
    } = meaning;
    const { when, medium, stream, host, pid, section, count, spanMs } = found.watched
      ? { ...metadata, ...found.watched }
      : metadata;
    // Spreads would make each a dictionary in V8, and every later step several times slower.
    // prettier-ignore
    this.#mentions.push({
      kind, component, device, error, reason, otherNode, otherPod, state, call, backoffMs, caution, era, opening,
      when, medium, stream, pid, section, count, spanMs, line,
      text: copied(text),
      host: host && copied(host),
      names: metadata.about ? structuredClone(names) : names,
      order: this.#kept(),
      quoted: found.quoted ?? false,
    });
  }

  #kept(): number {
    return this.#mentions.length + this.#snapshots.length;
  }

  #hasRoom(...likeness: (string | null | undefined)[]): boolean {
    if (this.#kept() < LIMITS.keptFreely) return true;
    const key = likeness.join(' ');
    const repeats = this.#repeats.get(key) ?? 0;
    const hasRoom = repeats < LIMITS.repeats && this.#kept() < LIMITS.keptAtMost;
    if (hasRoom) this.#repeats.set(key, repeats + 1);
    else this.#dropped++;
    return hasRoom;
  }
}
