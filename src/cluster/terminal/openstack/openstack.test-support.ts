import { judge } from '../../../judge/judge.ts';
import { readScenario } from '../../../scenario/read.ts';

/** Two nodes, and a StatefulSet's pod with its volume on the first. */
export function cinderRun(profile = 'cinder-csi-2026', more = {}) {
  return judge(
    readScenario({
      version: 1,
      profile,
      nodes: [{ name: 'node-a' }, { name: 'node-b' }],
      volumes: [{ name: 'data' }, { name: 'spare' }],
      pods: [{ name: 'db-0', node: 'node-a', volumes: ['data'], owner: 'statefulset' }],
      ...more,
    }),
  );
}

export const PROFILES = [
  'cinder-openshift-3.3',
  'cinder-openshift-3.5',
  'cinder-csi-2019',
  'cinder-csi-2026',
];

export const OF_AWS = /aws|ec2|ebs|vol-0|xvd|nvme/i;

/** Hexadecimal digits can spell "ec2". */
export function withoutIds(text) {
  return text.replace(/\b[\da-f]{4,}\b/g, 'ID');
}
