import { describe, expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { libraryEntry } from '../../library/index.ts';
import { onVersions, profileHas } from '../../versions/profiles.ts';
import { BUG_NAMES, bugNamed, expectBorneOut } from './claims.test-support.ts';
import { troubleOfEntry } from './library.ts';
import { occurrenceOn } from './occurrence.ts';
import { rangeNotes, rangeTitle } from './range-words.ts';
import { surveyOf, type Axis } from './survey.ts';
import { shows, troubleOf, type Trouble } from './trouble.ts';
import { needsWords } from './words.ts';

function titlesOf(trouble: Trouble): string[][] {
  return [...surveyOf(trouble)].map(({ ranges }) => ranges.map((range) => rangeTitle(range, undefined)));
}

function expectRunsToAgree(trouble: Trouble, { ranges }: Axis): void {
  for (const [index, { stops, answer, methods, cures, other }] of ranges.entries()) {
    for (const stop of stops) {
      const occurrence = occurrenceOn(trouble, stop.choice);
      expect(occurrence.answer).toBe(answer);
      expect(methods[occurrence.method]).toContain(stop);
      if (other?.stops.includes(stop)) expect(occurrence.verdict).toBe(other.verdict);
      if (stop === stops[0] || stop === stops.at(-1)) expectBorneOut(trouble, occurrence);
    }
    const [last, first] = [ranges[index - 1]?.stops.at(-1), stops[0]];
    if (!last || !first) continue;
    for (const name of cures ?? []) {
      expect([last, first].map(({ choice }) => profileHas(choice, name))).toEqual([false, true]);
      const { scenario } = occurrenceOn(trouble, last.choice);
      const ends = !shows(judge({ ...scenario, switches: { ...scenario.switches, [name]: true } }), trouble);
      const returns = () =>
        shows(judge(occurrenceOn(trouble, first.choice, { [name]: false }).scenario), trouble);
      expect(ends || returns(), name).toBe(true);
    }
  }
}

test(
  'the ranges of every library bug read as pinned, and runs bear each out',
  { timeout: 600_000 },
  async () => {
    const lines = BUG_NAMES.flatMap((name) => {
      const { entry, bug } = bugNamed(name);
      const trouble = troubleOfEntry(entry);
      const axes = [...surveyOf(trouble)].flatMap((axis) => {
        expectRunsToAgree(trouble, axis);
        const rows = axis.ranges.map((range) => {
          const by = range.cures?.map((cure) => `By ${cure}.`) ?? [];
          const parts = [`${rangeTitle(range, bug)}.`, needsWords(range.needs), ...by, rangeNotes(range)];
          return `    ${parts.filter(Boolean).join(' ')}`;
        });
        return [`  ${axis.title}`, ...rows];
      });
      return [name, ...axes, ''];
    });
    await expect(lines.join('\n')).toMatchFileSnapshot('survey.ranges.txt');
  },
);

describe('a scenario that is no library bug', () => {
  test('is followed from the in-tree code into CSI, up to its fix', () => {
    const { scenario } = bugNamed('force-detach-healthy-node').entry;
    const [, withCsi] = titlesOf(troubleOf(onVersions(scenario, { profile: 'k8s-1.22' })));
    expect(withCsi).toEqual(['Affected from 1.23 to 1.24', 'Fixed in 1.25, clear to 1.37']);
  });

  test('gets the releases of OpenShift too, if it is on one', () => {
    const { scenario } = bugNamed('stale-nvme-link').entry;
    const openShift = titlesOf(troubleOf(onVersions(scenario, { profile: 'openshift-4.16' }))).at(-1);
    expect(openShift?.slice(-2)).toEqual(['Affected from 3.9 to 4.16', 'Fixed in 4.17, clear to 4.22']);
  });

  test('affects no release if it is healthy on all', () => {
    const scenario = libraryEntry('first-attach')?.scenario;
    expect(scenario && titlesOf(troubleOf(scenario))).toEqual([
      ['Not affected from 1.3 to 1.22'],
      ['Not affected from 1.23 to 1.37'],
    ]);
  });
});
