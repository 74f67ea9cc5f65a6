import type { ClockOffsets, Observations, SourceReport } from '../observations.ts';

export interface Source {
  readonly name: string;
  /** Bytes may be gzipped, and in UTF-8 or UTF-16. A `File` is a `Blob`, and can be posted to a worker. */
  readonly content: string | Uint8Array | Blob | AsyncIterable<Uint8Array>;
}

export interface Progress {
  /** The place of the source that is being read. */
  readonly source: number;
  /** Over all sources, before inflating. */
  readonly bytesRead: number;
  /** Null if a source is a stream, whose size is not known. */
  readonly bytesTotal: number | null;
}

export interface ReadOptions {
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

/** All that was found, before names are joined and clocks lined up. Plain data, for `observe` alone to look into. */
export interface Reading {
  readonly sources: readonly { readonly report: SourceReport }[];
}

/** Rejects only when the signal aborts. A source that cannot be read gets a `refusal` in its report. */
export async function readSources(sources: readonly Source[], _options: ReadOptions = {}): Promise<Reading> {
  const counts = { bytes: 0, lines: 0, understoodLines: 0, unreadLines: 0, unread: [], dropped: 0 };
  const refusal = 'No log format is known yet.';
  return { sources: sources.map(({ name }) => ({ report: { name, refusal, ...counts } })) };
}

/** Joins names and puts events in order. It is cheap, so call it again whenever an offset changes. */
export function observe({ sources }: Reading, _offsets: ClockOffsets = {}): Observations {
  return {
    volumes: [],
    nodes: [],
    events: [],
    facts: [],
    version: { stack: null, minMinor: null, maxMinor: null, stated: [] },
    sources: sources.map(({ report }) => report),
    clocks: [],
    ambiguities: [],
  };
}
