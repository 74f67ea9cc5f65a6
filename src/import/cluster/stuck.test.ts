import { describe, expect, test } from 'vitest';
import { printed } from '../../cluster/terminal/terminal.test-support.ts';
import { analyseScenario } from '../../judge/analyse.ts';
import { positionAt } from '../../judge/history/position.ts';
import {
  attachment,
  bound,
  claim,
  csiNode,
  node,
  NOW,
  pod,
  pv,
  sample,
  serving,
  startFrom,
  stepsOf,
  workload,
} from './dumps.test-support.ts';
import { stateWords } from './words.ts';

const data = bound('data');
const holding = (options) => node('a', { attached: ['data'], ...options });
const wanting = node('b', { inUse: ['data'] });
const waiting = pod('db-0', 'b', ['data'], { state: 'waiting' });
const rpc = (text) =>
  `rpc error: code = Internal desc = Could not attach volume "vol-1" to node "i-1": ${text}`;
const DENIED = rpc(
  'operation error EC2: AttachVolume, api error UnauthorizedOperation: You are not authorized',
);
const THROTTLED = rpc('api error RequestLimitExceeded: Request limit exceeded.');
const UNREACHABLE = rpc(
  'request send failed, Post "https://ec2.example/": dial tcp 10.0.0.9:443: i/o timeout',
);
const IN_USE = rpc('VolumeInUse: vol-1 is already attached to an instance');
const TIMEOUT = 'rpc error: code = DeadlineExceeded desc = context deadline exceeded';
const attaching = (options) => [
  data,
  node('a'),
  wanting,
  waiting,
  attachment('data', 'b', { attached: false, ...options }),
];
const detaching = (options) => [
  data,
  holding({ attached: [] }),
  wanting,
  waiting,
  attachment('data', 'a', { deleting: true, ...options }),
];
// From 1.29 a failed detach no longer holds back the attach to the next node.
const refused = (attachError = IN_USE) => attachment('data', 'b', { attachError });
const moving = (old) => [data, old, wanting, waiting, attachment('data', 'a')];
const PROVISIONER = { 'volume.kubernetes.io/storage-provisioner': 'ebs.csi.aws.com' };

