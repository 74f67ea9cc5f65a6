import { nodeIn, asOf, isCutOff, isHeard, type Frame } from '../../judge/history/history.ts';
import { zoneOf } from '../../judge/history/zone-of.ts';
import type { Judgement } from '../../judge/judge.ts';
import { lastNote } from '../../judge/summary/blockers.ts';
import type { Finding } from '../../judge/types.ts';
import { podName } from '../../model/api-server/pod-identity.ts';

import { meansNoSlot } from '../../model/providers/errors.ts';
import type { Rejection } from '../../model/scheduler/scheduler.ts';

import { byHandOn } from '../../scenario/by-hand.ts';
import { allNodes, allPods } from '../../scenario/inventory.ts';
import { volumesOn } from '../waits/attacher-waits.ts';
import { driverRestart, type Step } from './steps.ts';
import { nodesIn } from './wait.ts';

/** Something that an operator might try. */
export interface Remedy {
  readonly label: string;
  readonly steps: readonly Step[];
}

/** How things stand just after the event `index`. `frame` is of the volume that is waited for. */
interface Situation {
  readonly run: Judgement;
  readonly index: number;
  readonly frame: Frame | undefined;
}

function remedy(label: string, ...steps: Step[]): Remedy {
  return { label, steps };
}

function freshName(old: string, taken: readonly string[]): string {
  let name = `${old}-new`;
  while (taken.includes(name)) name += '-new';
  return name;
}

/** The nodes that the scheduler refuses, for one of `reasons`, to a pod that is unscheduled. */
function refusedNodes(now: Situation, ...reasons: Rejection['reason'][]): string[] {
  const rejections = [...now.run.history.pods.values()]
    .flatMap((life) => asOf(life, now.index)?.view ?? [])
    .filter(({ node, phase }) => node === null && phase === 'active')
    .flatMap(
      (view) =>
        lastNote(now.run, 'unschedulable', ({ pod }) => pod === view.pod, now.index)?.rejections ?? [],
    );
  return [...new Set(rejections.flatMap(({ node, reason }) => (reasons.includes(reason) ? [node] : [])))];
}

function ofMachine(node: string, { run: { history, config }, index, frame }: Situation): Remedy[] {
  const [host, instance] = [
    asOf(history.hosts.get(node), index)?.view.state,
    asOf(history.instances.get(node), index)?.view.state,
  ];
  const object = asOf(history.nodes.get(node), index)?.view.object;
  const isUp = host === 'kubeletRunning' || host === 'kubeletStopped';
  const mayTaint =
    object && !object.outOfService && config.on['out-of-service-taint'] && !isHeard(node, history, index);
  const [stop, taint] = [
    { do: 'stop-instance', node },
    { do: 'taint-out-of-service', node },
  ] as const;
  return [
    isUp && isCutOff(node, history, index) && remedy(`Reconnect ${node}`, { do: 'heal-partition', node }),
    instance === 'stopped' && remedy(`Start the instance ${node}`, { do: 'start-instance', node }),
    host === 'kubeletStopped' && remedy(`Start the kubelet on ${node}`, { do: 'start-kubelet', node }),
    host === 'kubeletRunning' &&
      remedy(`Restart the kubelet on ${node}`, { do: 'stop-kubelet', node }, { do: 'start-kubelet', node }),
    mayTaint && remedy(`Taint ${node} out of service`, taint),
    // The taint is meant for a machine that is known to be off: KEP-2268.
    mayTaint &&
      isUp &&
      remedy(
        `Stop the instance ${node}, and taint it out of service once it is off`,
        stop,
        { do: 'await-stop', node },
        taint,
      ),
    isUp &&
      frame?.cloud.attachment?.node === node &&
      (frame.cloud.attachment.state === 'busy' || nodeIn(frame, node)?.device === 'held') &&
      remedy(`Reboot ${node}`, { do: 'reboot-instance', node }),
    isUp && remedy(`Stop the instance ${node}`, stop),
    object?.disrupted &&
      remedy(`Remove the finalizer of the Node ${node}`, { do: 'remove-finalizer', object: 'node', node }),
  ].filter((each) => typeof each === 'object' && each !== null);
}

function ofControlPlane({ run, index }: Situation): Remedy[] {
  return [
    asOf(run.history.controller, index)?.view.running
      ? remedy('Restart the controller', { do: 'stop-controller' }, { do: 'start-controller' })
      : remedy('Start the controller', { do: 'start-controller' }),
    ...(run.config.csi ? [remedy('Restart the driver and its attacher', ...driverRestart(run, index))] : []),
  ];
}

/** A pod that no owner replaces is created again by hand, since being rid of it is no cure for its never starting. */
function ofPod(
  { pod, node, volumes, phase, hasRun, owner }: Frame['pods'][number],
  volume: string,
  { run }: Situation,
): Remedy[] {
  const deletion = (force: boolean) => ({ do: 'delete-pod', pod, force }) as const;
  const isPinned =
    node !== null && allPods(run.scenario).some((each) => each.name === pod && each.node !== undefined);
  const again = {
    do: 'create-pod',
    pod: freshName(pod, [...run.history.pods.keys()].map(podName)),
    volumes,
    ...(isPinned && { node }),
  } as const;
  const deletions = (phase === 'active' ? [false, true] : [true]).map((force) => {
    const label = `${force ? 'Force-delete' : 'Delete'} ${pod}`;
    return hasRun || phase !== 'active' || owner !== null
      ? remedy(label, deletion(force))
      : remedy(
          `${label}, and create it again once that has settled`,
          deletion(force),
          { do: 'await-calm', volume },
          again,
        );
  });
  return node === null || owner === null || hasRun || phase !== 'active'
    ? deletions
    : [
        ...deletions,
        remedy(
          `Cordon ${node} and delete ${pod}, so that it goes elsewhere`,
          { do: 'cordon', node },
          deletion(false),
        ),
      ];
}

