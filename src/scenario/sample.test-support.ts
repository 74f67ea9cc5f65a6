import { ScenarioError } from './error.ts';
import type { ScenarioDocument } from './write.ts';

export const SAMPLE = {
  version: 1,
  title: 'A throttled detach',
  profile: 'openshift-3.9',
  switches: { 'detach-propagates-errors': false },
  timings: { attach: '1m30s' },
  nodes: [{ name: 'node-a' }, { name: 'node-b' }],
  volumes: [{ name: 'data', reclaimPolicy: 'Retain' }],
  pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
  actions: [{ at: '5s', do: 'delete-pod', pod: 'web-0', force: true }],
  faults: [{ kind: 'throttle', call: 'DescribeVolumes', from: '0s', until: '3m' }],
  edits: [{ event: 'ec2/DescribeVolumes/data/precheck#1', shift: '-250ms' }],
} satisfies ScenarioDocument;

export function refusalOf(read: () => unknown): ScenarioError {
  try {
    read();
  } catch (error) {
    if (error instanceof ScenarioError) return error;
    throw error;
  }
  throw new Error('It was accepted.');
}
