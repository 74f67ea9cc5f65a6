import { expect, test } from 'vitest';
import { bugNamed } from '../../../search/affected/claims.test-support.ts';
import { troubleOfEntry } from '../../../search/affected/library.ts';
import { occurrenceOn } from '../../../search/affected/occurrence.ts';
import { affectedAmong, describeQuery, versionQueryOf } from './versionSearch.ts';

test.each([
  ['OpenShift 4.16', ['openshift-4.16']],
  ['eks-1.31', ['eks-1.31']],
  ['1.29', ['k8s-1.29']],
  ['kubernetes', undefined],
  ['EKS Multi-Attach', undefined],
  ['1710168', undefined],
])('the query %s names %j', (query, profiles) => {
  expect(versionQueryOf(query)?.stops.map(({ choice }) => choice.profile)).toEqual(profiles);
});

test('a product finds the bugs that occur on any of its releases, and says on which and how', () => {
  const query = versionQueryOf('EKS');
  if (!query) throw new Error('EKS names no presets');
  const bugs = ['volume-in-use', 'stale-nvme-link', 'restart-before-unstage'].map(
    (name) => bugNamed(name).entry,
  );
  const hits = affectedAmong(bugs, query, (name, choice) =>
    occurrenceOn(troubleOfEntry(bugNamed(name).entry), choice),
  );
  expect(describeQuery(query)).toBe('Each release is run with an assumed driver.');
  expect(hits.map(({ affects }) => [affects?.title, affects?.notes, affects?.scenario.profile])).toEqual([
    ['Affects EKS 1.23 to 1.28.', 'Tested as written.', 'eks-1.28'],
    [
      'Affects EKS 1.23 to 1.37.',
      'Tested with its edits restated on 1.23 to 1.24. Tested as written on 1.25 to 1.37.',
      'eks-1.37',
    ],
  ]);
});
