import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ATTACHMENT, CSI, DISK, INSTANCE, NODE, PV, read, readLines, UID } from '../read.test-support.ts';

const BLOCKED = `Multi-Attach error for volume "${PV}" Volume is already used by pod(s) web-1`;
const pair = { volume: DISK, node: NODE };

const OBJECTS = [
  {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: NODE },
    spec: { providerID: `aws:///us-east-1a/${INSTANCE}` },
    status: {
      conditions: [{ status: 'Unknown', type: 'Ready' }],
      nodeInfo: { kubeletVersion: 'v1.29.3-eks-ae9a62a' },
      volumesAttached: [
        { devicePath: '', name: CSI },
        { devicePath: '', name: 'kubernetes.io/csi/efs.csi.aws.com^fs-1' },
      ],
      volumesInUse: [CSI],
    },
  },
  {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'VolumeAttachment',
    metadata: { name: ATTACHMENT, deletionTimestamp: '2024-05-01T10:00:00Z' },
    spec: { attacher: 'ebs.csi.aws.com', nodeName: NODE, source: { persistentVolumeName: PV } },
    status: { attached: true, detachError: { message: 'rpc error: code = DeadlineExceeded' } },
  },
  {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: PV },
    spec: {
      claimRef: { name: 'data', namespace: 'shop' },
      csi: { volumeHandle: DISK },
      persistentVolumeReclaimPolicy: 'Delete',
    },
    status: { phase: 'Bound' },
  },
  {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'web-0', namespace: 'shop', uid: UID },
    spec: { nodeName: NODE, volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] },
    status: { phase: 'Running' },
  },
  {
    apiVersion: 'events.k8s.io/v1',
    kind: 'Event',
    eventTime: '2024-05-01T10:00:00.000000Z',
    note: BLOCKED,
    reason: 'FailedAttachVolume',
    regarding: { kind: 'Pod', name: 'web-2' },
    series: { count: 4, lastObservedTime: '2024-05-01T10:03:00.000000Z' },
  },
];
const LIST = { apiVersion: 'v1', items: OBJECTS, kind: 'List', metadata: { resourceVersion: '' } };
const yaml = (data) => stringify(data, { indentSeq: false, lineWidth: 60 });

test.each(
  Object.entries({
    'a YAML list': yaml(LIST),
    'an indented YAML list': stringify(LIST),
    'YAML documents': OBJECTS.map(yaml).join('---\n'),
    'YAML documents with nothing between': OBJECTS.map(yaml).join(''),
    'a JSON list': JSON.stringify(LIST, null, 4),
    'a JSON list on one line': JSON.stringify(LIST),
    'a JSON array': JSON.stringify(OBJECTS, null, 2),
    'JSON lines': OBJECTS.map((object) => JSON.stringify(object)).join('\n'),
    'JSON with parts left out': JSON.stringify(LIST, null, 2).replaceAll('"apiVersion": "v1",', '...'),
  }),
)('Kubernetes objects are read from %s', async (_, text) => {
  expect(await read(text)).toMatchObject({
    facts: [
      { kind: 'node', node: NODE, ready: false },
      { kind: 'volumes-attached', ...pair },
      { kind: 'volumes-in-use', ...pair },
      { kind: 'volume-attachment', ...pair, attached: true, deleting: true, error: 'deadline-exceeded' },
      { kind: 'pv', volume: DISK, phase: 'Bound', reclaimPolicy: 'Delete' },
      { kind: 'pod', pod: 'web-0', ...pair, phase: 'Running' },
    ],
    events: [{ kind: 'multi-attach-blocked', volume: DISK, pod: 'web-2', count: 4, spanMs: 180_000 }],
    volumes: [{ id: DISK, pvName: PV, claim: 'shop/data', names: [DISK, PV, CSI, ATTACHMENT] }],
    nodes: [{ id: NODE, instanceId: INSTANCE }],
    version: { stack: 'csi', stated: [{ minor: 29 }] },
    sources: [{ unread: [] }],
  });
});

