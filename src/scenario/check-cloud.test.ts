import { expect, test } from 'vitest';
import { onNode, onVolume, scenarioWith } from '../judge/play.test-support.ts';

const window = (kind) => ({ faults: [{ kind, from: '1s', until: '9s' }] });

test.each([
  [
    { actions: [onVolume('1s', 'aws-detach')] },
    /action "aws-detach" has no meaning on OpenStack\. Write "openstack-detach"/,
  ],
  [
    { actions: [onNode('1s', 'spot-interruption')] },
    /action "spot-interruption" has no meaning on OpenStack/,
  ],
  [window('throttle'), /fault "throttle" has no meaning on OpenStack/],
  [
    { edits: [{ event: 'cinder/DeleteVolume/data/delete#1', fault: { kind: 'throttle' } }] },
    /fault "throttle" has no meaning on OpenStack/,
  ],
  [{ nodes: [{ name: 'node-a', hypervisor: 'nitro' }] }, /field "hypervisor" has no meaning on OpenStack/],
  [
    { switches: { 'detach-propagates-errors': true } },
    /switch "detach-propagates-errors" has no meaning on OpenStack/,
  ],
])('a Cinder profile refuses %j by name', (fields, message) => {
  expect(() => scenarioWith({ profile: 'cinder-csi-2026', ...fields })).toThrow(message);
});

test.each([
  [
    { actions: [onVolume('1s', 'openstack-delete')] },
    /action "openstack-delete" has no meaning on AWS\. Write "aws-delete"/,
  ],
  [{ switches: { 'cinder-attach-waits': true } }, /switch "cinder-attach-waits" has no meaning on AWS/],
])('an AWS profile refuses %j by name', (fields, message) => {
  expect(() => scenarioWith(fields)).toThrow(message);
});
