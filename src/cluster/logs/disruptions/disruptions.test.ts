import { describe, expect, test } from 'vitest';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { Identities } from '../../identities.ts';
import { described, printed } from '../../terminal/terminal.test-support.ts';
import { readLogs } from '../logs.test-support.ts';
import { act, claim, db, DISRUPTIONS, onA, scenarioOn } from './disruptions.test-support.ts';

function logs(fields, profile = 'csi-2026') {
  const { run, lines, postings, shorten, ...rest } = readLogs(scenarioOn(profile, fields));
  const { events } = run.trace;
  const after = (id) => events.find((event) => event.id === id) ?? expect.unreachable(id);
  const squeezed = (text) =>
    shorten(text)
      .replace(/(?<=\S) +/g, ' ')
      .replace(/ $/gm, '');
  return {
    ...rest,
    run,
    lines,
    postings,
    /** Each matching line or Event, after the id of its event without the occurrence. */
    told: (pattern) =>
      [
        ...lines.map((line) => ({ ...line, text: `${line.source}: ${line.message}` })),
        ...postings.map((each) => ({
          ...each,
          text: `${each.reason} ${each.object.kind}/${each.object.name}: ${each.message}`,
        })),
      ]
        .filter(({ text }) => pattern.test(text))
        .toSorted((a, b) => a.eventIndex - b.eventIndex)
        .map(({ eventId, text }) => `${eventId.replace(/#\d+$/, '')} > ${text}`),
    describeAt: (id, kind, name) => squeezed(described(run, id ? after(id) : events.at(-1), kind, name)),
    nodesAt: (id) => squeezed(printed(run, after(id), 'kubectl get nodes')).replace(/^(\S+ \S+).*/gm, '$1'),
    disksAt: (id) =>
      JSON.parse(squeezed(printed(run, id ? after(id) : events.at(-1), 'aws ec2 describe-volumes'))).Volumes,
  };
}

const distinct = (texts) => [...new Set(texts)];

