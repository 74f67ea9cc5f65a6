import { describe, expect, test } from 'vitest';
import { inspect } from '../judge/play.test-support.ts';
import { groupOf, todaysProfilesFor } from './groups.ts';
import { LIBRARY } from './index.ts';

const entriesOf = (group) => LIBRARY.filter((entry) => groupOf(entry) === group);

test('the founding bugs are the five reports', () => {
  expect(entriesOf('founding').map(({ bug }) => bug.source.label)).toEqual([
    'bug 1710168',
    'bug 1394973',
    'bug 1371375',
    'bug 1537236',
    'bug 1397693',
  ]);
});

describe('on today’s releases of its cloud', () => {
  const rerun = (scenario) => {
    const [profile, ...others] = todaysProfilesFor(scenario);
    expect(others).toEqual([]);
    return inspect({ ...scenario, profile, switches: {} });
  };

  test.each(entriesOf('today'))('$name, of Today, ends as it does in the library', ({ scenario }) => {
    const { verdict, kinds } = inspect(scenario);
    expect(rerun(scenario)).toMatchObject({ verdict, kinds });
  });

  test.each(entriesOf('history'))(
    '$name, of History, no longer gives all its findings',
    ({ scenario, bug }) => {
      expect(rerun(scenario).kinds).not.toEqual(expect.arrayContaining(bug.expected.findings));
    },
  );
});
