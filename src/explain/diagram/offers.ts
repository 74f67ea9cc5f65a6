import { asOf, isCutOff } from '../../judge/history/history.ts';
import { isBeingDeleted } from '../../model/api-server/pod-update.ts';
import { World } from '../../model/world.ts';
import { ACTIONS, type Command } from '../../scenario/actions.ts';
import { zoneOf } from '../../judge/history/zone-of.ts';
import { byHandOn } from '../../scenario/by-hand.ts';
import { frameAt, type Moment } from './moment.ts';
import type { Thing } from './types.ts';

/** An ordinary action that can be done to a thing. */
export interface Offer {
  readonly title: string;
  readonly command: Command;
}

function offer(command: Command, more = ''): Offer {
  return { command, title: ACTIONS[command.do].menu[1] + more };
}

function when(holds: unknown, ...offers: Offer[]): Offer[] {
  return holds ? offers : [];
}

function forNode(node: string, { analysis, index }: Moment): Offer[] {
  const { hosts, nodes, instances } = analysis.run.history;
  const host = asOf(hosts.get(node), index)?.view.state;
  const object = asOf(nodes.get(node), index)?.view.object;
  const instance = asOf(instances.get(node), index)?.view.state;
  const isCut = isCutOff(node, analysis.run.history, index);
  return [
    ...when(object, offer({ do: 'drain', node })),
    ...when(object, offer({ do: object?.cordoned ? 'uncordon' : 'cordon', node })),
    ...when(object && !object.disrupted, offer({ do: 'consolidate-node', node }, ' with Karpenter')),
    ...when(instance === 'running', offer({ do: 'spot-interruption', node })),
    ...when(instance === 'running' && host !== 'off', offer({ do: 'shutdown-node', node }, ' gracefully')),
    ...when(host !== 'off' || isCut, offer({ do: isCut ? 'heal-partition' : 'partition-node', node })),
    ...when(host === 'kubeletRunning', offer({ do: 'stop-kubelet', node })),
    ...when(host === 'kubeletStopped', offer({ do: 'start-kubelet', node })),
    ...when(instance === 'running', offer({ do: 'stop-instance', node })),
    ...when(instance === 'running' && host !== 'off', offer({ do: 'reboot-instance', node })),
    ...when(instance === 'stopped', offer({ do: 'start-instance', node })),
    ...when(instance === 'running' || instance === 'stopped', offer({ do: 'terminate-instance', node })),
    ...when(object && !object.outOfService, offer({ do: 'taint-out-of-service', node })),
    ...when(
      object?.outOfService || object?.impaired || object?.agentNotReady,
      offer({ do: 'remove-taint', node }),
    ),
    ...when(object && !object.disrupted, offer({ do: 'delete-node', node })),
    ...when(object?.disrupted, offer({ do: 'remove-finalizer', object: 'node', node })),
  ];
}

function forDisk(volume: string, moment: Moment): Offer[] {
  const frame = frameAt(volume, moment);
  if (!frame) return [];
  const { scenario, run } = moment.analysis;
  const [world, byHand] = [new World(scenario), byHandOn(run.config.cloud)];
  const { state, attachment } = frame.cloud;
  const takers = (state === 'available' ? world.nodesIn(zoneOf(volume, run)) : []).filter(
    (node) => asOf(run.history.instances.get(node), moment.index)?.view.state === 'running',
  );
  return [
    ...when(attachment?.state === 'attached', offer(byHand.detach(volume))),
    ...when(attachment, ...byHand.forcedDetaches(volume).map((command) => offer(command, ', forced'))),
    ...takers.map((node) => offer(byHand.attach(volume, node), ` to ${node}`)),
    ...frame.nodes.flatMap(({ node, va }) =>
      when(va && !va.deleting, offer({ do: 'delete-volume-attachment', volume, node }, ` for ${node}`)),
    ),
    ...frame.nodes.flatMap(({ node, va }) =>
      when(
        va?.deleting,
        offer(
          { do: 'remove-finalizer', object: 'volume-attachment', volume, node },
          ` of its VolumeAttachment for ${node}`,
        ),
      ),
    ),
    ...when(frame.claim === 'bound' || frame.claim === 'pending', offer({ do: 'delete-claim', volume })),
    ...when(
      frame.claim === 'terminating',
      offer({ do: 'remove-finalizer', object: 'claim', volume }, ' of its claim'),
    ),
    ...when(state === 'available', offer(byHand.delete(volume))),
  ];
}

function forPod(uid: string, { analysis, index }: Moment): Offer[] {
  const view = asOf(analysis.run.history.pods.get(uid), index)?.view;
  if (!view || view.phase === 'gone') return [];
  const { pod, phase, workload } = view;
  return [
    ...when(!isBeingDeleted({ phase }), offer({ do: 'delete-pod', pod, force: false })),
    offer({ do: 'delete-pod', pod, force: true }, ', forced'),
    ...(workload === null ? [] : [offer({ do: 'rollout', workload }, `: ${workload}`)]),
  ];
}

/** What can be done to a thing at this moment. */
export function offersFor({ kind, name }: Thing, moment: Moment): Offer[] {
  switch (kind) {
    case 'node':
      return forNode(name, moment).filter(
        ({ command }) => !moment.analysis.run.config.cloud.lacks.includes(command.do),
      );
    case 'disk':
      return forDisk(name, moment);
    case 'pod':
      return forPod(name, moment);
    case 'controller': {
      const isRunning = asOf(moment.analysis.run.history.controller, moment.index)?.view.running;
      return [offer({ do: isRunning ? 'stop-controller' : 'start-controller' })];
    }
    case 'driver': {
      const isDown = asOf(moment.analysis.run.history.sidecars, moment.index)?.view.attacherRunning === false;
      return [
        offer({ do: isDown ? 'start-attacher' : 'stop-attacher' }),
        offer({ do: 'restart-attacher' }),
        offer({ do: 'restart-driver' }),
      ];
    }
    default:
      return [];
  }
}

/** An action comes before all else of its instant, so it takes the next one if it is to follow what is on screen. */
export function timeToAct({ analysis, index, atMs }: Moment): number {
  return analysis.events[index]?.atMs === atMs ? atMs + 1 : atMs;
}
