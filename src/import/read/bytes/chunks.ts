import { Gunzip } from 'fflate';
import { MOST_BYTES, Refusal, tooLarge } from './refusal.ts';

export type Bytes = Uint8Array | Blob | AsyncIterable<Uint8Array>;

export const CHUNK_BYTES = 1 << 18;
const HEAD_BYTES = 4096;
/** Deflate shrinks by about 1000 at most, so one step gives no more than 16 MB. */
const INFLATE_STEP_BYTES = 1 << 14;
const SAMPLE_BYTES = 2_000_000;

/** A gzip stream broke off after some of it was read. */
export class EndsEarly extends Error {}

export function sizeOf(content: string | Bytes): number | null {
  if (typeof content === 'string' || content instanceof Uint8Array) return content.length;
  return content instanceof Blob ? content.size : null;
}

async function slice(content: Uint8Array | Blob, from: number, to?: number): Promise<Uint8Array> {
  if (content instanceof Uint8Array) return content.subarray(from, to);
  return new Uint8Array(await content.slice(from, to).arrayBuffer());
}

async function* chunksOf(content: Bytes, onRead: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  const parts = content instanceof Uint8Array || content instanceof Blob ? [content] : content;
  try {
    for await (const part of parts) {
      for (let at = 0; at < (sizeOf(part) ?? 0); at += CHUNK_BYTES) {
        const chunk = await slice(part, at, at + CHUNK_BYTES);
        onRead(chunk.length);
        yield chunk;
      }
    }
  } catch (error) {
    throw new Refusal(`It could not be read: ${error instanceof Error ? error.message : String(error)}`);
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
async function claimedSize(content: Bytes): Promise<number> {
  if (!(content instanceof Uint8Array || content instanceof Blob)) return 0;
  return (await slice(content, -4)).reduceRight((size, byte) => size * 256 + byte, 0);
}

async function* inflated(content: Bytes, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const size = sizeOf(content) ?? 0;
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
    for (const output of ready.splice(0)) {
      for (let at = 0; at < output.length; at += CHUNK_BYTES) yield output.subarray(at, at + CHUNK_BYTES);
    }
    if (!isBroken) return;
    throw bytesOut > HEAD_BYTES ? new EndsEarly() : new Refusal('It is a damaged gzip file.');
  }

  for await (const chunk of chunks) {
    if (gunzip === undefined) {
      gunzip = chunk[0] === 0x1f && chunk[1] === 0x8b ? new Gunzip((data) => ready.push(data)) : null;
      if (gunzip) claimed = await claimedSize(content);
      else if (size > MOST_BYTES) throw tooLarge();
    }
    if (gunzip === null) yield chunk;
    else
      for (let at = 0; at < chunk.length; at += INFLATE_STEP_BYTES)
        yield* push(chunk.subarray(at, at + INFLATE_STEP_BYTES), false);
  }
  if (gunzip) yield* push(new Uint8Array(), true);
}

/** The content in chunks, inflated if it is gzipped. `onRead` is told of bytes before inflating. */
export function plainChunks(content: Bytes, onRead: (bytes: number) => void): AsyncIterable<Uint8Array> {
  return withFullHead(inflated(content, withFullHead(chunksOf(content, onRead))));
}
