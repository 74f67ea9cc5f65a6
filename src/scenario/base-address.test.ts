import { expect, test } from 'vitest';
import { isLocalAddress, parseBaseAddress } from './base-address.ts';

test('takes only a web or file address as a base', () => {
  expect(parseBaseAddress(' https://example.org/a#b ')).toBe('https://example.org/a');
  expect(['example.org', 'javascript:alert(1)', 'https://'].filter(parseBaseAddress)).toEqual([]);
});

test('tells addresses that only this machine can open from those that others can', () => {
  const local = ['http://localhost:4710/', 'http://127.0.0.1/', 'http://[::1]/', 'file:///tmp/volrace.html'];
  const shared = [
    'https://example.org/localhost',
    'https://localhost.example.org/',
    'http://127.example.org/',
  ];
  expect([...local, ...shared].filter(isLocalAddress)).toEqual(local);
});