describe('kubectl', () => {
  test('drains a node, retrying the pod that its budget holds back', () => {
    const { told, lines } = logs(DISRUPTIONS.drain);
    expect(distinct(told(/^kubectl/))).toMatchInlineSnapshot(`
      [
        "user/drain/node-a > kubectl drain node-a: node/node-a cordoned",
        "kubectl/list-pods/node-a > kubectl drain node-a: evicting pod default/db-0",
        "kubectl/list-pods/node-a > kubectl drain node-a: evicting pod default/db-1",
        "kubectl/evict-reply/db-1 > kubectl drain node-a: error when evicting pods/"db-1" -n "default" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.",
        "api/delete-pod/db-0/kubelet > kubectl drain node-a: pod/db-0 evicted",
        "kubectl/evict-retry/db-1 > kubectl drain node-a: evicting pod default/db-1",
        "api/delete-pod/db-1/kubelet > kubectl drain node-a: pod/db-1 evicted",
        "kubectl/drained/node-a > kubectl drain node-a: node/node-a drained",
      ]
    `);
    expect(lines.find(({ message }) => message.endsWith('drained'))).toMatchObject({
      header: '',
      caution: CAUTIONS.drainedButAttached,
    });
  });

  test('warns of a pod with no owner, in the words of its release', () => {
    const bare = {
      ...db(1),
      workloads: [],
      pods: [{ name: 'web-0', node: 'node-a', volumes: ['data-0'] }],
      actions: [onA('drain')],
    };
    const printed = (profile) =>
      logs(bare, profile).lines.flatMap(({ source, message }) =>
        source.startsWith('kubectl') ? message : [],
      );
    expect([printed('k8s-1.17'), printed('k8s-1.25'), printed('k8s-1.13')]).toMatchInlineSnapshot(`
      [
        [
          "node/node-a cordoned",
          "WARNING: deleting Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet: default/web-0",
          "evicting pod "web-0"",
          "pod/web-0 evicted",
          "node/node-a evicted",
        ],
        [
          "node/node-a cordoned",
          "Warning: deleting Pods that declare no controller: default/web-0",
          "evicting pod default/web-0",
          "pod/web-0 evicted",
          "node/node-a drained",
        ],
        [],
      ]
    `);
  });

  test('cordons and uncordons, and the scheduler says why the pod waits', () => {
    const { told, nodesAt, describeAt } = logs(DISRUPTIONS.cordon);
    expect(told(/^kubectl|Schedul/)).toMatchInlineSnapshot(`
      [
        "user/cordon/node-a > kubectl cordon node-a: node/node-a cordoned",
        "user/cordon/node-a > NodeNotSchedulable node/node-a: Node node-a status is now: NodeNotSchedulable",
        "user/cordon/node-a > kubectl cordon node-a: node/node-a already cordoned",
        "user/cordon/node-b > kubectl cordon node-b: node/node-b cordoned",
        "user/cordon/node-b > NodeNotSchedulable node/node-b: Node node-b status is now: NodeNotSchedulable",
        "api/schedule/db-0 > FailedScheduling pod/db-0: 0/2 nodes are available: 2 node(s) were unschedulable. …",
        "api/schedule/db-0 > FailedScheduling pod/db-0: 0/2 nodes are available: 2 node(s) were unschedulable. …",
        "user/uncordon/node-a > kubectl uncordon node-a: node/node-a uncordoned",
        "user/uncordon/node-a > NodeSchedulable node/node-a: Node node-a status is now: NodeSchedulable",
        "api/schedule/db-0 > Scheduled pod/db-0: Successfully assigned default/db-0 to node-a",
      ]
    `);
    expect(nodesAt('user/uncordon/node-a#1')).toBe(
      'NAME STATUS\nnode-a Ready\nnode-b Ready,SchedulingDisabled',
    );
    expect(describeAt(null, 'node', 'node-b')).toContain(
      'key: node.kubernetes.io/unschedulable\n  unschedulable: true',
    );
  });
});

describe('a rollout', () => {
  const OF_OWNERS = /^(Scaling|Successful(Create|Delete)|Killing)|grace period/;

  test('of a Deployment scales up before it scales down', () => {
    const { told, describeAt, postings } = logs(DISRUPTIONS.rollingUpdate);
    expect(told(/^(Scaling|Successful(Create|Delete))/)).toMatchInlineSnapshot(`
      [
        "api/replace-pod/db-0 > ScalingReplicaSet deployment/db: Scaled up replica set db-43c089455b from 0 to 1",
        "api/replace-pod/db-0 > SuccessfulCreate replicaset/db-43c089455b: Created pod: db-0-r1",
        "api/delete-pod/db-0/rollout > ScalingReplicaSet deployment/db: Scaled down replica set db-33c61cbf14 from 1 to 0",
        "api/delete-pod/db-0/rollout > SuccessfulDelete replicaset/db-33c61cbf14: Deleted pod: db-0",
      ]
    `);
    const { object } = postings.find(({ reason }) => reason === 'SuccessfulCreate');
    expect(describeAt(null, 'pod', 'db-0-r1')).toContain(`Controlled By: ReplicaSet/${object.name}`);
  });

  test('with Recreate scales each ReplicaSet once', () => {
    const scaling = (profile) =>
      logs(DISRUPTIONS.recreate, profile)
        .told(/^Scaling/)
        .map((text) => text.replace(/.*Scaled (\w+) replica set \S+/, '$1'));
    expect(scaling('csi-2026')).toEqual(['down from 2 to 0', 'up from 0 to 2']);
    expect(scaling('k8s-1.29')).toEqual(['down to 0 from 2', 'up to 2']);
    expect(scaling('k8s-1.22')).toEqual(['down to 0', 'up to 2']);
  });

  test('of a StatefulSet goes downwards, and each pod gets its grace period', () => {
    expect(logs(DISRUPTIONS.statefulRollout, 'k8s-1.34').told(OF_OWNERS)).toMatchInlineSnapshot(`
      [
        "api/delete-pod/db-1/rollout > SuccessfulDelete statefulset/db: delete Pod db-1 in StatefulSet db successful",
        "kubelet/pod-update/db-1/node-a/deleting > kubelet on node-a: "Killing container with a grace period" pod="default/db-1" podUID="ID" containerName="app" containerID="…" gracePeriod=45",
        "kubelet/pod-update/db-1/node-a/deleting > Killing pod/db-1: Stopping container app",
        "api/replace-pod/db-1 > SuccessfulCreate statefulset/db: create Pod db-1 in StatefulSet db successful",
        "api/delete-pod/db-0/rollout > SuccessfulDelete statefulset/db: delete Pod db-0 in StatefulSet db successful",
        "kubelet/pod-update/db-0/node-a/deleting > kubelet on node-a: "Killing container with a grace period" pod="default/db-0" podUID="ID" containerName="app" containerID="…" gracePeriod=45",
        "kubelet/pod-update/db-0/node-a/deleting > Killing pod/db-0: Stopping container app",
        "api/replace-pod/db-0 > SuccessfulCreate statefulset/db: create Pod db-0 in StatefulSet db successful",
      ]
    `);
  });
});