function ofVolume(frame: Frame, now: Situation): Remedy[] {
  const { volume, nodes, cloud, claim, phase, pvTerminating } = frame;
  const byHand = byHandOn(now.run.config.cloud);
  const strip = { do: 'remove-finalizer', volume } as const;
  return [
    ...nodes.flatMap(({ node, va }) => {
      if (!va) return [];
      return va.deleting
        ? remedy(`Remove the finalizer of the VolumeAttachment for ${node}`, {
            ...strip,
            object: 'volume-attachment',
            node,
          })
        : remedy(`Delete the VolumeAttachment for ${node}`, { do: 'delete-volume-attachment', volume, node });
    }),
    ...(claim === 'terminating'
      ? [remedy(`Remove the finalizer of the claim ${volume}`, { ...strip, object: 'claim' })]
      : []),
    ...(pvTerminating && phase !== 'gone'
      ? [remedy(`Remove the finalizers of the PV of ${volume}`, { ...strip, object: 'pv' })]
      : []),
    ...frame.pods.flatMap((pod) => ofPod(pod, volume, now)),
    ...(cloud.attachment ? [remedy(`Detach ${volume} by hand`, byHand.detach(volume))] : []),
    ...(cloud.attachment ? byHand.forcedDetaches(volume) : []).map((step) =>
      remedy(`Detach ${volume} by hand, with Force`, step),
    ),
  ];
}

/** Deleting a pod that holds an attachment slot of a node that EC2 or the scheduler finds too full. */
function slotFreeing(now: Situation): Remedy[] {
  const { run, index, frame } = now;
  const failure = lastNote(run, 'attach-failed', ({ volume }) => volume === frame?.volume, index);
  const disk = run.history.disks
    .get(frame?.volume ?? '')
    ?.findLast(({ view, event }) => view.isOverLimit && (event?.index ?? 0) <= index);
  const full =
    frame?.nodes.find(({ node, va }) =>
      meansNoSlot(va?.attachError ?? (failure?.node === node ? failure.error : null)),
    )?.node ??
    disk?.view.record.attachment?.node ??
    refusedNodes(now, 'full')[0];
  if (full === undefined) return [];
  const others = volumesOn(
    [...run.history.frames.values()].map((frames) => asOf(frames, index)),
    full,
  ).filter((each) => each !== frame);
  const holder = others.flatMap(({ pods }) => pods).find(({ node }) => node === full);
  return holder
    ? [
        remedy(`Delete ${holder.pod}, to free a slot on ${full}`, {
          do: 'delete-pod',
          pod: holder.pod,
          force: false,
        }),
      ]
    : [];
}

/** Whatever gives a pod a node, or a slot on its node. */
function roomMakers(now: Situation): Remedy[] {
  const { run, index, frame } = now;
  const nodes = allNodes(run.scenario);
  const crowded = [...new Set(frame?.pods.flatMap(({ node }) => node ?? []))].filter(
    (node) => asOf(run.history.instances.get(node), index)?.view.interfaces,
  );
  const lacksNode =
    frame?.pods.some(({ node }) => node === null) &&
    refusedNodes(now, 'zone', 'cordoned', 'disrupted').length > 0;
  const added = nodes.slice(0, lacksNode ? 1 : 0).map(({ name, hypervisor, mountedDetach }) => {
    const [zone, node] = [
      zoneOf(frame?.volume ?? '', run),
      freshName(
        name,
        nodes.map((each) => each.name),
      ),
    ];
    return remedy(`Add a node in ${zone}`, { do: 'add-node', node, zone, hypervisor, mountedDetach });
  });
  return [
    ...refusedNodes(now, 'cordoned').map((node) => remedy(`Uncordon ${node}`, { do: 'uncordon', node })),
    ...refusedNodes(now, 'out-of-service', 'impaired', 'agent-not-ready').map((node) =>
      remedy(`Remove the taint from ${node}`, { do: 'remove-taint', node }),
    ),
    ...crowded.map((node) =>
      remedy(`Remove a network interface from ${node}`, { do: 'remove-interface', node }),
    ),
    ...added,
    ...slotFreeing(now),
  ];
}

function budgetBreakers({ run, index }: Situation): Remedy[] {
  const refused = [...run.history.evictions.values()]
    .flatMap((changes) => asOf(changes, index)?.view ?? [])
    .filter(({ isRefused }) => isRefused);
  return [...new Set(refused.map(({ uid }) => podName(uid)))].map((pod) =>
    remedy(`Delete ${pod}, which no disruption budget can refuse`, { do: 'delete-pod', pod, force: false }),
  );
}

/** What an operator could do about a wait, just after the event `index`. Only a run of each can tell whether it helps. */
export function remediesFor(wait: Finding, run: Judgement, index: number): Remedy[] {
  const frame = asOf(run.history.frames.get(wait.volume ?? ''), index);
  const now = { run, index, frame };
  const involved = nodesIn(wait, run, index);
  return [
    ...[...run.history.hosts.keys()]
      .filter((node) => involved.has(node))
      .flatMap((node) => ofMachine(node, now)),
    ...ofControlPlane(now),
    ...roomMakers(now),
    ...budgetBreakers(now),
    ...(frame ? ofVolume(frame, now) : []),
  ];
}
