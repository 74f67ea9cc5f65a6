import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** For a file that begins with `head`: UTF-16 if it has that byte order mark, and else UTF-8. */
export function decoderFor(head: Uint8Array, options?: TextDecoderOptions): TextDecoder {
  return new TextDecoder(getBOMEncoding(head) ?? 'utf-8', options);
}
