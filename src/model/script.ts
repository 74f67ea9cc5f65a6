import type { Script, ScriptedEvent } from '../engine/run.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { Action, FaultWindow, Scenario } from '../scenario/types.ts';
import { to } from './addresses.ts';
import type { Ec2Request } from './cloud/records.ts';
import type { Config } from './config.ts';
import { flexible, watched } from './events.ts';
import { rememberLast } from './remember-last.ts';
import { timeZero } from './time-zero.ts';
import { tell, type Cluster, type Output } from './wiring.ts';

function byHand(request: Ec2Request): Output {
  return tell(to.ec2(), { type: 'REQUEST', request, byHand: true, throttledByEdit: false, caller: null });
}

function perform(action: Action): Output {
  switch (action.do) {
    case 'create-pod': {
      const { volumes, owner = null, node: pinnedTo = null } = action;
      const template = { volumes, owner, pinnedTo, movingFrom: null, replacements: 0 };
      return tell(to.pod(action.pod), { type: 'CREATE', template });
    }
    case 'delete-pod':
      return tell(to.pod(action.pod), { type: 'DELETE', uid: null, force: action.force });
    case 'delete-claim':
      return tell(to.claim(action.volume), { type: 'DELETE_CLAIM' });
    case 'delete-pv':
      return tell(to.claim(action.volume), { type: 'DELETE_PV' });
    case 'aws-attach':
      return byHand({ call: 'AttachVolume', volume: action.volume, nodes: [action.node] });
    case 'aws-detach':
      return byHand({ call: 'DetachVolume', volume: action.volume, nodes: [], force: action.force });
    case 'stop-kubelet':
      return tell(to.host(action.node), { type: 'STOP_KUBELET' });
    case 'start-kubelet':
      return tell(to.host(action.node), { type: 'START_KUBELET' });
    case 'stop-instance':
      return tell(to.instance(action.node), { type: 'STOP' });
    case 'start-instance':
      return tell(to.instance(action.node), { type: 'START' });
    case 'reboot-instance':
      return tell(to.instance(action.node), { type: 'REBOOT' });
    case 'terminate-instance':
      return tell(to.instance(action.node), { type: 'TERMINATE' });
    case 'add-node':
      return tell(to.instance(action.node), { type: 'LAUNCH' });
    case 'delete-node':
      return tell(to.nodeObject(action.node), { type: 'DELETE' });
    case 'taint-out-of-service':
      return tell(to.nodeObject(action.node), { type: 'TAINT', taints: { outOfService: true } });
    case 'remove-taint':
      return tell(to.nodeObject(action.node), {
        type: 'TAINT',
        taints: { outOfService: false, impaired: false },
      });
    case 'delete-volume-attachment':
      return tell(to.volumeAttachment(action.volume, action.node), { type: 'DELETE' });
    case 'restart-attacher':
      return tell(to.sidecars(), { type: 'RESTART_ATTACHER' });
    case 'restart-driver':
      return tell(to.sidecars(), { type: 'RESTART_DRIVER' });
    case 'stop-controller':
      return tell(to.manager(), { type: 'STOP' });
    case 'start-controller':
      return tell(to.manager(), { type: 'START' });
  }
}

/** An action is named after its one subject, so that changing where a pod goes keeps the edits on its creation. */
function actionEvent(action: Action): ScriptedEvent<Cluster> {
  const subject =
    'pod' in action
      ? { pod: action.pod }
      : 'volume' in action
        ? { volume: action.volume }
        : 'node' in action
          ? { node: action.node }
          : {};
  return {
    atMs: action.atMs,
    route: flexible({ actor: 'user', kind: action.do, ...subject }),
    outputs: [perform(action)],
  };
}

function faultEdges(fault: FaultWindow, index: number): ScriptedEvent<Cluster>[] {
  const { kind, volume, node, fromMs, untilMs } = fault;
  const edge = (atMs: number, detail: string, type: 'BEGIN' | 'END') => ({
    atMs,
    route: watched({ actor: 'fault', kind, volume, node, detail }, `fault ${index}`),
    outputs: [tell(to.fault(String(index)), { type })],
  });
  return [edge(fromMs, 'begins', 'BEGIN'), ...(untilMs === undefined ? [] : [edge(untilMs, 'ends', 'END')])];
}

const setupOf = rememberLast(
  (nodes: Scenario['nodes'], pods: Scenario['pods'], seed: number, config: Config) =>
    timeZero({ nodes, pods, seed }, config),
);

/** A fault is in force for an action that is due at its very start. */
const eventsOf = rememberLast((faults: Scenario['faults'], actions: Scenario['actions']) =>
  [...faults.flatMap(faultEdges), ...actions.map(actionEvent)].toSorted((a, b) => a.atMs - b.atMs),
);

/** Turns a scenario into what the engine runs. */
export function scriptOf(scenario: Scenario, config: Config): Script<Cluster> {
  return {
    seed: scenario.seed,
    setup: setupOf(scenario.nodes, scenario.pods, scenario.seed, config),
    events: eventsOf(scenario.faults, scenario.actions),
    edits: scenario.edits,
    limits: LIMITS,
  };
}
