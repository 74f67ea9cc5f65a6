import { CHUNK_BYTES, plainChunks, type Bytes } from './chunks.ts';
import { MOST_BYTES, refuseBinary, tooLarge } from './refusal.ts';

const SNIFFED_BYTES = 4096;

export interface TextChunk {
  readonly text: string;
  readonly bytes: number;
}

function encodingOf(head: Uint8Array): string {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  // Without a mark, UTF-16 shows in the zero that stands beside each ASCII letter.
  const pairs = (zero: number) => head.filter((byte, at) => at % 2 === zero && !byte && head[at ^ 1]).length;
  if (pairs(1) > head.length * 0.4) return 'utf-16le';
  if (pairs(0) > head.length * 0.4) return 'utf-16be';
  return 'utf-8';
}

function decoderFor(chunk: Uint8Array): TextDecoder {
  const head = chunk.subarray(0, SNIFFED_BYTES);
  const encoding = encodingOf(head);
  refuseBinary(head, new TextDecoder(encoding).decode(head));
  return new TextDecoder(encoding);
}

/** Throws a `Refusal` for what is not text, or is too much of it. */
export async function* textChunks(
  content: string | Bytes,
  onRead: (bytes: number) => void,
): AsyncGenerator<TextChunk> {
  if (typeof content === 'string') {
    const encoder = new TextEncoder();
    for (let at = 0; at < content.length; at += CHUNK_BYTES) {
      const text = content.slice(at, at + CHUNK_BYTES);
      onRead(text.length);
      yield { text, bytes: encoder.encode(text).length };
    }
    return;
  }
  let decoder: TextDecoder | undefined;
  let total = 0;
  for await (const chunk of plainChunks(content, onRead)) {
    decoder ??= decoderFor(chunk);
    total += chunk.length;
    if (total > MOST_BYTES) throw tooLarge();
    yield { text: decoder.decode(chunk, { stream: true }), bytes: chunk.length };
  }
}
