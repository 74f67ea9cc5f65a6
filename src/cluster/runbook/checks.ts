import { productOf } from '../../versions/profiles.ts';
import { nodeViews } from '../objects/nodes.ts';
import { ZONE_LABEL, type Moment } from '../objects/object.ts';
import { isReady, podViews } from '../objects/pods.ts';
import { volumeAttachments, volumeOfPv } from '../objects/storage.ts';
import { commandsOf } from './commands.ts';
import type { Errand } from './runbook.ts';

/** Where to look, in the order in which an engineer would. They follow from what kubectl shows, and from nothing hidden. */
export function checksAt(moment: Moment): Required<Errand>[] {
  const { run } = moment;
  const use = commandsOf(run);
  const { kubectl } = use;
  const pods = podViews(moment).filter(({ phase }) => phase !== 'gone');
  const troubled = pods.findLast((pod) => !isReady(pod, moment) || pod.phase !== 'active');
  const [volume] = (troubled ?? pods[0])?.volumes ?? [];
  const holders = volumeAttachments(moment).filter(
    ({ spec }) => volumeOfPv(spec.source.persistentVolumeName, moment) === volume,
  );
  const silent = nodeViews(moment).flatMap(({ node, object }) => (object.ready ? [] : node));
  const nodes = [
    ...new Set([...silent, ...holders.map(({ spec }) => spec.nodeName), troubled?.node ?? []].flat()),
  ].slice(0, 2);
  const check = (say: string, command: string) => ({ say, command });
  return [
    check('Which pod is not running, and on which node?', kubectl('get', 'pods', '-o', 'wide')),
    ...(troubled ? [check('Its Events are at the end.', kubectl('describe', 'pod', troubled.pod))] : []),
    check('Is each node Ready, and in which zone?', kubectl('get', 'nodes', '-L', ZONE_LABEL)),
    run.config.csi
      ? check('Where does Kubernetes believe that each disk is?', kubectl('get', 'volumeattachment'))
      : check(
          'Which disks does each Node list?',
          kubectl(
            'get',
            'nodes',
            '-o',
            'custom-columns=NODE:.metadata.name,ATTACHED:.status.volumesAttached[*].name',
          ),
        ),
    check('Where is the disk really?', volume === undefined ? use.cloud.volumes : use.attachments(volume)),
    ...(run.config.csi
      ? [check('Are the driver’s pods ready?', use.ofDriver('get', 'pods', '-o', 'wide'))]
      : []),
    ...holders.map(({ metadata }) =>
      check(
        'Is it being deleted, and is there an error?',
        kubectl('describe', 'volumeattachment', metadata.name),
      ),
    ),
    ...nodes.flatMap((node) => [
      check(`Does the machine ${node} run?`, use.instanceState(node)),
      check(`What is mounted on ${node}?`, use.onNode(node, 'lsblk -o NAME,SERIAL,MOUNTPOINT')),
      check(`What does the kubelet on ${node} say?`, use.kubeletLog(node)),
    ]),
    ...(run.config.csi
      ? [
          check(
            `What does the driver hear from ${run.config.cloud.api}?`,
            use.ofDriver('logs', '-l', `app=${use.driver}`, '--all-containers'),
          ),
        ]
      : []),
    ...(productOf(run.scenario) === 'eks'
      ? [
          check(
            'What does the controller do?',
            'aws logs tail /aws/eks/main/cluster --log-stream-name-prefix kube-controller-manager',
          ),
        ]
      : []),
  ];
}
