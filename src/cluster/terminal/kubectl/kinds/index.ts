import { notModelled, ToolError } from '../../shell.ts';
import { EVENTS } from './events.ts';
import type { Kind } from './kind.ts';
import { CSI_NODES, NODES } from './nodes.ts';
import { PODS } from './pods.ts';
import { CLAIMS, PERSISTENT_VOLUMES, STORAGE_CLASSES, VOLUME_ATTACHMENTS } from './storage.ts';
import { DEPLOYMENTS, DISRUPTION_BUDGETS, REPLICA_SETS, STATEFUL_SETS } from './workloads.ts';

// prettier-ignore
export const KINDS: readonly Kind[] = [
  PODS, NODES, CLAIMS, PERSISTENT_VOLUMES, VOLUME_ATTACHMENTS, CSI_NODES, STORAGE_CLASSES, DEPLOYMENTS, STATEFUL_SETS,
  REPLICA_SETS, DISRUPTION_BUDGETS, EVENTS,
];

/** Kinds that a real cluster has, or that its usual add-ons bring, and that the model does not. */
const OTHER_KINDS = new RegExp(
  `^(${`ns namespace svc service ep endpoint endpointslice cm configmap secret sa serviceaccount ds daemonset job cj cronjob
  rc replicationcontroller controllerrevision lease csidriver csistoragecapacit(y|ie) vac volumeattributesclass
  volumesnapshot\\w* ing ingress\\w* netpol networkpolic(y|ie) hpa horizontalpodautoscaler crd customresourcedefinition
  (cluster)?role(binding)? pc priorityclass runtimeclass quota resourcequota limit limitrange csr certificatesigningrequest
  cs componentstatus apiservice \\w+webhookconfiguration nodeclaim nodepool ec2nodeclass co clusteroperator clusterversion
  machine\\w* project route dc deploymentconfig`.replace(/\s+/g, '|')})(e?s)?(\\.|$)`,
);

export function kindNamed(typed: string): Kind {
  const [name = '', ...suffix] = typed.toLowerCase().split('.');
  const group = suffix.join('.').replace(/^v1(\.|$)/, '');
  const kind = KINDS.find(
    (each) =>
      [each.kind.toLowerCase(), each.plural, each.short].includes(name) &&
      (each.group ?? '').startsWith(group),
  );
  if (kind) return kind;
  if (OTHER_KINDS.test(typed.toLowerCase()))
    throw notModelled(
      `the kind ${typed}`,
      /^(ns|namespace|ds|daemonset)s?$/.test(name) ? 'get pods -A lists the pods of all of them.' : '',
    );
  throw new ToolError(`error: the server doesn't have a resource type "${typed.split('.')[0]}"`);
}