test('a force-deleted pod gets the shortest grace period', () => {
  const { first } = logs({ ...db(1), actions: [act('delete-pod', { pod: 'db-0', force: true })] });
  expect(first(/Killing container/)).toMatch(/ gracePeriod=2$/);
});

describe('Karpenter', () => {
  const OF_KARPENTER = /^(karpenter|FailedDraining|Evicted|Awaiting|Spot)/;

  test('answers a spot notice, drains, waits for the detach and deletes the node', () => {
    const { told, lines } = logs(DISRUPTIONS.spot);
    expect(told(OF_KARPENTER)).toMatchInlineSnapshot(`
      [
        "karpenter/notice/node-a > karpenter: {"level":"INFO","time":"2026-12-01T10:00:06.000Z","logger":"controller","message":"initiating delete from interruption message",…}",
        "karpenter/notice/node-a > karpenter: {"level":"INFO","time":"2026-12-01T10:00:06.000Z","logger":"controller","message":"tainted node",…"Node":{"name":"node-a"},…"taint.Key":"karpenter.sh/disrupted","taint.Value":"","taint.Effect":"NoSchedule"}",
        "karpenter/notice/node-a > SpotInterrupted node/node-a: Spot interruption warning was triggered",
        "karpenter/check/node-a > FailedDraining node/node-a: Failed to drain node, 1 pods are waiting to be evicted",
        "api/evict/db-0/karpenter > Evicted pod/db-0: Evicted pod: Forceful Termination",
        "karpenter/check/node-a > AwaitingVolumeDetachment node/node-a: Awaiting deletion of bound volumeattachments (VA-A)",
        "api/release-node/node-a > karpenter: {"level":"INFO","time":"2026-12-01T10:01:15.005Z","logger":"controller","message":"deleted node",…"Node":{"name":"node-a"},…}",
      ]
    `);
    expect(lines.find(({ source }) => source === 'karpenter').gist).toContain('"time":"…"');
  });

  test('before 1.0 has another taint, and no wait to tell of', () => {
    const { told, describeAt } = logs({
      ...DISRUPTIONS.consolidation,
      switches: { 'karpenter-waits-for-va': false },
    });
    expect(told(/^(Evicted|Awaiting)/)).toEqual(['api/evict/db-0/karpenter > Evicted pod/db-0: Evicted pod']);
    expect(describeAt('user/consolidate-node/node-a#1', 'node', 'node-a')).toContain(
      'key: karpenter.sh/disruption\n',
    );
  });

  test('posts a failed drain once in two minutes', () => {
    const failures = logs(DISRUPTIONS.heldByBudget).postings.filter(
      ({ reason }) => reason === 'FailedDraining',
    );
    expect(failures.map(({ atMs }) => Math.floor((atMs - failures[0].atMs) / 120_000)).slice(0, 3)).toEqual([
      0, 1, 2,
    ]);
    expect(failures[1].message).toContain('violates a PDB');
  });
});

