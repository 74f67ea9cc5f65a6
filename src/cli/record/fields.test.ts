import { expect, test } from 'vitest';
import { recordedPart } from './fields.ts';

const X = 'PRIVATE';
const metadata = {
  name: 'web',
  uid: '1',
  labels: { app: 'web' },
  annotations: {
    'kubectl.kubernetes.io/last-applied-configuration': X,
    'pv.kubernetes.io/migrated-to': 'ebs',
  },
  managedFields: [{ manager: X }],
};
const container = { name: 'app', image: `${X}/app:1`, env: [{ name: X, value: X }], args: [X], command: [X] };
const claim = { name: 'data', persistentVolumeClaim: { claimName: 'data' } };
const spec = {
  nodeName: 'node-a',
  containers: [container],
  initContainers: [container],
  ephemeralContainers: [container],
  imagePullSecrets: [{ name: X }],
  volumes: [claim, { name: X, secret: { secretName: X } }],
  addedByALaterRelease: X,
};
const state = { terminated: { exitCode: 1, message: X } };
const event = (kind, reason) => ({
  kind: 'Event',
  metadata,
  involvedObject: { kind },
  reason,
  message: 'said',
});

test.each([
  { kind: 'Pod', spec, status: { podIP: X, containerStatuses: [{ image: X, state, lastState: state }] } },
  { kind: 'Deployment', spec: { template: { metadata, spec } } },
  { kind: 'ReplicaSet', spec: { template: { metadata, spec } } },
  { kind: 'StatefulSet', spec: { template: { metadata, spec }, volumeClaimTemplates: [{ metadata }] } },
  { kind: 'Node', status: { addresses: [X], images: [X], nodeInfo: { machineID: X, kernelVersion: X } } },
  { kind: 'PersistentVolume', spec: { csi: { volumeAttributes: { X }, nodeStageSecretRef: { name: X } } } },
  { kind: 'StorageClass', parameters: { type: 'gp3', kmsKeyId: X } },
])('keeps nothing private of a $kind', (object) => {
  const kept = recordedPart({ metadata, ...object });
  expect(kept.metadata).toMatchObject({
    name: 'web',
    annotations: { 'pv.kubernetes.io/migrated-to': 'ebs' },
  });
  expect(JSON.stringify(kept)).not.toContain(X);
});

test("keeps a pod's node and claims", () => {
  expect(recordedPart({ kind: 'Pod', metadata, spec }).spec).toEqual({
    nodeName: 'node-a',
    containers: [{ name: 'app' }],
    volumes: [claim],
  });
});

test('keeps the tags of the driver and its sidecars, without their registry', () => {
  const tagged = ['aws-ebs-csi-driver:v1.38.1', 'csi-attacher:v4.7.0-eks-1-32-1'];
  const containers = tagged.map((image) => ({ image: `${X}.example/eks/${image}` }));
  const kept = recordedPart({ kind: 'Pod', metadata, spec: { containers } });
  expect(kept.spec.containers.map(({ image }) => image)).toEqual(tagged);
});

test('leaves out other kinds, pods without disks, and Events that can quote a container', () => {
  const others = [
    { kind: 'Secret', metadata, data: { X } },
    { kind: 'Pod', metadata, spec: { containers: [container] } },
    ...['Unhealthy', 'FailedPostStartHook', 'Failed'].map((reason) => event('Pod', reason)),
    null,
  ];
  expect(others.filter(recordedPart)).toEqual([]);
  for (const kept of [event('Pod', 'FailedMount'), event('PersistentVolumeClaim', 'ProvisioningFailed')])
    expect(recordedPart(kept)).toMatchObject({ reason: kept.reason, message: 'said' });
});

test('keeps the id of an in-tree Cinder volume, without its Secret', () => {
  const cinder = { volumeID: '5f0c2a9e-7b1d-4c3e-9a60-2d8e4f1b7c35', fsType: 'ext4' };
  const given = { cinder: { ...cinder, secretRef: { name: X } } };
  expect(recordedPart({ kind: 'PersistentVolume', metadata, spec: given }).spec).toEqual({ cinder });
  expect(recordedPart({ kind: 'Pod', metadata, spec: { volumes: [given] } }).spec).toEqual({
    volumes: [{ cinder }],
  });
});