test('a part of a Node takes its name from the command', async () => {
  const { facts } = await readLines(
    `$ kubectl get node ${NODE} -o yaml | tail`,
    '  volumesAttached:',
    '  - devicePath: /dev/xvdba',
    `    name: ${CSI}`,
    '  volumesInUse:',
    `  - ${CSI}`,
  );
  expect(facts).toMatchObject([
    { kind: 'volumes-attached', ...pair, device: '/dev/xvdba' },
    { kind: 'volumes-in-use', ...pair },
  ]);
});

test.each([
  [
    `${PV}   8Gi   RWO   Retain   Released   shop/data   gp3   <unset>   4d`,
    { kind: 'pv', volume: PV, phase: 'Released', reclaimPolicy: 'Retain' },
  ],
  [
    `shop   web-0   0/1   Init:0/1   2 (3m ago)   4d2h   <none>   ${NODE}   <none>`,
    { kind: 'pod', pod: 'web-0', phase: 'Init:0/1', node: NODE },
  ],
  [
    `${NODE}   NotReady,SchedulingDisabled   <none>   9d   v1.28.1`,
    { kind: 'node', node: NODE, ready: false },
  ],
  [
    `${ATTACHMENT}   ebs.csi.aws.com   ${PV}   ${NODE}   false   3m`,
    { kind: 'volume-attachment', volume: PV, node: NODE, attached: false },
  ],
  [
    `/dev/nvme1n1 on /var/lib/kubelet/plugins/kubernetes.io/csi/pv/${PV}/globalmount type ext4 (rw)`,
    { kind: 'mount', volume: PV, pod: null },
  ],
  [
    `/dev/nvme1n1 /var/lib/kubelet/pods/${UID}/volumes/kubernetes.io~csi/${PV}/mount ext4 rw 0 0`,
    { kind: 'mount', device: '/dev/nvme1n1', pod: UID },
  ],
  [
    `ATTACHMENTS\t2024-05-01T10:00:00+00:00\tFalse\t/dev/xvdba\t${INSTANCE}\tbusy\t${DISK}`,
    { kind: 'ec2-attachment', node: INSTANCE, state: 'busy' },
  ],
  [
    `VOLUMES\tus-east-1a\t2024-05-01T10:00:00+00:00\tFalse\t100\tFalse\t8\t\tavailable\t${DISK}\tgp2`,
    { kind: 'ec2-attachment', node: null, state: 'detached' },
  ],
])('a row is read without its header: %s', async (row, fact) => {
  expect((await read(row)).facts).toMatchObject([fact]);
});

test('a list of claims ties a described pod to its volume, among many', async () => {
  const claims = [1, 2, 3, 4, 5].map((count) => `data-${count}   Bound   pv-${count}   8Gi   RWO   gp3   4d`);
  const { facts } = await readLines(
    ...claims,
    '',
    'Name:  web-0',
    'Namespace:  shop',
    'Node:  <none>',
    'Status:  Pending',
    '    ClaimName:  data-2',
  );
  expect(facts).toMatchObject([{ pod: 'web-0', node: null, volume: 'pv-2' }]);
});

test('a Node and a VolumeAttachment are read from their descriptions', async () => {
  const { facts, nodes } = await readLines(
    `Name:        ${NODE}`,
    'Roles:       <none>',
    'Conditions:',
    '  Ready      Unknown   Wed, 01 May 2024 10:00:00 +0000',
    `ProviderID:  aws:///us-east-1a/${INSTANCE}`,
    '',
    `Name:        ${ATTACHMENT}`,
    'Kind:        VolumeAttachment',
    'Spec:',
    '  Attacher:   ebs.csi.aws.com',
    `  Node Name:  ${NODE}`,
    `    Persistent Volume Name:  ${PV}`,
    'Status:',
    '  Attach Error:',
    '    Message:  api error VolumeInUse',
    '  Attached:   false',
  );
  expect(nodes).toMatchObject([{ id: NODE, instanceId: INSTANCE }]);
  expect(facts).toMatchObject([
    { kind: 'node', ready: false },
    { volume: PV, node: NODE, attached: false, error: 'VolumeInUse' },
  ]);
});