describe('a graceful shutdown', () => {
  test('cuts the grace period short, and leaves a Failed pod', () => {
    const { told, describeAt } = logs(DISRUPTIONS.shutdown);
    expect(told(/Shutdown|grace period|status is now/)).toMatchInlineSnapshot(`
      [
        "user/shutdown-node/node-a > kubelet on node-a: "Shutdown manager processing shutdown event"",
        "user/shutdown-node/node-a > kubelet on node-a: "Shutdown manager killing pod with gracePeriod" pod="default/db-0" gracePeriod=30",
        "user/shutdown-node/node-a > kubelet on node-a: "Killing container with a grace period" pod="default/db-0" podUID="ID" containerName="app" containerID="…" gracePeriod=30",
        "user/shutdown-node/node-a > NodeShutdown node/node-a: Shutdown manager detected shutdown event",
        "api/node-shutting-down/node-a > NodeNotReady node/node-a: Node node-a status is now: NodeNotReady",
        "kubelet/containers-stopped/db-0/node-a/shutdown > kubelet on node-a: "Shutdown manager finished killing pod" pod="default/db-0"",
        "kubelet/shutdown-timeout/node-a/pods > kubelet on node-a: "Shutdown manager pod killing time out" gracePeriod=30 priority=0",
        "kubelet/shutdown-timeout/node-a/pods > kubelet on node-a: "Shutdown manager completed processing shutdown event, node will shutdown shortly"",
      ]
    `);
    expect(describeAt('api/pod-status/db-0/terminated#1', 'pod', 'db-0')).toContain(
      'Status: Failed\nReason: Terminated\nMessage: Pod was terminated in response to imminent node shutdown.',
    );
    expect(describeAt('api/node-shutting-down/node-a#1', 'node', 'node-a')).toMatch(
      /not-ready\n[^]*status: "False"/,
    );
  });

  test('rejects a pod that comes meanwhile', () => {
    const { shutdown } = DISRUPTIONS;
    const { told, describeAt } = logs({
      ...shutdown,
      volumes: [...shutdown.volumes, { name: 'other' }],
      actions: [
        ...shutdown.actions,
        act('create-pod', { pod: 'late', node: 'node-a', volumes: ['other'] }, '10s'),
      ],
    });
    expect(told(/pod\/late: Pod|default\/late"$/)).toEqual([
      'kubelet/pod-update/late/node-a/added > NodeShutdown pod/late: Pod was rejected as the node is shutting down.',
    ]);
    expect(describeAt('api/pod-status/late/terminated#1', 'pod', 'late')).toContain(
      'Status: Failed\nReason: NodeShutdown',
    );
  });

  test('of a cordoned node waits in the preStop hook', () => {
    expect(logs(DISRUPTIONS.preStop).told(/^preStop|completed/)).toMatchInlineSnapshot(`
      [
        "kubelet/unmount/data-0/node-a > preStop hook on node-a: "PreStop: node is being drained, checking for remaining VolumeAttachments" node="node-a"",
        "api/va-finalizer/data-0/node-a/remove > preStop hook on node-a: "waitForVolumeAttachments: finished waiting for VolumeAttachments to be deleted. preStopHook completed"",
        "api/va-finalizer/data-0/node-a/remove > kubelet on node-a: "Shutdown manager completed processing shutdown event, node will shutdown shortly"",
      ]
    `);
  });
});

