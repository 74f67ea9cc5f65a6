import { expect, test } from 'vitest';
import { judge } from '../../judge/judge.ts';
import { closenessOf, whyNoFit } from '../conclusion.ts';
import { inquire, MOUNT_TIMEOUT, pendingPod, sample, UNAUTHORIZED } from '../inquire.test-support.ts';
import { strayDeletions } from './adjustments.ts';

const SCHEDULED =
  'Normal  Scheduled  19m  default-scheduler  Successfully assigned retail/shop-0 to ip-10-3-4-5.ec2.internal';
const AUTOSCALER = { bug: 'autoscaler-removes-node', keepNames: false };

test.each([[[MOUNT_TIMEOUT]], [[SCHEDULED, UNAUTHORIZED, MOUNT_TIMEOUT]], [[SCHEDULED]]])(
  'a run that shows none of the trouble is no fit (%#)',
  async (events) => {
    const inquiry = await inquire(pendingPod(...events));
    expect(await inquiry.reproduce({ bug: null, keepNames: false })).toBeNull();
    expect(whyNoFit(inquiry.overview())).toContain('shows the trouble');
  },
);

test('the instance that a waiting pod’s attach fails on is its node', async () => {
  const { observations } = await inquire(pendingPod(UNAUTHORIZED, MOUNT_TIMEOUT));
  expect(observations.nodes).toMatchObject([
    { id: 'ip-10-3-4-5.ec2.internal', instanceId: 'i-0aa11bb22cc33dd44' },
  ]);
  expect(observations.events[0].inferred).toContain('node');
});

test('a fit does not delete the replacement pod, and tells of a gap that it cannot close', async () => {
  const { scenario, contradictions } = await (
    await inquire(sample('structured-klog-new-year'))
  ).reproduce(AUTOSCALER);
  expect(strayDeletions(judge(scenario))).toBe(0);
  const late = { do: 'delete-pod', pod: 'web-0', force: false, atMs: 360_000 } as const;
  expect(strayDeletions(judge({ ...scenario, actions: [...scenario.actions, late] }))).toBe(1);
  expect(contradictions).toEqual([expect.stringContaining('5 min 5 s after “node NotReady”')]);
});

test('a pod that stays blocked gets a stuck run, and a bug that heals sooner says that it does', async () => {
  const inquiry = await inquire(sample('events-json-lines'));
  const bug = inquiry.subject.diagnoses[0]?.name ?? null;
  expect(await inquiry.reproduce({ bug, keepNames: false })).toMatchObject({
    verdict: 'stuck',
    contradictions: [],
  });
  const healing = await inquiry.reproduce(AUTOSCALER);
  expect(healing.contradictions[0]).toContain('a mount fails for at least 6 min 47 s');
  expect(closenessOf(healing)).toContain('but contradicts the logs');
});
