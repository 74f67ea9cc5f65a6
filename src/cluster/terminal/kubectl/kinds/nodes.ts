import { GAP } from '../../../../model/log/message.ts';
import { longTime } from '../../../../scenario/wall-clock.ts';
import { csiNodes, nodes } from '../../../objects/nodes.ts';
import { ageOf, fieldRows, kindOf, labelRows, listRows, NONE, tableRows } from './kind.ts';
import { hasFinished, PODS } from './pods.ts';

const OF_THE_MACHINE = ['INTERNAL-IP', 'EXTERNAL-IP', 'OS-IMAGE', 'KERNEL-VERSION', 'CONTAINER-RUNTIME'];
const RESOURCES = ['CPU Requests', 'CPU Limits', 'Memory Requests', 'Memory Limits'];

export const NODES = kindOf({
  kind: 'Node',
  plural: 'nodes',
  short: 'no',
  isNamespaced: false,
  fields: ['spec.unschedulable'],
  list: nodes,

  columns: (node, moment, isWide) => ({
    STATUS: `${node.status.conditions[0].status === 'True' ? '' : 'Not'}Ready${node.spec.unschedulable ? ',SchedulingDisabled' : ''}`,
    ROLES: NONE,
    AGE: ageOf(node, moment),
    VERSION: node.status.nodeInfo.kubeletVersion,
    ...(isWide && Object.fromEntries(OF_THE_MACHINE.map((heading) => [heading, GAP]))),
  }),

  describe(node, moment) {
    const { metadata, spec, status } = node;
    const taints = (spec.taints ?? []).map(
      ({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`,
    );
    const [{ type, status: holds, lastTransitionTime, reason, message }] = status.conditions;
    const pods = PODS.list(moment)
      .filter((pod) => pod.spec.nodeName === metadata.name && !hasFinished(pod))
      .map((pod) => [
        pod.metadata.namespace ?? '',
        pod.metadata.name,
        ...RESOURCES.map(() => GAP),
        ageOf(pod, moment),
      ]);
    return [
      ...fieldRows({ Name: metadata.name, Roles: NONE }),
      ...labelRows(node),
      ...fieldRows({ CreationTimestamp: longTime(metadata.creationTimestamp) }),
      ...listRows(
        'Taints',
        taints.toSorted(
          (a, b) => Number(b.endsWith('Execute')) - Number(a.endsWith('Execute')) || (a < b ? -1 : 1),
        ),
      ),
      ...fieldRows({ Unschedulable: spec.unschedulable ?? false }),
      ['Conditions:'],
      ...tableRows(
        ['Type', 'Status', 'LastHeartbeatTime', 'LastTransitionTime', 'Reason', 'Message'],
        [[`${type} `, `${holds} `, `${GAP} `, `${longTime(lastTransitionTime)} `, `${reason} `, message]],
      ),
      ['System Info:'],
      ...fieldRows({ '  Kubelet Version': status.nodeInfo.kubeletVersion, ProviderID: spec.providerID }),
      ['Non-terminated Pods:', `(${pods.length} in total)`],
      ...tableRows(
        ['Namespace', 'Name', ...RESOURCES, 'Age'],
        pods.toSorted((a, b) => (a.join(' ') < b.join(' ') ? -1 : 1)),
      ),
    ];
  },
});

export const CSI_NODES = kindOf({
  kind: 'CSINode',
  plural: 'csinodes',
  group: 'storage.k8s.io',
  isNamespaced: false,
  list: csiNodes,
  columns: (node, moment) => ({ DRIVERS: node.spec.drivers?.length ?? 0, AGE: ageOf(node, moment) }),
  describe: (node) => [
    ...fieldRows({ Name: node.metadata.name }),
    ...labelRows(node),
    ...fieldRows({ CreationTimestamp: longTime(node.metadata.creationTimestamp) }),
    ['Spec:'],
    ...(node.spec.drivers ?? []).flatMap(({ name, nodeID, allocatable, topologyKeys }) => [
      ['  Drivers:'],
      [`    ${name}:`],
      ...fieldRows({ 'Node ID': nodeID }, 6),
      ['      Allocatables:'],
      ...fieldRows({ Count: allocatable.count }, 8),
      ...(topologyKeys ? fieldRows({ 'Topology Keys': `[${topologyKeys.join(' ')}]` }, 6) : []),
    ]),
  ],
});
