import type { Platform } from '../observations.ts';

export interface SuggestedCommand {
  readonly command: string;
  /** What to look for in its output. */
  readonly shows: string;
}

/** OpenShift 3 ran its controllers and its kubelet as services of their own names. */
export type Flavour = Platform | 'openshift-3' | 'other';
export type Template = string | ({ readonly other: string } & Partial<Record<Flavour, string>>);

export const OPENSHIFT_DRIVER = 'oc -n openshift-cluster-csi-drivers';
/** The driver's controller has two replicas, and `logs deployment/…` may pick the idle one. A selector alone gives ten lines. */
export const ALL_LOGS = '--all-containers --prefix --tail=-1';
/** EKS runs the controller manager itself, and gives its log only through CloudWatch, if `controllerManager` logging is on. */
const EKS_CONTROLLER =
  'aws logs tail /aws/eks/$CLUSTER/cluster --log-stream-name-prefix kube-controller-manager --since 1h';
const OPENSHIFT_3_CONTROLLER =
  'journalctl -u atomic-openshift-master -u atomic-openshift-master-controllers --no-pager';

const TEMPLATES = {
  pod: 'kubectl describe pod $POD [-n $NAMESPACE]',
  pods: 'kubectl get pods [-n $NAMESPACE] -o wide',
  claims: 'kubectl get pvc [$CLAIM] [-n $NAMESPACE]',
  claim: 'kubectl describe pvc [$CLAIM] [-n $NAMESPACE]',
  classes: 'kubectl get storageclass',
  pv: 'kubectl describe pv $PV',
  node: 'kubectl get node $NODE -o yaml',
  nodes: 'kubectl get nodes -L topology.kubernetes.io/zone',
  'csi-node': 'kubectl get csinode [$NODE] -o yaml',
  'old-node': 'kubectl get node $OLD_NODE -o yaml',
  attachments: 'kubectl get volumeattachment -o yaml',
  ec2: 'aws ec2 describe-volumes --volume-ids $VOLUME_ID',
  instance: 'aws ec2 describe-instances --instance-ids $INSTANCE_ID',
  'old-instance': 'aws ec2 describe-instances --instance-ids $OLD_INSTANCE_ID',
  cloudtrail:
    'aws cloudtrail lookup-events --lookup-attributes AttributeKey=ResourceName,AttributeValue=$VOLUME_ID',
  'ec2-calls':
    'aws cloudtrail lookup-events --lookup-attributes AttributeKey=EventSource,AttributeValue=ec2.amazonaws.com --max-items 200',
  controller: {
    other: 'kubectl -n kube-system logs -l component=kube-controller-manager --tail=-1',
    eks: EKS_CONTROLLER,
    openshift:
      'oc -n openshift-kube-controller-manager logs -l app=kube-controller-manager -c kube-controller-manager --tail=-1',
    'openshift-3': OPENSHIFT_3_CONTROLLER,
  },
  'controller-pods': {
    other: 'kubectl -n kube-system describe pod -l component=kube-controller-manager',
    eks: EKS_CONTROLLER,
    openshift: 'oc -n openshift-kube-controller-manager describe pod -l app=kube-controller-manager',
    'openshift-3': OPENSHIFT_3_CONTROLLER,
  },
  driver: {
    other: `kubectl -n kube-system logs -l app=ebs-csi-controller ${ALL_LOGS}`,
    openshift: `${OPENSHIFT_DRIVER} logs -l app=aws-ebs-csi-driver-controller ${ALL_LOGS}`,
  },
  'driver-pods': {
    other: 'kubectl -n kube-system get pods -l app=ebs-csi-controller',
    openshift: `${OPENSHIFT_DRIVER} get pods -l app=aws-ebs-csi-driver-controller`,
  },
  'plugin-pods': {
    other: 'kubectl -n kube-system get pods -l app=ebs-csi-node -o wide',
    openshift: `${OPENSHIFT_DRIVER} get pods -o wide`,
  },
  kubelet: {
    other: 'journalctl -u kubelet --no-pager',
    openshift: 'oc adm node-logs $NODE -u kubelet',
    'openshift-3': 'journalctl -u atomic-openshift-node --no-pager',
  },
} as const satisfies Record<string, Template>;

export type CommandName = keyof typeof TEMPLATES;
export const COMMAND_NAMES = Object.keys(TEMPLATES);

export type CommandNames = Readonly<
  Partial<
    Record<
      | 'NAMESPACE'
      | 'CLAIM'
      | 'VOLUME_ID'
      | 'PV'
      | 'POD'
      | 'NODE'
      | 'OLD_NODE'
      | 'INSTANCE_ID'
      | 'OLD_INSTANCE_ID',
      string | null
    >
  >
>;

/** Commands are copied into a shell, so a name from a log goes into one only if it could be nothing but a name. */
const PLAIN_NAME = /^[a-z\d][a-z\d.-]*$/i;

/**
 * `command` is the name of a template, or a template itself. A name that the logs do not give stays a shell variable,
 * such as `$NODE`, or is left out if it is in brackets. `own` has the templates that another cloud puts in place of AWS's.
 */
export function commandFor(
  command: string,
  flavour: Flavour,
  names: CommandNames,
  own: Readonly<Partial<Record<CommandName, Template>>> = {},
): string {
  const templates: Readonly<Record<string, Template | undefined>> = { ...TEMPLATES, ...own };
  const template = templates[command] ?? command;
  const given: Readonly<Record<string, string | null | undefined>> = names;
  const nameFor = (key: string) => PLAIN_NAME.exec(given[key] ?? '')?.[0];
  return (typeof template === 'string' ? template : (template[flavour] ?? template.other))
    .replace(/^kubectl/, flavour.startsWith('openshift') ? 'oc' : 'kubectl')
    .replace(/ \[((?:-n )?\$([A-Z_]+))\]/g, (_, part: string, key: string) =>
      nameFor(key) ? ` ${part}` : '',
    )
    .replace(/\$([A-Z_]+)/g, (variable, key: string) => nameFor(key) ?? variable);
}
