import { sum } from 'd3-array';
import { EndsEarly, textChunks, type Source } from './bytes/chunks.ts';
import { Refusal } from './bytes/refusal.ts';
import { LineCutter } from './wrappers/lines.ts';
import { Scanner } from './wrappers/scanner.ts';
import { SourceRecorder } from './source-recorder.ts';
import type { SourceReading } from './mention.ts';

export { observe } from './join/observe.ts';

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

/** All that was found, before names are joined and clocks lined up. Only `observe` looks into it. */
export type Reading = readonly SourceReading[];

/** Reading yields to the event loop this often, so that it can be cancelled. */
const TURN_MS = 50;

async function readSource(
  source: Source,
  onRead: (bytes: number) => void,
  afterChunk: () => Promise<void>,
): Promise<SourceReading> {
  const { name } = source;
  const recorder = new SourceRecorder();
  const scanner = new Scanner(recorder, name);
  const cutter = new LineCutter((line) => scanner.push(line));
  let bytes = 0;
  let endsEarly = false;
  try {
    for await (const chunk of textChunks(source, onRead)) {
      bytes += chunk.bytes;
      cutter.push(chunk.text);
      await afterChunk();
    }
  } catch (error) {
    if (error instanceof Refusal) return new SourceRecorder().close(name, bytes, error.message);
    if (!(error instanceof EndsEarly)) throw error;
    endsEarly = true;
  }
  cutter.end();
  scanner.end();
  return recorder.close(name, bytes, null, endsEarly);
}

/** Rejects only when the signal aborts. A source that cannot be read gets a `refusal` in its report. */
export async function readSources(
  sources: readonly Source[],
  { onProgress, signal }: ReadOptions = {},
): Promise<Reading> {
  const sizes = sources.map(({ file }) => file?.size ?? null);
  const bytesTotal = sizes.includes(null) ? null : sum(sizes);
  const readings: SourceReading[] = [];
  let bytesRead = 0;
  let turnStartMs = performance.now();

  async function afterChunk(): Promise<void> {
    onProgress?.({ source: readings.length, bytesRead, bytesTotal });
    if (performance.now() - turnStartMs > TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      turnStartMs = performance.now();
    }
    signal?.throwIfAborted();
  }

  for (const [index, source] of sources.entries()) {
    signal?.throwIfAborted();
    const before = bytesRead;
    const reading = await readSource(source, (bytes) => (bytesRead += bytes), afterChunk);
    // A refused source is not read to its end.
    bytesRead = Math.max(bytesRead, before + (sizes[index] ?? 0));
    await afterChunk();
    readings.push(reading);
  }
  return readings;
}