/** The objects, the steps that lead to them, and words of what is then said to be assumed. */
const STATES = {
  'a running pod on a NotReady node': [
    [serving('db-0', 'a', 'data'), holding({ ready: false }), node('b')],
    ['stop-kubelet a'],
    'Only the kubelet has stopped on a.',
  ],
  'a pod that was evicted from a NotReady node': [
    [serving('db-0', 'a', 'data', { deleting: true }), holding({ ready: false }), node('b')],
    ['stop-kubelet a'],
  ],
  'a pod that was force-deleted from a stopped instance': [
    moving(holding({ ready: false, taints: ['node.cloudprovider.kubernetes.io/shutdown'] })),
    ['stop-instance a', 'delete-pod db-0 by force'],
    'Someone force-deleted the pods that were on a.',
  ],
  'a Terminating pod on a node that is gone': [
    [serving('db-0', 'a', 'data', { deleting: true }), node('b'), node('c')],
    ['terminate-instance a', 'delete-pod db-0'],
    'The instance is gone for a,',
  ],
  'an attachment on a node that is gone': [
    [moving([]), node('c')],
    ['terminate-instance a'],
    'An earlier pod, now gone, used default/data.',
  ],
  'a pod that has left a node which is tainted out of service': [
    [
      serving('db-0', 'b', 'data'),
      node('a', { ready: false, inUse: ['data'], taints: ['node.kubernetes.io/out-of-service'] }),
      node('b', { attached: ['data'] }),
    ],
    ['stop-instance a', 'taint-out-of-service a'],
    'The instance is stopped for a.',
  ],
  'a volume in use with no pod': [
    moving(holding()),
    ['delete-pod db-0 by force', 'unmount-fails a data'],
    'The unmount of default/data fails.',
  ],
  'a pod that has stopped and stays Terminating': [
    [serving('db-0', 'a', 'data', { deleting: true, state: 'stopped' }), holding(), node('b')],
    ['delete-pod db-0', 'unmount-fails a data'],
  ],
  'a pod that uses up its grace period': [
    [serving('db-0', 'a', 'data', { deleting: true, grace: 600 }), holding(), node('b')],
    ['delete-pod db-0'],
    'The containers of default/db-0 take their whole grace period',
  ],
  'an unused attachment that nothing detaches': [
    [data, holding({ inUse: [] }), node('b'), attachment('data', 'a')],
    ['stop-controller', 'delete-pod earlier'],
    'The controller manager is down',
  ],
  'a rolling update, whichever node comes first': [
    [
      serving('web-x', 'c', 'data', { revision: 'old' }),
      pod('web-y', 'b', ['data'], { revision: 'new', state: 'waiting' }),
      [node('a'), wanting, node('c', { attached: ['data'] })],
    ],
    ['rollout web'],
  ],
  'a second replica of one revision': [
    [
      serving('web-x', 'a', 'data', { revision: 'one' }),
      pod('web-y', 'b', ['data'], { revision: 'one', state: 'waiting' }),
      [holding(), wanting],
    ],
    ['create-pod web-y b'],
  ],
  'a Recreate rollout that waits for its old pod': [
    [
      serving('web-x', 'a', 'data', { revision: 'old', deleting: true, grace: 300 }),
      [
        workload('Deployment', 'web', {
          strategy: { type: 'Recreate' },
          template: pod('web-x', undefined, ['data']),
        }),
        holding(),
        node('b'),
      ],
    ],
    ['rollout web'],
  ],
  'a denied attach': [
    attaching({ attachError: DENIED }),
    ['create-pod db-0 b', 'denied AttachVolume data'],
    'EC2 goes on denying',
  ],
  'a throttled attach': [
    attaching({ attachError: THROTTLED }),
    ['create-pod db-0 b', 'throttle data'],
    'shows that as a timeout',
  ],
  'an attach that does not reach EC2': [
    attaching({ attachError: UNREACHABLE }),
    ['create-pod db-0 b', 'unreachable data'],
    'No call for default/data',
  ],
  'an attach that times out': [
    attaching({ attachError: TIMEOUT }),
    ['create-pod db-0 b', 'slow-cloud attach b data 30m'],
    'EC2 takes 30 min to attach',
  ],
  'an attach of a disk that is gone': [
    attaching({ attachError: rpc("InvalidVolume.NotFound: The volume 'vol-1' does not exist.") }),
    ['aws-delete data', 'create-pod db-0 b'],
  ],
  'an attach of a disk that is attached elsewhere': [
    attaching({ attachError: IN_USE }),
    ['aws-attach data a', 'create-pod db-0 b'],
    'behind Kubernetes’ back',
  ],
  'an attach beyond the real limit': [
    [attaching({ attachError: rpc('AttachmentLimitExceeded') }), csiNode('b', 25)],
    ['create-pod db-0 b'],
  ],
  'an attach that is never answered': [
    attaching({ finalizers: [] }),
    ['stop-attacher', 'create-pod db-0 b'],
    'The attacher is down',
  ],
  'a node without the driver': [
    [
      attaching({ attachError: 'CSINode b does not contain driver ebs.csi.aws.com', finalizers: [] }),
      csiNode('b', null),
    ],
    ['create-pod db-0 b', 'node-plugin-down b'],
  ],
  'a node that has lost the driver since the attach': [
    [
      data,
      waiting,
      attachment('data', 'b'),
      node('a'),
      node('b', { attached: ['data'] }),
      csiNode('b', null),
    ],
    ['create-pod db-0 b', 'node-plugin-down b', 'slow-mount stage b data 30m'],
  ],
  'a mount that does not end': [
    [data, waiting, attachment('data', 'b'), node('a'), node('b', { attached: ['data'] })],
    ['create-pod db-0 b', 'slow-mount stage b data 30m'],
    'It takes 30 min to mount default/data.',
  ],
  'a detach that times out': [
    [detaching({ detachError: TIMEOUT }), refused()],
    ['delete-pod db-0', 'device-held a data'],
    'keeps the device of default/data open',
  ],
  'a denied detach': [
    [detaching({ detachError: DENIED }), refused()],
    ['delete-pod db-0', 'denied DetachVolume data'],
  ],
  'a throttled detach': [
    [detaching({ detachError: THROTTLED }), refused(THROTTLED)],
    ['delete-pod db-0', 'throttle data'],
  ],
  'a detach with no error': [
    detaching(),
    ['delete-pod db-0', 'slow-cloud detach a data 30m'],
    'EC2 takes 30 min to detach',
  ],
  'a VolumeAttachment that has outlived its PV': [
    [
      attachment('data', 'a', { deleting: true, detachError: 'persistentvolume "pv-data" not found' }),
      node('a'),
      node('b'),
    ],
    ['delete-pv pv-data', 'remove-finalizer pv pv-data', 'delete-pod earlier'],
  ],
  'a VolumeAttachment that is deleted under a running pod': [
    [pod('db-0', 'a', ['data']), data, attachment('data', 'a', { deleting: true }), holding(), node('b')],
    ['delete-volume-attachment data a'],
    'Someone deleted the VolumeAttachment of default/data.',
  ],
  'a pod with no node in its zone': [
    [
      pod('db-0', undefined, ['data'], { state: 'waiting' }),
      data,
      node('a', { cordoned: true }),
      node('b', { zone: 'z2' }),
    ],
    ['cordon a', 'create-pod db-0'],
  ],
  'a pod with no free slot': [
    [
      [serving('web-0', 'a', 'logs'), pod('db-0', undefined, ['data'], { state: 'waiting' }), data],
      [node('a', { attached: ['logs', 'of-another-team'] }), csiNode('a', 2), node('b', { zone: 'z2' })],
    ],
    ['create-pod db-0'],
  ],
  'a Pending claim': [
    [
      claim('data', { phase: 'Pending', annotations: PROVISIONER }),
      pod('db-0', undefined, ['data'], { state: 'waiting' }),
      node('a'),
    ],
    ['create-claim data Immediate', 'create-pod db-0', 'denied CreateVolume data'],
    'EC2 refuses to create default/data.',
  ],
  'a claim that is deleted while in use': [
    [
      pod('db-0', 'a', ['data']),
      claim('data', { deleting: true }),
      pv('data'),
      attachment('data', 'a'),
      holding(),
    ],
    ['delete-claim data'],
  ],
  'a PV that is deleted while bound': [
    [claim('data'), pv('data', { deleting: true }), node('a')],
    ['delete-pv data'],
  ],
  'a Released PV whose disk stays': [
    [pv('data', { phase: 'Released' }), node('a')],
    ['delete-claim pv-data', 'denied DeleteVolume pv-data'],
    'EC2 refuses to delete pv-data.',
  ],
  'a pod and its VolumeAttachment alone': [
    [waiting, attachment('data', 'b', { attachError: DENIED })],
    ['create-pod db-0 b', 'denied AttachVolume data'],
  ],
  'a VolumeAttachment alone': [
    [attachment('data', 'b', { attachError: DENIED })],
    ['create-pod app-a-0 b', 'denied AttachVolume pv-data'],
  ],
};