describe('a partition', () => {
  test('is told by the kubelet and by the node controller', () => {
    expect(logs(DISRUPTIONS.partition).told(/lease|^Node(Not)?Ready|Taint|^Killing/)).toMatchInlineSnapshot(`
      [
        "user/partition-node/node-a > kubelet on node-a: "Failed to update lease" err="…"",
        "api/node-not-ready/node-a > NodeNotReady node/node-a: Node node-a status is now: NodeNotReady",
        "api/node-not-ready/node-a > NodeNotReady pod/db-0: Node is not ready",
        "controller/node-update/node-a/not-ready > controller-manager: "Node is unresponsive. Adding it to the Taint queue" logger="node-lifecycle-controller" node="node-a" timeStamp="…"",
        "api/delete-pod/db-0/evict > TaintManagerEviction pod/db-0: Marking for deletion Pod default/db-0",
        "kubelet/pod-update/db-0/node-a/deleting > Killing pod/db-0: Stopping container app",
        "api/node-ready/node-a > NodeReady node/node-a: Node node-a status is now: NodeReady",
      ]
    `);
  });

  test('evicts with an Event that `describe` does not find', () => {
    const pod = logs(DISRUPTIONS.partition).describeAt('api/delete-pod/db-0/evict#1', 'pod', 'db-0');
    expect(pod).toContain('Node is not ready');
    expect(pod).not.toContain('Marking for deletion');
  });

  test('keeps the kubelet’s Events from the API server, but not its log', () => {
    const { slowStage } = DISRUPTIONS;
    const { told } = logs({
      ...slowStage,
      actions: [...slowStage.actions, act('partition-node', { node: 'node-b' }, '1m')],
    });
    expect(told(/^kubelet on node-b.*MountDevice failed/)).not.toEqual([]);
    expect(told(/^FailedMount/)).toEqual([]);
  });
});

test('the start-up taint keeps a pod waiting until the node plugin removes it', () => {
  expect(logs(DISRUPTIONS.startupTaint, 'k8s-1.31').told(/Schedul|taint\(s\)/)).toMatchInlineSnapshot(`
    [
      "user/cordon/node-a > NodeNotSchedulable node/node-a: Node node-a status is now: NodeNotSchedulable",
      "api/schedule/web-0 > FailedScheduling pod/web-0: 0/2 nodes are available: 1 node(s) had untolerated taint {ebs.csi.aws.com/agent-not-ready: }, 1 node(s) were unschedulable. …",
      "api/remove-startup-taint/node-c > ebs-plugin on node-c: "Removed taint(s) from local node" node="node-c"",
      "api/schedule/web-0 > Scheduled pod/web-0: Successfully assigned default/web-0 to node-c",
    ]
  `);
});

test('a pod with no slot is rejected', () => {
  const { told, describeAt } = logs(DISRUPTIONS.overLimit);
  expect(told(/^VolumeAttachmentLimit/)).toMatchInlineSnapshot(`
    [
      "kubelet/mount-timeout/web-1/node-a > VolumeAttachmentLimitExceeded pod/web-1: Node has reached its volume attachment limit, rejecting pod. unmounted volumes=[data], unattached volumes=[…], failed to process volumes=[]: context deadline exceeded",
    ]
  `);
  expect(describeAt(null, 'pod', 'web-1')).toContain('Status: Failed\nReason: VolumeAttachmentLimitExceeded');
});

