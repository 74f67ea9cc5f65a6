import { Gunzip } from 'fflate';
import { decoderFor } from '../../../scenario/decoder.ts';
import { MOST_BYTES, Refusal, refuseBinary, tooLarge } from './refusal.ts';

const CHUNK_BYTES = 1 << 18;
const HEAD_BYTES = 4096;
/** Deflate shrinks by about 1000 at most, so one step gives no more than 16 MB. */
const INFLATE_STEP_BYTES = 1 << 14;
const SAMPLE_BYTES = 2_000_000;

/** A gzip stream broke off after some of it was read. */
export class EndsEarly extends Error {}

export interface Source {
  readonly name: string;
  /** It may be gzipped, and in UTF-8 or UTF-16. */
  readonly stream: ReadableStream<Uint8Array>;
  /** The file behind the stream, if its size and its end can be read ahead. */
  readonly file?: Blob;
}

export function sourceFrom(name: string, content: BlobPart): Source {
  const file = new Blob([content]);
  return { name, stream: file.stream(), file };
}

function* inSteps(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function* chunksOf({ stream }: Source, onRead: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  // Safari cannot iterate over a stream.
  const reader = stream.getReader();
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      for (const chunk of inSteps(part.value, CHUNK_BYTES)) {
        onRead(chunk.length);
        yield chunk;
      }
    }
  } catch (error) {
    throw new Refusal(`It could not be read: ${error instanceof Error ? error.message : String(error)}`);
  } finally {
    // This rejects again with the error of a stream that has failed.
    await reader.cancel().catch(() => undefined);
  }
}

/** Makes the first chunk long enough to tell the format by. */
async function* withFullHead(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | null = new Uint8Array();
  for await (const chunk of chunks) {
    if (head === null) {
      yield chunk;
      continue;
    }
    const joined: Uint8Array = new Uint8Array(head.length + chunk.length);
    joined.set(head);
    joined.set(chunk, head.length);
    head = joined.length < HEAD_BYTES ? joined : null;
    if (head === null) yield joined;
  }
  if (head?.length) yield head;
}

/** The inflated size that a gzip file gives in its last four bytes. In a file that was cut short they are noise. */
async function claimedSize(file: Blob): Promise<number> {
  return new Uint8Array(await file.slice(-4).arrayBuffer()).reduceRight((size, byte) => size * 256 + byte, 0);
}

async function* inflated({ file }: Source, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const size = file?.size ?? 0;
  const ready: Uint8Array[] = [];
  let gunzip: Gunzip | null | undefined;
  let [bytesIn, bytesOut, claimed] = [0, 0, 0];

  function* push(chunk: Uint8Array, isLast: boolean): Generator<Uint8Array> {
    let isBroken = false;
    try {
      gunzip?.push(chunk, isLast);
    } catch {
      isBroken = true;
    }
    bytesIn += chunk.length;
    bytesOut += ready.reduce((total, { length }) => total + length, 0);
    const projected = bytesOut > SAMPLE_BYTES ? (bytesOut / bytesIn) * size : 0;
    if (claimed > MOST_BYTES && projected > MOST_BYTES * 0.9) throw tooLarge();
    for (const output of ready.splice(0)) yield* inSteps(output, CHUNK_BYTES);
    if (!isBroken) return;
    throw bytesOut > HEAD_BYTES ? new EndsEarly() : new Refusal('It is a damaged gzip file.');
  }

  for await (const chunk of chunks) {
    if (gunzip === undefined) {
      gunzip = chunk[0] === 0x1f && chunk[1] === 0x8b ? new Gunzip((data) => ready.push(data)) : null;
      if (gunzip) claimed = file ? await claimedSize(file) : 0;
      else if (size > MOST_BYTES) throw tooLarge();
    }
    if (gunzip === null) yield chunk;
    else for (const step of inSteps(chunk, INFLATE_STEP_BYTES)) yield* push(step, false);
  }
  if (gunzip) yield* push(new Uint8Array(), true);
}

/** Throws a `Refusal` for what is not text, or is too much of it. `onRead` is told of bytes before inflating. */
export async function* textChunks(source: Source, onRead: (bytes: number) => void) {
  let decoder: TextDecoder | undefined;
  let total = 0;
  for await (const chunk of withFullHead(inflated(source, withFullHead(chunksOf(source, onRead))))) {
    const head = chunk.subarray(0, HEAD_BYTES);
    if (!decoder) refuseBinary(head, decoderFor(head).decode(head));
    decoder ??= decoderFor(head);
    total += chunk.length;
    if (total > MOST_BYTES) throw tooLarge();
    yield { text: decoder.decode(chunk, { stream: true }), bytes: chunk.length };
  }
}
