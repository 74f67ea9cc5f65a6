import { expect, test } from 'vitest';
import { PROFILE_NAMES } from '../../../versions/presets.ts';
import { bestMatch, searchPresets } from './presetSearch.ts';

const found = (query: string) => searchPresets(query).flatMap(({ profiles }) => profiles);

test('every preset is listed once, and is the best match for its own name', () => {
  expect(found('').toSorted()).toEqual(PROFILE_NAMES.toSorted());
  expect(PROFILE_NAMES.map((name) => bestMatch(found(name), name))).toEqual(PROFILE_NAMES);
});

test.each([
  ['EKS', 'eks-1.37'],
  ['v1.31.2-eks-7f9249a', 'eks-1.31'],
  ['ocp 4.16.3', 'openshift-4.16'],
  ['openshift 1.29', 'openshift-4.16'],
  ['4.1', 'openshift-4.1'],
  ['1.3', 'k8s-1.3'],
  ['1.29', 'k8s-1.29'],
  ['gke', undefined],
])('%s finds %s', (query, profile) => {
  expect(bestMatch(found(query), query)).toBe(profile);
});

test('the list opens with the group of the current preset', () => {
  expect(searchPresets('', 'openshift-4.16').map(({ title }) => title)).toEqual([
    'OpenShift',
    'EKS',
    'Kubernetes',
    'Builds in the library’s reports',
    'OpenStack',
  ]);
});