test.each([
  `  Warning  FailedAttachVolume  75s (x6 over 21m)  attachdetach-controller  ${BLOCKED}`,
  `  21m  75s  6  attachdetach    Warning  FailedAttachVolume  ${BLOCKED}`,
  `75s  21m  6  web-0.15f3a9c2d4e6b801  Pod    Warning  FailedAttachVolume  attachdetach-controller  ${BLOCKED}`,
  `shop  75s (x6 over 21m)  Warning  FailedAttachVolume  Pod/web-0  (combined from similar events): ${BLOCKED}`,
  `75s  Warning  FailedAttachVolume  pod/web-0    attachdetach-controller  ${BLOCKED}  21m  6  web-0.15f3a9c2d4e6b801`,
])('a row of Events gives its pod, count and span: %s', async (row) => {
  const { events } = await readLines('$ kubectl describe pod web-0', row);
  expect(events).toMatchObject([{ kind: 'multi-attach-blocked', pod: 'web-0', count: 6, spanMs: 1_185_000 }]);
});

describe('AWS', () => {
  const described = {
    Volumes: [
      {
        Attachments: [{ Device: '/dev/xvdba', InstanceId: INSTANCE, State: 'attaching', VolumeId: DISK }],
        Tags: [{ Key: 'CSIVolumeName', Value: PV }],
        VolumeId: DISK,
      },
      { Attachments: [], State: 'available', VolumeId: 'vol-1a2b3c4d' },
    ],
  };

  test.each([JSON.stringify(described, null, 4), yaml(described)])(
    'describe-volumes is read (%#)',
    async (text) => {
      const instances = { Reservations: [{ Instances: [{ InstanceId: INSTANCE, PrivateDnsName: NODE }] }] };
      expect(await read(text, JSON.stringify(instances))).toMatchObject({
        facts: [
          { ...pair, device: '/dev/xvdba', state: 'attaching' },
          { volume: 'vol-1a2b3c4d', node: null, state: 'detached' },
        ],
        volumes: [{ pvName: PV }, { pvName: null }],
      });
    },
  );

  test('a lookup of CloudTrail events is read, newest first even within a second', async () => {
    const records = [
      ['2024-05-01T10:00:09Z', 'TerminateInstances', { instancesSet: { items: [{ instanceId: INSTANCE }] } }],
      ['2024-05-01T10:00:05Z', 'AttachVolume', { volumeId: DISK, instanceId: INSTANCE }],
      ['2024-05-01T10:00:05Z', 'DetachVolume', { volumeId: DISK, instanceId: 'i-1a2b3c4d' }],
      ['2024-05-01T10:00:01Z', 'DeleteVolume', { volumeId: DISK }, 'Client.VolumeInUse'],
    ];
    const Events = records.map(([time, eventName, requestParameters, errorCode]) => ({
      EventName: eventName,
      CloudTrailEvent: JSON.stringify({
        eventTime: time,
        eventName,
        requestParameters,
        errorCode,
      }),
    }));
    expect((await read(JSON.stringify({ Events }, null, 4))).events).toMatchObject([
      { kind: 'delete-failed', error: 'VolumeInUse' },
      { kind: 'detach-started' },
      { kind: 'attach-started' },
      { kind: 'instance-terminated', node: INSTANCE },
    ]);
  });
});

describe('the driver of EKS Auto Mode', () => {
  const driver = 'ebs.csi.eks.amazonaws.com';

  test('has its VolumeAttachments read, as objects and as rows', async () => {
    const object = JSON.stringify(OBJECTS[1]).replace('ebs.csi.aws.com', driver);
    for (const text of [object, `${ATTACHMENT}   ${driver}   ${PV}   ${NODE}   true   5m`])
      expect((await read(text)).facts).toMatchObject([{ kind: 'volume-attachment', volume: PV, node: NODE }]);
  });

  test('counts as the node plugin of a CSINode', async () => {
    const csiNode = { kind: 'CSINode', metadata: { name: NODE }, spec: { drivers: [{ name: driver }] } };
    expect((await read(JSON.stringify(csiNode))).facts).toEqual([]);
  });
});
