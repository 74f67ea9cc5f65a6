import { seriesOf } from '../engine/event-id.ts';
import type { Route, Tick } from '../engine/outputs.ts';
import type { Ec2Call } from '../scenario/names.ts';
import type { Command, FaultEffect } from '../scenario/types.ts';

/** Every kind of event, under the actor at which it occurs. These names are in event ids, so they are public. */
export interface EventKinds {
  user: Command['do'];
  fault: FaultEffect['kind'];
  ec2:
    | 'call'
    | 'attach-done'
    | 'detach-done'
    | 'delete-done'
    | 'instance-booted'
    | 'instance-stopped'
    | 'instance-terminated';
  controller:
    | ClientKind
    | 'pod-update'
    | 'node-update'
    | 'populate'
    | 'reconcile'
    | 'retry'
    | 'unmount-wait-expired'
    | 'status-write'
    | 'status-written'
    | 'node-read'
    | 'sync'
    | 'node-monitor'
    | 'eviction-queue'
    | 'evict'
    | 'force-delete'
    | 'va-update'
    | 'va-written'
    | 'va-poll'
    | 'va-timeout'
    | 'va-sync';
  attacher: 'elected' | 'va-update' | 'va-written' | 'rpc-reply' | 'deadline' | 'retry' | 'resync';
  driver: ClientKind | 'call-timeout' | 'rpc';
  provisioner: 'elected' | 'pv-update' | 'rpc-reply' | 'retry' | 'resync';
  'pv-controller': ClientKind | 'claim-update' | 'pv-update' | 'pv-written' | 'pv-read' | 'retry';
  api:
    | 'schedule'
    | 'replace-pod'
    | 'pod-status'
    | 'delete-pod'
    | 'register-node'
    | 'volumes-in-use'
    | 'volumes-attached'
    | 'get-node'
    | 'node-not-ready'
    | 'taint-node'
    | 'delete-node'
    | 'release-claim'
    | 'pv-phase'
    | 'get-pv'
    | 'delete-pv'
    | 'create-va'
    | 'delete-va'
    | 'va-finalizer'
    | 'va-status'
    | 'get-va';
  kubelet:
    | 'pod-update'
    | 'registered'
    | 'reconstruct'
    | 'containers-started'
    | 'containers-stopped'
    | 'mount-timeout'
    | 'pod-retry'
    | 'populate'
    | 'reconcile'
    | 'retry'
    | 'node-read'
    | 'device-appears'
    | 'device-found'
    | 'device-timeout'
    | 'mount'
    | 'unmount'
    | 'unmount-device'
    | 'status-update'
    | 'status-updated'
    | 'node-update'
    | 'va-read'
    | 'plugin-registered'
    | 'link-removed';
}

/** The caller's side of an EC2 call. In an id these take the call's name: `AttachVolume`, `AttachVolume-reply`. */
type ClientKind = 'call' | 'call-delayed' | 'call-reply';

export type ActorName = keyof EventKinds;

export interface Subject {
  readonly call?: Ec2Call;
  readonly pod?: string;
  readonly volume?: string;
  readonly node?: string;
  /** Tells apart events of one kind on one subject, such as the purpose of a call. */
  readonly detail?: string;
}

export type About = {
  [Actor in ActorName]: Subject & { readonly actor: Actor; readonly kind: EventKinds[Actor] };
}[ActorName];

export type EventRoute = Route<About>;

/** An event that may come as early as its cause: a message in flight, or work that takes some time. */
export function flexible(about: About): EventRoute {
  const { actor, kind, call, pod, volume, node, detail } = about;
  const name = call ? kind.replace('call', call) : kind;
  return {
    series: seriesOf([actor, name, pod, volume, node, detail].filter((part) => part !== undefined)),
    // One shape for all, which JavaScript engines read far faster.
    about: Object.assign({ actor, kind, call, pod, volume, node, detail }, about),
  };
}

/** A timer, which cannot fire early. With a tick, a periodic loop has to come round and notice. */
export function timer(about: About, tick?: Tick): EventRoute {
  return { ...flexible(about), rigid: true, tick };
}

/** An update on a watch, which delivers in order. */
export function watched(about: About, channel: string): EventRoute {
  return { ...flexible(about), channel };
}

export function every(periodMs: number, phaseMs = 0): Tick {
  return { periodMs, phaseMs };
}

/** The reconcilers of the controller and of the kubelet both sleep 100 ms between passes. */
export const RECONCILER_TICK = every(100);