describe('provisioning', () => {
  const OF_CLAIMS = /persistentvolumeclaim\/|CreateVolume: called|FailedScheduling/;

  test('waits for a consumer, and kubectl shows only what exists by then', () => {
    const { told, describeAt, disksAt } = logs(DISRUPTIONS.provisioning);
    expect(told(OF_CLAIMS)).toMatchInlineSnapshot(`
      [
        "pv-controller/claim-update/data/pending > WaitForFirstConsumer persistentvolumeclaim/data: waiting for first consumer to be created before binding",
        "api/request-volume/data > ExternalProvisioning persistentvolumeclaim/data: Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.",
        "provisioner/claim-request/data/wanted > Provisioning persistentvolumeclaim/data: External provisioner is provisioning volume for claim "default/data"",
        "driver/rpc/data/create > ebs-plugin: "CreateVolume: called" args=…",
        "api/create-pv/data > ProvisioningSucceeded persistentvolumeclaim/data: Successfully provisioned volume V",
      ]
    `);
    const created = 'user/create-claim/data#1';
    expect(describeAt(created, 'pvc', 'data')).toMatch(/Status: Pending\nVolume:\n[^]*Used By: <none>/);
    expect([describeAt(created, 'pv', 'data'), disksAt(created)]).toEqual(['', []]);
    expect(describeAt('api/create-pv/data#1', 'pv', 'data')).toContain('Status: Pending');
    expect(describeAt(null, 'pvc', 'data')).toMatch(/Status: Bound\nVolume: V\n[^]*Used By: web-0/);
  });

  test('in-tree is the PV controller’s, and the disk’s id has the zone that it was made in', () => {
    const fields = { ...claim(), nodes: [{ name: 'node-a' }, { name: 'node-b', zone: 'us-east-1b' }] };
    const { told, run, describeAt } = logs(
      { ...fields, actions: [onA('cordon', '0s'), ...fields.actions] },
      'k8s-1.22',
    );
    expect(told(/^Provisioning/)).toEqual([
      'api/create-pv/data > ProvisioningSucceeded persistentvolumeclaim/data: Successfully provisioned volume V using kubernetes.io/aws-ebs',
    ]);
    expect(new Identities(run.scenario).inTreeId('data')).toContain('us-east-1a');
    expect(describeAt(null, 'pv', 'data')).toContain('VolumeID: aws://us-east-1b/VOL');
  });

  test('a pod that names its node finds its claim unbound at the kubelet, and never meets the scheduler', () => {
    const { told } = logs(DISRUPTIONS.namedNode);
    expect(told(/^FailedScheduling/)).toEqual([]);
    expect(told(/^FailedMount/).slice(0, 2)).toEqual(
      ['pod-update/web-0/node-a/added', 'pod-retry/web-0/node-a'].map(
        (id) =>
          `kubelet/${id} > FailedMount pod/web-0: Unable to attach or mount volumes: unmounted volumes=[…], unattached volumes=[…], failed to process volumes=[data]: error processing PVC default/data: PVC is not bound`,
      ),
    );
  });

  test('a zone with no node is named as each scheduler names it', () => {
    const reason = (profile) => logs(DISRUPTIONS.emptyZone, profile).event(/FailedScheduling/);
    expect(['k8s-1.22', 'k8s-1.34'].map(reason)).toEqual([
      'Warning FailedScheduling 0/2 nodes are available: 2 node(s) had volume node affinity conflict.',
      "Warning FailedScheduling 0/2 nodes are available: 2 node(s) didn't match PersistentVolume's node affinity. …",
    ]);
    expect(logs(claim({ zone: 'us-east-1c' })).event(/FailedScheduling/)).toContain(
      "2 node(s) didn't find available persistent volumes to bind",
    );
  });

  test('a discarded disk spends the client token', () => {
    const { told, postings } = logs(DISRUPTIONS.discardedDisk);
    expect(distinct(told(/^ProvisioningFailed/))).toMatchInlineSnapshot(`
      [
        "provisioner/create-reply/data > ProvisioningFailed persistentvolumeclaim/data: rpc error: code = Aborted desc = Could not create volume "V": timed out waiting for volume to create: operation error EC2: DescribeVolumes, https response error StatusCode: 400, RequestID: , api error InvalidVolume.NotFound: The volume 'VOL' does not exist.",
        "provisioner/create-reply/data > ProvisioningFailed persistentvolumeclaim/data: rpc error: code = AlreadyExists desc = Could not create volume "V": parameters on this idempotent request are inconsistent with parameters used in previous request(s)",
      ]
    `);
    expect(postings.find(({ reason }) => reason === 'ProvisioningFailed').caution).toBe(CAUTIONS.noTimeout);
    expect(logs(DISRUPTIONS.discardedDisk, 'csi-2021').event(/ProvisioningFailed/)).toContain(
      'code = Internal desc = Could not create volume "V": failed to get an available volume in EC2: InvalidVolume.NotFound',
    );
  });

  test('a denied create is told in the words of each stack, and its pod finds the claim unbound', () => {
    const failure = (profile) => logs(DISRUPTIONS.deniedCreate, profile).event(/ProvisioningFailed/);
    expect(['k8s-1.22', 'csi-2021', 'eks-1.29', 'csi-2026'].map(failure)).toMatchInlineSnapshot(`
      [
        "Warning ProvisioningFailed Failed to provision volume with StorageClass "…": … UnauthorizedOperation: You are not authorized to perform this operation. …
      	status code: 403, request id: ",
        "Warning ProvisioningFailed failed to provision volume with StorageClass "…": rpc error: code = Internal desc = UnauthorizedOperation: You are not authorized to perform this operation. …
      	status code: 403, request id: ",
        "Warning ProvisioningFailed failed to provision volume with StorageClass "…": rpc error: code = Internal desc = Could not create volume "V": could not create volume in EC2: UnauthorizedOperation: You are not authorized to perform this operation. …
      	status code: 403, request id: ",
        "Warning ProvisioningFailed rpc error: code = Aborted desc = Could not create volume "V": could not create volume in EC2: operation error EC2: CreateVolume, https response error StatusCode: 403, RequestID: , api error UnauthorizedOperation: You are not authorized to perform this operation. …",
      ]
    `);
    expect(logs(DISRUPTIONS.deniedCreate).event(/FailedScheduling/)).toContain(
      'available: pod has unbound immediate PersistentVolumeClaims.',
    );
  });

  test('a disk that a lost reply left behind is listed in AWS', () => {
    const lost = claim({}, [{ kind: 'lost-reply', call: 'CreateVolume', until: '6s' }]);
    expect(
      logs({ ...lost, timings: { replyTimeout: '3s' } }, 'k8s-1.22')
        .disksAt(null)
        .map(({ VolumeId }) => VolumeId),
    ).toEqual([expect.stringMatching(/^vol-0[\da-f]{16}$/), 'VOL']);
  });
});

