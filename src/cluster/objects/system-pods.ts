import { viewAt } from '../../explain/charts/actor-history.ts';
import { asOf, indexOf, isHeard } from '../../judge/history/history.ts';
import { rememberPer } from '../../engine/remember.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { toCsi } from '../../model/csi/addresses.ts';
import { GAP } from '../../model/log/message.ts';
import { CONTROLLER_LOG } from '../../model/log/phrases.ts';
import { productOf, profileOf } from '../../versions/profiles.ts';
import { isOlder } from '../../versions/releases.ts';
import { clusterCloudOf } from '../clouds.ts';
import { hex } from '../identities.ts';
import { nodeViews } from './nodes.ts';
import { soFar, timestampOf, type Labels, type Moment } from './object.ts';
import { condition, isNodeReady, type Pod } from './pods.ts';

// The pods of the programs that the model runs: one replica of each, with only the containers that it models.

interface Program {
  readonly namespace: string;
  readonly name: string;
  readonly labels: Labels;
  /** A StatefulSet runs it, so its pod has a number for a name. */
  readonly isStateful?: boolean;
}

export interface SystemPod {
  readonly program: Program;
  readonly object: Pod;
  /** By container, the name of its log. */
  readonly logs: Readonly<Record<string, string>>;
}

/** The model does not say why a container is down. One that stays down is shown as crashing. */
const CRASHING = 'CrashLoopBackOff';

function program(namespace: string, name: string, label = 'app'): Program {
  return { namespace, name, labels: { [label]: name } };
}

const KARPENTER = program('kube-system', 'karpenter', 'app.kubernetes.io/name');

/** As the driver's manifests and kubeadm name them, or else as OpenShift does. */
export const programsOf = rememberPer((run: RunRecord) => {
  const { driver, openShiftDriver = driver, deploymentSince } = clusterCloudOf(run).objects;
  const isOpenShift = productOf(run.scenario) === 'openshift';
  const [namespace, names] = isOpenShift
    ? ['openshift-cluster-csi-drivers', openShiftDriver]
    : ['kube-system', driver];
  const release = profileOf(run.scenario).versions.driver;
  const isStateful = Boolean(deploymentSince && release && isOlder(release, deploymentSince));
  return {
    driver: { ...program(namespace, names.controller), isStateful },
    plugin: program(namespace, names.node),
    driverContainer: names.container,
    controller: isOpenShift
      ? program('openshift-kube-controller-manager', 'kube-controller-manager')
      : program('kube-system', 'kube-controller-manager', 'component'),
  };
});

export function isCrashing({ status }: Pod, container?: string): boolean {
  return (status.containerStatuses ?? []).some(
    ({ name, state }) => (container ?? name) === name && state.waiting?.reason === CRASHING,
  );
}

/** A container, its log, and why it waits if it does not run. */
type Container = readonly [name: string, log: string, waitsFor?: string | false];

function systemPod(moment: Moment, own: Program, containers: readonly Container[], node?: string): SystemPod {
  const { namespace, name, labels, isStateful } = own;
  const suffix = isStateful ? 0 : hex(`${name} ${node}`, 5);
  const joined =
    node === undefined ? undefined : moment.run.history.nodes.get(node)?.find(({ view }) => view.object);
  const since = timestampOf(moment, joined);
  const containerStatuses = containers.map(([container, , reason]) => ({
    name: container,
    ready: !reason,
    restartCount: reason === CRASHING ? GAP : 0,
    state: reason ? { waiting: { reason } } : { running: { startedAt: since } },
  }));
  const isReady =
    containerStatuses.every(({ ready }) => ready) && (node === undefined || isNodeReady(node, moment));
  return {
    program: own,
    logs: Object.fromEntries(containers.map(([container, log]) => [container, log])),
    object: {
      metadata: { name: `${name}-${suffix}`, namespace, labels, creationTimestamp: since },
      spec: { nodeName: node ?? GAP, containers: containers.map(([container]) => ({ name: container })) },
      status: { phase: 'Running', conditions: [condition('Ready', isReady)], containerStatuses },
    },
  };
}

/** A pod's status stands still from when its kubelet falls silent. */
function lastHeard(node: string, moment: Moment): number {
  const { history } = moment.run;
  const changes = [...soFar(history.hosts.get(node), moment), ...soFar(history.networks.get(node), moment)];
  const indexes = [moment.index, ...changes.map((change) => indexOf(change) - 1)];
  return Math.max(-1, ...indexes.filter((index) => isHeard(node, history, index)));
}

/** The fault windows that are open just after an event. */
export function faultsAt({ history, scenario }: RunRecord, index: number) {
  const changes = history.faults.filter((change) => indexOf(change) <= index);
  return scenario.faults.filter(
    (_, place) => changes.findLast(({ view }) => view.index === place)?.view.active,
  );
}

function pluginWait(node: string, moment: Moment): string | false {
  const index = lastHeard(node, moment);
  const plugin = viewAt(moment.run.trace, toCsi.nodePlugin(node), index);
  const isKeptDown = faultsAt(moment.run, index).some(
    (fault) => fault.kind === 'node-plugin-down' && (fault.node ?? node) === node,
  );
  return isKeptDown ? CRASHING : !(plugin?.of === 'node-plugin' && plugin.registered) && 'ContainerCreating';
}

function driverPods(moment: Moment): SystemPod[] {
  const { driver, plugin, driverContainer } = programsOf(moment.run);
  // A log is named after the container in the driver's own manifests, on OpenShift too.
  const log = clusterCloudOf(moment.run).objects.driver.container;
  const isStopped = asOf(moment.run.history.sidecars, moment.index)?.view.attacherStopped;
  return [
    systemPod(moment, driver, [
      [driverContainer, log],
      ['csi-provisioner', 'csi-provisioner'],
      ['csi-attacher', 'csi-attacher', isStopped && CRASHING],
    ]),
    ...nodeViews(moment).map(({ node }) =>
      systemPod(moment, plugin, [[driverContainer, `${log} on ${node}`, pluginWait(node, moment)]], node),
    ),
  ];
}

export function systemPods(moment: Moment): SystemPod[] {
  const { run, index } = moment;
  const { controller } = programsOf(run);
  const isControllerDown = !asOf(run.history.controller, index)?.view.running;
  // EKS runs the controller manager out of sight.
  const showsController = run.config.controllerRunsInContainer && productOf(run.scenario) !== 'eks';
  const hasKarpenter = run.scenario.actions.some((action) =>
    ['consolidate-node', 'spot-interruption'].includes(action.do),
  );
  return [
    ...(run.config.csi ? driverPods(moment) : []),
    ...(showsController
      ? [systemPod(moment, controller, [[controller.name, CONTROLLER_LOG, isControllerDown && CRASHING]])]
      : []),
    ...(hasKarpenter ? [systemPod(moment, KARPENTER, [['controller', 'karpenter']])] : []),
  ];
}
