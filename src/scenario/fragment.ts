import { deflateSync, Inflate } from 'fflate';
import { tooLarge } from './check-size.ts';
import { ScenarioError } from './error.ts';
import { LIMITS } from './limits.ts';

// A fragment is `v<version>.<length of data>.<data>.<checksum of data>`. The checksum is last because chat
// programs leave a final `-` or `_` out of a link, and the data may end in one.
const LINK_VERSION = 1;
const CHECKSUM_LENGTH = 8;

/** The scenario, and room for the playhead and selection beside it. */
const MOST_INFLATED_BYTES = LIMITS.scenarioBytes + 20_000;
const MOST_DATA_CHARACTERS = 1.4 * MOST_INFLATED_BYTES;
/** Deflate expands about a thousandfold at most, so a bomb is stopped a few megabytes past the limit. */
const INFLATE_STEP_BYTES = 4096;

export function packFragment(content: string): string {
  const data = toBase64Url(deflateSync(new TextEncoder().encode(content), { level: 9 }));
  return `v${LINK_VERSION}.${data.length}.${data}.${checksum(data)}`;
}

/** The content of the first fragment in `text`, whatever surrounds it. */
export function unpackFragment(text: string): string {
  const data = findData(unmangle(text));
  try {
    return inflateWithinLimit(fromBase64Url(data));
  } catch (error) {
    throw error instanceof ScenarioError ? error : corruptLink();
  }
}

/** Whether `text` has the start of a fragment in it, whole or not. */
export function hasFragment(text: string): boolean {
  return /#v(\d|$)/.test(unmangle(text));
}

export function corruptLink(): ScenarioError {
  return new ScenarioError('The link is corrupt: some of its characters were changed. Copy it again.', {
    reason: 'corrupt',
  });
}

function truncatedLink(detail: string): ScenarioError {
  return new ScenarioError(`The link is truncated: ${detail}. Copy all of it, or ask for the file.`, {
    reason: 'truncated',
  });
}

/** Undoes percent-encoding, line wrapping, mail quoting, Markdown escapes and invisible break hints. */
function unmangle(text: string): string {
  return text
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/[\s\p{Cf}>=\\]/gu, '');
}

function findData(text: string): string {
  const header = /(?:^|#)v(\d{1,9})\.(?:(\d{1,12})\.)?/.exec(text);
  const [headerText = '', version, declaredLength] = header ?? [];
  if (Number(version) > LINK_VERSION) {
    throw new ScenarioError(
      `The link is too new: it has format version ${version}, and this Volrace reads version ${LINK_VERSION}. Update Volrace to open it.`,
      { reason: 'too-new' },
    );
  }
  if (!header || declaredLength === undefined) {
    if (/#v\d{0,9}\.?\d{0,12}\W{0,3}$/.test(text)) throw truncatedLink('it ends just after the #');
    if (hasFragment(text)) throw corruptLink();
    throw new ScenarioError('This is not a whole Volrace link: the part from "#v1." on is missing.');
  }

  const length = Number(declaredLength);
  if (length > MOST_DATA_CHARACTERS) throw tooLarge('The link');
  const body = text.slice(header.index + headerText.length);
  const data = body.slice(0, length);
  if (Number(version) === LINK_VERSION && body.startsWith(`${data}.${checksum(data)}`)) return data;
  const missing = length + 1 + CHECKSUM_LENGTH - body.length;
  if (missing <= 0) throw corruptLink();
  throw truncatedLink(missing === 1 ? '1 character is missing' : `${missing} characters are missing`);
}

function inflateWithinLimit(bytes: Uint8Array): string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let content = '';
  let size = 0;
  const inflater = new Inflate((chunk, isLast) => {
    size += chunk.length;
    if (size > MOST_INFLATED_BYTES) throw tooLarge('The link');
    content += decoder.decode(chunk, { stream: !isLast });
  });
  for (let start = 0; start < bytes.length; start += INFLATE_STEP_BYTES) {
    const end = start + INFLATE_STEP_BYTES;
    inflater.push(bytes.subarray(start, end), end >= bytes.length);
  }
  return content;
}

/** 32-bit FNV-1a. Raw deflate has no check of its own, and decodes most damaged streams to something. */
function checksum(data: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < data.length; index++)
    hash = Math.imul(hash ^ data.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(CHECKSUM_LENGTH, '0');
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(data: string): Uint8Array {
  const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
