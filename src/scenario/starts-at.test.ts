import { afterEach, expect, test, vi } from 'vitest';
import { readScenarioText } from './file.ts';
import { refusalOf } from './sample.test-support.ts';
import { clockTime, formatInstant } from './wall-clock.ts';

const read = (typed: string) =>
  readScenarioText(
    `version: 1\nstartsAt: ${typed}\nprofile: csi-2026\nnodes: [{ name: a }]\nvolumes: [{ name: data }]`,
  );

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['2026-03-14T09:26:00Z', '2026-03-14T09:26:00Z'],
  ['"2026-03-14T09:26:00Z"', '2026-03-14T09:26:00Z'],
  ['!!timestamp 2026-03-14T09:26:00Z', '2026-03-14T09:26:00Z'],
  ['2026-03-14t09:26:00z', '2026-03-14T09:26:00Z'],
  ['2026-03-14 09:26 UTC', '2026-03-14T09:26:00Z'],
  ['2026/3/4 9:26 gmt', '2026-03-04T09:26:00Z'],
  ['2026-03-14T09:26:00.000+00:00', '2026-03-14T09:26:00Z'],
  ['2026-03-14 09:26:00+05:30', '2026-03-14T09:26:00+05:30'],
  ['2026-03-14 09:26:00 -0800', '2026-03-14T09:26:00-08:00'],
  ['2026-03-14 09:26 UTC+1', '2026-03-14T09:26:00+01:00'],
  ['2026-03-14 09:26:00,5 −05', '2026-03-14T09:26:00.500-05:00'],
  ['2026-03-14 09:26:00.123456789 +0100 CET', '2026-03-14T09:26:00.123+01:00'],
  ['2028-02-29T23:59:59Z', '2028-02-29T23:59:59Z'],
])('startsAt: %s is %s', (typed, clean) => {
  expect(read(typed).startsAt).toBe(clean);
});

test.each([
  ['2026-03-14T09:26:00', 'has no time zone. End it with Z for UTC, or with an offset such as +01:00.'],
  ['2026-03-14 09:26 CST', 'ends in "CST", which is not an offset from UTC'],
  ['2026-03-14 09:26 +25:00', 'ends in "+25:00", which is not an offset from UTC'],
  ['2026-03-14', 'has no time of day'],
  ['2026-02-29T09:26:00Z', 'has a date that does not exist'],
  ['2026-14-03T09:26:00Z', 'has a date that does not exist. The order is year, month, day.'],
  ['2026-03-14T24:00:00Z', 'has a time of day that does not exist'],
  ['2026-03-14T09:61:00Z', 'has a time of day that does not exist'],
  ['03/04/2026 09:26 UTC', 'is not a date and time. Write it like 2026-03-14T09:26:00Z.'],
  ['1773480360', 'is not a date and time'],
])('startsAt: %s is refused', (typed, cause) => {
  expect(refusalOf(() => read(typed)).message).toContain(`Line 2, startsAt: "${typed}" ${cause}`);
});

test.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])(
  'times are told in the scenario’s offset to a viewer in %s',
  (zone) => {
    vi.stubEnv('TZ', zone);
    const scenario = read('2026-12-31 23:58 +05:30');
    expect(formatInstant(scenario, 10_400)).toBe('23:58:10.4 UTC+05:30');
    expect(clockTime(scenario.startsAt, 120_000)).toBe('1 Jan 00:00:00');
    expect(formatInstant({}, 10_400)).toBe('10.4 s');
  },
);
