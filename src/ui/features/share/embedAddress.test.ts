import { expect, test } from 'vitest';
import { isEmbedAddress, withEmbed, withoutEmbed } from './embedAddress.ts';

test.each([
  ['https://example.org/volrace/#v1.x', 'https://example.org/volrace/?embed#v1.x'],
  ['https://example.org/get?file=volrace.html#v1.x', 'https://example.org/get?file=volrace.html&embed#v1.x'],
  ['file:///tools/volrace.html#v1.x', 'file:///tools/volrace.html?embed#v1.x'],
])('%s becomes an embed once, and comes back', (link, embed) => {
  expect([withEmbed(link), withEmbed(embed), withoutEmbed(embed)]).toEqual([embed, embed, link]);
  expect([link, embed].map(isEmbedAddress)).toEqual([false, true]);
});
