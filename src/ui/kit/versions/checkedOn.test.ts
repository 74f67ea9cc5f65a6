import { expect, test } from 'vitest';
import tallies from '../../../versions/checked.json';
import { checkedOn } from './checkedOn.ts';

const NOT_THE_REST = /EC2, the driver and the sidecars were not checked\.$/;

test('a recorded release gives its count, whichever product has it', () => {
  const { agreeing, recorded } = tallies.find(({ release }) => release === '1.34');
  const said = checkedOn({ profile: 'eks-1.34' });
  expect(said).toContain(
    `upstream Kubernetes 1.34: the model agrees with ${agreeing} of ${recorded} recordings.`,
  );
  expect(said).toMatch(NOT_THE_REST);
});

test('a release whose kubelet could not run says so', () => {
  expect(checkedOn({ profile: 'csi-2021' })).toContain('control plane of 1.21, with no real kubelet');
});

test('a release with no recording says which have one', () => {
  const said = checkedOn({ profile: 'eks-1.34', versions: { kubernetes: '1.36' } });
  expect(said).toMatch(/1\.32 and 1\.34, but not 1\.36\./);
  expect(said).toMatch(NOT_THE_REST);
});

test('the in-tree code claims no check, even on a release that was recorded with CSI', () => {
  expect(checkedOn({ profile: 'k8s-1.22' })).toContain('was not checked');
});