test('a call that is never answered is no error from AWS', () => {
  const { told } = logs(DISRUPTIONS.unanswered);
  expect(distinct(told(/AWS API/).map((text) => text.split(' > ')[1]))).toEqual([
    'ebs-plugin: "Unknown error attempting to contact AWS API" err="…"',
  ]);
});

test('without its PV, a claim is lost, and the attacher fails a detach and starts no attach', () => {
  const { told } = logs({
    ...db(1),
    actions: [
      act('delete-pv', { volume: 'data-0' }, '1s'),
      act('remove-finalizer', { object: 'pv', volume: 'data-0' }, '2s'),
      onA('drain'),
    ],
  });
  expect(told(/^ClaimLost/).map((text) => text.split(' > ')[0])).toEqual([
    'pv-controller/pv-update/data-0/gone',
  ]);
  expect(told(/^FailedScheduling/)[0]).toContain('"data-0" bound to non-existent persistentvolume "V"');
  expect(distinct(told(/^csi-attacher/).map((text) => text.split(' > ')[1]))).toMatchInlineSnapshot(`
    [
      "csi-attacher: "Detaching" VolumeAttachment="VA-A"",
      "csi-attacher: "Error processing" VolumeAttachment="VA-A" err="failed to detach: persistentvolume \\"V\\" not found"",
    ]
  `);
});