describe.each(Object.entries(STATES))('%s', (_, [objects, steps, assumed]) => {
  test('is reached with these steps', async () => {
    const start = await startFrom(objects);
    expect(start.differences).toEqual([]);
    expect(stepsOf(start)).toEqual(steps);
    expect(start.troubled).toHaveLength(1);
    expect(start.remarks.history.join(' ')).toContain(assumed ?? 'The order and the times');
  });

  test('is reached under other names, with the objects in another order', async () => {
    const start = await startFrom(objects.flat(Infinity).toReversed(), {});
    expect(start.differences).toEqual([]);
    expect(start.nowMs).toBe((await startFrom(objects)).nowMs);
  });
});

test('kubectl shows of the run, at the moment that stands for now, what the dump shows', async () => {
  const { scenario, nowMs } = await startFrom(sample('openshift-lost-node.json'), {});
  const analysis = analyseScenario(scenario);
  const now = positionAt(analysis, nowMs, null);

  expect(printed(analysis.run, now, 'kubectl get volumeattachment')).toMatch(/^NAME.*\n.* node-a +true .*$/);
  expect(printed(analysis.run, now, 'kubectl get node node-a -o yaml')).toMatch(
    /status: Unknown.*volumesAttached.*volumesInUse/s,
  );
  expect(analysis.verdict).toBe('stuck');
});

