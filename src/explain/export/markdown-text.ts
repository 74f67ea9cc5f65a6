import { visible } from './visible.ts';

/** A name, an id or an address, without the full stop or colon that follows it in a sentence. */
const WORD = /((?::[\w+-]+:|[.:]*[\p{L}\p{N}_@#+/-])+)/u;

/** What GitHub makes a link, a notification or an emoji of. It looks after parsing, so only code escapes it. */
const LIVE = [
  /@/, // A user, a team, a mail address, or a commit of another repository.
  /#\d|(?<![a-z\d])gh-\d/i,
  /(?<![a-z\d])(cve|ghsa)-/i,
  /(?<![a-z\d])[\da-f]{7,}(?![a-z\d])/i, // A commit.
  /:\/|(?<![a-z\d])www(?![a-z\d])/i,
  /:[\w+-]/, // An emoji, whose closing colon may be the sentence's own.
];

/** Plain text as GitHub's Markdown. Names reach every sentence, so every sentence goes through here. */
export function markdownText(plain: string): string {
  return visible(plain)
    .trim()
    .split(WORD)
    .map((piece) =>
      LIVE.some((pattern) => pattern.test(piece))
        ? `\`${piece}\``
        : piece.replace(/[\\`*_[\]<>|&~#$]/g, '\\$&'),
    )
    .join('')
    .replace(/^[-+]|(?<=^\d+)[.)](?= |$)/, '\\$&');
}
