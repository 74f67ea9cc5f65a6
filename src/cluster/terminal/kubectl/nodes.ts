import { asOf, indexOf, keyOf } from '../../../judge/history/history.ts';
import { parseDuration } from '../../../scenario/duration.ts';
import { formatSpan } from '../../../scenario/text.ts';
import { NAMESPACE } from '../../identities.ts';
import { loggedBy } from '../log-lines.ts';
import { notModelled, ToolError, type Shell } from '../shell.ts';
import { NODES } from './kinds/nodes.ts';
import { hasFinished, PODS } from './kinds/pods.ts';
import { find, wantedIn } from './select.ts';
import { usageError, type Call, type Verb } from './verb.ts';

export const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service';

/** The taints that the action `remove-taint` takes off. */
export const REMOVABLE_TAINTS = [
  OUT_OF_SERVICE,
  'NodeWithImpairedVolumes',
  'ebs.csi.aws.com/agent-not-ready',
];

/** How long the prompt waits for a drain, unless `--timeout` says. */
const DRAIN_PATIENCE_MS = 60_000;

export function nodeObject(name: string, shell: Shell) {
  return NODES.list(shell).find(({ metadata }) => metadata.name === name);
}

export function nodesNamed(names: readonly string[], call: Call): string[] {
  if (names.length === 0 && !call.text('selector'))
    throw usageError(call, `USAGE: ${call.verb} NODE [flags]`);
  const wanted = wantedIn(names.some((name) => name.includes('/')) ? names : ['node', ...names]);
  if (wanted.some(({ kind }) => kind !== NODES)) throw notModelled(`${call.verb} of anything but a node`);
  return find(wanted, call).map(({ object }) => object.metadata.name);
}

function cordon(node: string, verb: 'cordon' | 'uncordon', shell: Shell): void {
  const isChange = Boolean(nodeObject(node, shell)?.spec.unschedulable) !== (verb === 'cordon');
  if (isChange) shell.perform({ do: verb, node });
  shell.print(`node/${node} ${isChange ? '' : 'already '}${verb}ed`);
}

export function cordoning(verb: 'cordon' | 'uncordon'): Verb {
  return {
    usage: 'NODE...',
    modelled: 'l,selector=',
    others: 'dry-run',
    run: (call) => nodesNamed(call.args, call).forEach((node) => cordon(node, verb, call.shell)),
  };
}