test('pods that went to different nodes are created there, and that is said', async () => {
  const start = await startFrom([
    [bound('one'), bound('two'), attachment('one', 'a'), attachment('two', 'a')],
    [pod('db-0', 'b', ['one'], { state: 'waiting' }), pod('web-0', 'c', ['two'], { state: 'waiting' })],
    [
      node('a', { ready: false, attached: ['one', 'two'] }),
      node('b', { inUse: ['one'] }),
      node('c', { inUse: ['two'] }),
    ],
  ]);
  expect(start.differences).toEqual([]);
  expect(stepsOf(start)).toContain('create-pod web-0 c');
  expect(start.remarks.history).toContain('An action makes default/web-0, in place of the owner.');
});

test('of a pod’s two volumes, one has moved and the other is held back', async () => {
  const start = await startFrom([
    [
      bound('one'),
      bound('two'),
      attachment('one', 'a'),
      attachment('two', 'b'),
      pod('db-0', 'b', ['one', 'two'], { state: 'waiting' }),
    ],
    [node('a', { attached: ['one'] }), node('b', { attached: ['two'], inUse: ['one', 'two'] })],
  ]);
  expect([start.differences, stepsOf(start)]).toEqual([
    [],
    ['delete-pod db-0 by force', 'unmount-fails a one'],
  ]);
});

test('it is said when a VolumeAttachment is tied to a pod only by being pasted beside it', async () => {
  const { remarks } = await startFrom([waiting, attachment('data', 'b', { attachError: DENIED })]);
  expect(remarks.settings).toContain(
    'The only VolumeAttachments of the input are those of its only claim, default/data.',
  );
});

test('a state that may be a step of a healthy start gets no fault', async () => {
  const young = { created: NOW };
  const start = await startFrom([
    [data, node('a'), wanting, pod('db-0', 'b', ['data'], { state: 'waiting', ...young })],
    attachment('data', 'b', { attached: false, ...young }),
  ]);
  expect([start.differences, stepsOf(start)]).toEqual([[], ['create-pod db-0 b']]);
  expect(start.remarks.history.join(' ')).toContain(
    'Nothing in the input shows that this state has lasted a minute',
  );
  expect(stateWords(start)).toContain('The run passes through the same state at');
  expect(analyseScenario(start.scenario).verdict).toBe('healthy');
});

describe('a state that the model cannot be led to is not called the same', () => {
  test('a pod that is unschedulable for a reason that the model lacks', async () => {
    const start = await startFrom([pod('db-0', undefined, ['data'], { state: 'waiting' }), data, node('a')]);
    expect(start.differences).toContain(
      'In your cluster a pod with default/data has no node, but not in the run.',
    );
    expect(start.differences).toContain(
      'In the run a pod with default/data runs on a, but not in your cluster.',
    );
    expect(stateWords(start)).toBe(
      'Something is wrong or under way with default/data. Volrace could not bring a run to the same state.',
    );
  });

  test('an error of an unknown kind', async () => {
    const { differences } = await startFrom(attaching({ attachError: rpc('InternalError') }));
    expect(differences.join(' ')).toContain(
      'default/data on b reports an error of another kind for its attach',
    );
  });

  test('a waiting pod with nothing to show why, though a healthy start passes through that state', async () => {
    const start = await startFrom([waiting, data]);
    expect(start.differences[0]).toBe(
      'In your cluster a pod with default/data waits on b, but not in the run.',
    );
    expect(start.scenario.faults).toEqual([]);
    expect(start.remarks.history.join(' ')).toContain(
      'no VolumeAttachment of default/data, so those of the run are not',
    );
  });
});