test('a restarted controller says which migrated volume it passes over', () => {
  expect(logs(DISRUPTIONS.migrated, 'k8s-1.25').told(/migrated/)).toMatchInlineSnapshot(`
    [
      "user/start-controller > controller-manager: Error creating spec for volume "data-0", pod "default"/"db-0": error performing CSI migration checks and translation for PVC "default"/"data-0": in-tree plugin kubernetes.io/aws-ebs is migrated on node node-a but driver ebs.csi.aws.com is not installed",
    ]
  `);
});

test('a migrated PV still has its in-tree source', () => {
  expect(logs(DISRUPTIONS.migrated).describeAt(null, 'pv', 'data-0')).toContain('Type: AWSElasticBlockStore');
});

describe('on the node', () => {
  test('a slow fsGroup is logged, and from 1.34 posted too', () => {
    const kinds = (profile) =>
      logs(DISRUPTIONS.fsGroup, profile)
        .told(/ownership/)
        .map((text) => text.split(':')[0]);
    const at = 'kubelet/ownership-warning/data-0/node-b >';
    expect(kinds('k8s-1.32')).toEqual([`${at} kubelet on node-b`]);
    expect(kinds('k8s-1.34')).toEqual([
      `${at} kubelet on node-b`,
      `${at} VolumePermissionChangeInProgress pod/db-0`,
    ]);
  });

  test('a slow stage runs past the deadline, and the plugin refuses the next call', () => {
    expect(distinct(logs(DISRUPTIONS.slowStage).told(/^FailedMount|^ebs-plugin on.*GRPC/)))
      .toMatchInlineSnapshot(`
      [
        "kubelet/stage-timeout/data-0/node-b > FailedMount pod/db-0: MountVolume.MountDevice failed for volume "V" : rpc error: code = DeadlineExceeded desc = context deadline exceeded",
        "kubelet/va-read/data-0/node-b > ebs-plugin on node-b: "GRPC error" err="rpc error: code = Aborted desc = An operation with the given volume=\\"VOL\\" is already in progress"",
        "kubelet/va-read/data-0/node-b > FailedMount pod/db-0: MountVolume.MountDevice failed for volume "V" : rpc error: code = Aborted desc = An operation with the given volume="VOL" is already in progress",
      ]
    `);
  });

  test('a stage that its plugin does not outlive is not blamed on a missing registration', () => {
    const { slowStage } = DISRUPTIONS;
    const faults = [
      ...slowStage.faults,
      { kind: 'node-plugin-down', node: 'node-b', from: '1m', until: '2m' },
    ];
    const [during, later] = logs({ ...slowStage, faults }).told(/^FailedMount/);
    expect(during).toContain('code = Unavailable');
    expect(later).toContain('not found in the list of registered CSI drivers');
  });

  test('another mount, or a device that is still open, fails the unmount', () => {
    const error = (fields, profile) => logs(fields, profile).first(/GetDeviceMountRefs|UnmountDevice failed/);
    expect([
      error(DISRUPTIONS.otherMount, 'openshift-3.5'),
      error(DISRUPTIONS.otherMount, 'csi-2026'),
      error(DISRUPTIONS.openDevice, 'openshift-3.5'),
      error(DISRUPTIONS.openDevice, 'k8s-1.22'),
    ]).toMatchInlineSnapshot(`
      [
        "Error: GetDeviceMountRefs check failed for volume "U" (spec.Name: "V") with: The device mount path "…" is still mounted by other references […]",
        "Error: GetDeviceMountRefs check failed for volume "V" (UniqueName: "U") on node "node-a" : the device mount path "…" is still mounted by other references […]",
        "Error: UnmountDevice failed for volume "U" (spec.Name: "V") because the device is in use when it was no longer expected to be in use",
        "Error: UnmountDevice failed for volume "V" (UniqueName: "U") on node "node-a" : the device is in use when it was no longer expected to be in use",
      ]
    `);
  });
});