/** Why kubectl will not begin to evict: `GetPodsForDeletion`. */
function obstaclesOn(node: string, call: Call): string[] {
  const pods = PODS.list(call.shell).filter((pod) => pod.spec.nodeName === node && !hasFinished(pod));
  const daemons = pods.filter(({ metadata }) => metadata.namespace !== NAMESPACE);
  const ownerless = pods.filter((pod) => !daemons.includes(pod) && !pod.metadata.ownerReferences);
  const obstacles = [
    ['ignore-daemonsets', daemons, 'DaemonSet-managed Pods (use --ignore-daemonsets to ignore)'],
    ['force', ownerless, 'cannot delete Pods that declare no controller (use --force to override)'],
  ] as const;
  return obstacles
    .filter(([flag, some]) => some.length > 0 && !call.has(flag))
    .map(
      ([, some, why]) =>
        `cannot delete ${why}: ${some.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`).join(', ')}`,
    );
}

function drain(node: string, call: Call): void {
  const { shell } = call;
  const obstacles = obstaclesOn(node, call);
  if (obstacles.length > 0) {
    cordon(node, 'cordon', shell);
    const all = obstacles.length > 1 ? `[${obstacles.join(', ')}]` : obstacles.join('');
    throw new ToolError(
      `error: unable to drain node "${node}" due to error: ${all}, continuing command...\nThere are pending nodes to be drained:\n ${node}\n${obstacles.join('\n')}`,
    );
  }
  const [startMs, patienceMs] = [shell.atMs, parseDuration(call.text('timeout') ?? '') || DRAIN_PATIENCE_MS];
  const first = shell.perform({ do: 'drain', node })?.index ?? shell.index;
  const changes = shell.run.history.drains.get(keyOf('kubectl', node));
  const end = changes?.find((change) => indexOf(change) >= first && change.view.step === null);
  shell.sleep(Math.min(end?.atMs ?? Infinity, startMs + patienceMs) - shell.atMs);
  for (const { eventIndex, severity, message, caution } of loggedBy(`kubectl drain ${node}`, shell)) {
    if (eventIndex < first) continue;
    if (severity === 'I') shell.print(message, caution);
    else shell.warn(message);
  }
  if (!asOf(changes, shell.index)?.view.step) return;
  shell.exitCode = 1;
  shell.remark(
    `The drain is not done after ${formatSpan(patienceMs)}. It goes on in the background, and cannot be stopped.`,
  );
}

export const DRAIN: Verb = {
  usage: 'NODE --ignore-daemonsets [--force]',
  modelled: 'ignore-daemonsets force delete-emptydir-data timeout= l,selector=',
  others: 'chunk-size disable-eviction dry-run grace-period pod-selector skip-wait-for-delete-timeout',
  run: (call) => nodesNamed(call.args, call).forEach((node) => drain(node, call)),
};

function readTaint(text: string, call: Call) {
  const [, key = '', effect, dash] = /^([^=:]*?)(?:=[^:]*?)?(?::(.*?))?(-?)$/.exec(text) ?? [];
  if (effect !== undefined && !['NoSchedule', 'PreferNoSchedule', 'NoExecute'].includes(effect))
    throw usageError(call, `invalid taint effect: ${effect}, unsupported taint effect`);
  if (effect === undefined && !dash) throw usageError(call, `invalid taint spec: ${text}, …`);
  return { key, effect, isRemoval: dash === '-' };
}

function taint(node: string, { key, effect, isRemoval }: ReturnType<typeof readTaint>, call: Call): void {
  const { shell } = call;
  const isThere = nodeObject(node, shell)?.spec.taints?.some(
    (each) => each.key === key && each.effect === (effect ?? each.effect),
  );
  if (isRemoval && !isThere)
    throw new ToolError(`error: taint "${key}${effect ? `:${effect}` : ''}" not found`);
  if (isRemoval ? !REMOVABLE_TAINTS.includes(key) : key !== OUT_OF_SERVICE || effect !== 'NoExecute')
    throw notModelled('that taint', `It has ${OUT_OF_SERVICE}=nodeshutdown:NoExecute.`);
  if (!isRemoval && isThere && !call.has('overwrite'))
    throw new ToolError(
      `error: node ${node} already has ${key} taint(s) with same effect(s) and --overwrite is false`,
    );
  if (isRemoval || !isThere) shell.perform({ do: isRemoval ? 'remove-taint' : 'taint-out-of-service', node });
  shell.print(`node/${node} ${isRemoval ? 'untainted' : call.has('overwrite') ? 'modified' : 'tainted'}`);
}

export const TAINT: Verb = {
  usage: `node NODE ${OUT_OF_SERVICE}=nodeshutdown:NoExecute[-]`,
  modelled: 'overwrite l,selector=',
  others:
    'all allow-missing-template-keys dry-run field-manager o,output show-managed-fields template validate',
  run(call) {
    const isTaint = (arg: string) => /[=:]|-$/.test(arg);
    const [resources, specs] = [call.args.filter((arg) => !isTaint(arg)), call.args.filter(isTaint)];
    if (resources.length === 0)
      throw new ToolError('error: one or more resources must be specified as <resource> <name>');
    if (specs.length === 0) throw new ToolError('error: at least one taint update is required');
    const [taints, wanted] = [specs.map((spec) => readTaint(spec, call)), wantedIn(resources)];
    if (wanted.some(({ kind }) => kind !== NODES))
      throw new ToolError(`error: invalid resource type ${resources[0]}, only node types are supported`);
    if (wanted.some(({ name }) => name === undefined) && !call.text('selector'))
      throw new ToolError(
        "error: at least one resource name must be specified since 'all' parameter is not set",
      );
    for (const { object } of find(wanted, call))
      for (const each of taints) taint(object.metadata.name, each, call);
  },
};
