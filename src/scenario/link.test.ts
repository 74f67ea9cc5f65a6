import { expect, test } from 'vitest';
import { packFragment } from './fragment.ts';
import { decodeLink, describeChangedVerdict, encodeLink, type SharedState } from './link.ts';
import { readScenario } from './read.ts';
import { refusalOf, SAMPLE } from './sample.test-support.ts';

const state: SharedState = {
  scenario: readScenario(SAMPLE),
  playheadMs: 5025,
  selection: 'ec2/DescribeVolumes/data/precheck#1',
  verdict: 'stuck',
};
const link = encodeLink(state, 'https://example.org/volrace/?team=a#old');
const fragmentStart = link.indexOf('#');
const reasonFor = (text: string) => refusalOf(() => decodeLink(text)).reason;

test('keeps the base address and replaces its fragment', () => {
  expect(link).toMatch(/^https:\/\/example\.org\/volrace\/\?team=a#v1\.\d+\.[\w-]+\.[\da-f]{8}$/);
});

test('opens a link that was made with format version 1', () => {
  const released =
    'https://example.org/#v1.454.jZKxTsNADIZfBZk1oWmrDGRDYkVCDCyog3vnNKde7qI7p1VV9d2xk6JSJpZIsX9_tn_fGbKhgMlFaM5woJRdDNAsC2DHnqCBlwfuUmT5sQ-WGE0HBQwptm5Kx4FC7lzL5frpWTL56Nh0lBU3y0sRD7hDplxSSjFJrkWf6aJNehd2kxh5Yjew7NdVBkmGaJXzdYaAvfbSQImSuo9s4bIp4BD92N_rLTLKSImMR9e_R-_MScIfMpYLU9EQ7V3FkbZlJSXKvTX8DZ-hGy1Gw2LWXI8s8jqL1IqTsrknplLwapZ8b-g2JiNsTiMppMXR88zYu6DCH7tFa9B7ibxSNslt6fM6hVSl2EtCfCpgDOxUte6nlci6K48OFHQsMqvFH8RCt1gM4kxHZv-41MPpEUVdruqqF_83coHB46kjtG8CrKtVLSpZbFr731x5U9YZJWcezR4u3w.9b6dde7a';
  expect(decodeLink(released)).toStrictEqual(state);
});

test.each([
  ['cut down to its fragment', link.slice(fragmentStart + 1)],
  ['in a sentence', `See (${link}). It is stuck.`],
  ['in Markdown', `[the race](${link.replaceAll('_', String.raw`\_`)})`],
  ['in angle brackets', `<${link}>`],
  ['wrapped and quoted by mail', link.replace(/.{40}/g, '$&\r\n> ')],
  ['wrapped as quoted-printable', link.replace(/.{75}/g, '$&=\r\n')],
  ['with invisible break hints', link.replace(/.{30}/g, '$&\u200B\u00AD')],
  ['percent-encoded', encodeURIComponent(link).replaceAll('.', '%2E')],
  ['inside a link scanner', `https://scan.example/?url=${encodeURIComponent(encodeURIComponent(link))}&id=7`],
])('opens a link %s', (_, text) => {
  expect(decodeLink(text)).toStrictEqual(state);
});

test('calls a link truncated wherever its fragment is cut', () => {
  for (let end = fragmentStart + 2; end < link.length; end++) {
    expect(reasonFor(link.slice(0, end)), `cut at ${end}`).toBe('truncated');
  }
  expect(refusalOf(() => decodeLink(link.slice(0, -40))).message).toContain('40 characters are missing');
});

test('calls a link corrupt whichever character of its data or checksum is changed', () => {
  const dataStart = link.indexOf('.', fragmentStart + '#v1.'.length) + 1;
  for (let at = dataStart; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1);
    expect(reasonFor(changed), `changed at ${at}`).toBe('corrupt');
  }
  expect(reasonFor(packFragment('not JSON'))).toBe('corrupt');
});

test('calls a link too new by its own version or by that of its scenario', () => {
  expect(reasonFor('https://example.org/#v2.another-layout')).toBe('too-new');
  const content = { ...state, scenario: { ...SAMPLE, version: 2 } };
  expect(reasonFor(packFragment(JSON.stringify(content)))).toBe('too-new');
});

test('calls a deflate bomb too large', () => {
  const bomb = packFragment(' '.repeat(30_000_000));
  expect(bomb.length).toBeLessThan(100_000);
  expect(reasonFor(bomb)).toBe('too-large');
  expect(reasonFor('#v1.99999999.abc')).toBe('too-large');
});

test.each(['https://example.org/', 'https://example.org/#volumes', ''])('says what "%s" lacks', (text) => {
  expect(refusalOf(() => decodeLink(text)).message).toContain('the part from "#v1." on is missing');
});

test('remarks on a verdict only if it was recorded and differs', () => {
  expect(describeChangedVerdict('stuck', 'healed')).toMatch(/was "stuck".*now finds it "healed"/);
  expect(describeChangedVerdict('stuck', 'stuck')).toBeUndefined();
  expect(describeChangedVerdict(null, 'stuck')).toBeUndefined();
});
