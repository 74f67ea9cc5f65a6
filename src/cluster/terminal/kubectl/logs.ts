import { asOf, isHeard } from '../../../judge/history/history.ts';
import { GAP } from '../../../model/log/message.ts';
import { textOf } from '../../logs/types.ts';
import { timestamp, type Moment } from '../../objects/object.ts';
import type { Pod } from '../../objects/pods.ts';
import { isCrashing, systemPods } from '../../objects/system-pods.ts';
import { loggedBy, sayNothingLogged } from '../log-lines.ts';
import { notModelled, ToolError } from '../shell.ts';
import { resourceOf } from './kinds/kind.ts';
import { PODS } from './kinds/pods.ts';
import { listed, sayNoneFound, wantedIn } from './select.ts';
import { namespaceOf, NO_FOLLOWING, usageError, type Call, type Verb } from './verb.ts';

/** With a selector, kubectl gives only this many lines unless it is told otherwise. */
const SELECTOR_TAIL = 10;

/** The API server reaches logs and shells through a node's kubelet. Gives why it cannot, or null. */
export function kubeletUnreachable(node: string, { run: { history }, index }: Moment): string | null {
  if (isHeard(node, history, index)) return null;
  const isRefused = asOf(history.hosts.get(node), index)?.view.state === 'kubeletStopped';
  return `dial tcp ${GAP}:10250: ${isRefused ? 'connect: connection refused' : 'i/o timeout'}`;
}

function podNamed(target: string, call: Call): Pod {
  const [{ kind, name } = { kind: PODS }] = wantedIn([target.includes('/') ? target : `pod/${target}`]);
  const found = listed(kind, call).find(({ metadata }) => metadata.name === name);
  const [label] = Object.entries(found?.metadata.labels ?? {});
  const pod = listed(PODS, call).find(({ metadata }) =>
    kind === PODS ? metadata.name === name : label && metadata.labels?.[label[0]] === label[1],
  );
  if (pod) return pod;
  throw new ToolError(
    `error: error from server (NotFound): ${resourceOf(kind)} "${name}" not found in namespace "${namespaceOf(call)}"`,
  );
}

function containersOf({ metadata, spec }: Pod, call: Call): string[] {
  const names = spec.containers.map(({ name }) => name);
  const asked = call.text('container') ?? call.args[1];
  if (asked !== undefined && !names.includes(asked))
    throw new ToolError(`error: container ${asked} is not valid for pod ${metadata.name}`);
  if (asked !== undefined || call.has('all-containers')) return asked === undefined ? names : [asked];
  if (names.length > 1) call.shell.warn(`Defaulted container "${names[0]}" out of: ${names.join(', ')}`);
  return names.slice(0, 1);
}

/** Gives the number of lines. */
function printLog(pod: Pod, container: string, call: Call): number {
  const { shell } = call;
  const {
    metadata: { name, namespace },
    spec: { nodeName: node },
    status,
  } = pod;
  const problem = node !== undefined && node !== GAP && kubeletUnreachable(node, shell);
  if (problem)
    throw new ToolError(
      `Error from server: Get "https://${GAP}:10250/containerLogs/${namespace}/${name}/${container}": ${problem}`,
    );
  if (
    status.containerStatuses?.find((each) => each.name === container)?.state.waiting?.reason ===
    'ContainerCreating'
  )
    throw new ToolError(
      `Error from server (BadRequest): container "${container}" in pod "${name}" is waiting to start: ContainerCreating`,
    );
  const source = systemPods(shell).find(({ object }) => object.metadata.name === name)?.logs[container];
  if (source === undefined) {
    if (node !== undefined) shell.remark(`Volrace does not model what ${name} itself logs.`);
    return 1;
  }
  if (isCrashing(pod, container)) shell.remark(`The model does not say why ${container} crashes.`);
  else if (call.has('previous')) throw notModelled('the log of an earlier container');
  const tail = Number(call.text('tail') ?? (call.text('selector') ? SELECTOR_TAIL : -1));
  const lines = loggedBy(
    source,
    shell,
    call.text('since') ?? call.text('since-time'),
    tail >= 0 ? tail : Infinity,
  );
  for (const line of lines) {
    const prefix = call.has('prefix') ? `[pod/${name}/${container}] ` : '';
    const time = call.has('timestamps') ? `${timestamp(shell, line.atMs)} ` : '';
    shell.print(prefix + time + textOf(line), line.caution);
  }
  return lines.length;
}

export const LOGS: Verb = {
  usage: 'POD|KIND/NAME [-c CONTAINER]',
  modelled:
    'c,container= l,selector= all-containers all-pods prefix tail= since= since-time= timestamps f,follow p,previous',
  others: 'ignore-errors insecure-skip-tls-verify-backend limit-bytes max-log-requests pod-running-timeout',
  run(call) {
    const [target] = call.args;
    if (target === undefined && !call.text('selector'))
      throw usageError(
        call,
        "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command",
      );
    const pods = target === undefined ? listed(PODS, call) : [podNamed(target, call)];
    const counts = pods.flatMap((pod) =>
      containersOf(pod, call).map((container) => printLog(pod, container, call)),
    );
    if (pods.length === 0) sayNoneFound([{ kind: PODS }], call);
    else if (counts.every((count) => count === 0)) sayNothingLogged(call.shell);
    if (call.has('follow')) call.shell.remark(NO_FOLLOWING);
  },
};
