import { seriesOf } from '../engine/event-id.ts';
import type { Route, Tick } from '../engine/outputs.ts';
import type { Ec2Call } from '../scenario/names.ts';
import type { Action, FaultWindow } from '../scenario/types.ts';
import type { PartyAndKind } from './components.ts';
import type { Config } from './config.ts';

export interface Subject {
  readonly call?: Ec2Call;
  readonly pod?: string;
  readonly workload?: string;
  readonly volume?: string;
  readonly node?: string;
  /** Tells apart events of one kind on one subject, such as the purpose of a call. */
  readonly detail?: string;
  /** The step of the scenario that the event carries out. It is no part of the id. */
  readonly action?: Action;
  readonly fault?: FaultWindow;
}

export type About = Subject & PartyAndKind;

export type EventRoute = Route<About>;

type Manner = Omit<EventRoute, 'series' | 'about'>;

/** An event that may come as early as its cause: a message in flight, or work that takes some time. */
export function flexible(about: About, { jitterMs, tick, rigid, channel, link }: Manner = {}): EventRoute {
  const { actor, kind, call, pod, workload, volume, node, detail, action, fault } = about;
  const series = seriesOf([
    actor,
    call ? kind.replace('call', call) : kind,
    pod,
    workload,
    volume,
    node,
    detail,
  ]);
  // One shape for all, which JavaScript engines read far faster.
  const fields: Record<keyof About, unknown> = {
    actor,
    kind,
    call,
    pod,
    workload,
    volume,
    node,
    detail,
    action,
    fault,
  };
  return { series, about: fields as About, jitterMs, tick, rigid, channel, link };
}

/** A timer, which cannot fire early. With a tick, a periodic loop has to come round and notice. */
export function timer(about: About, tick?: Tick): EventRoute {
  return flexible(about, { rigid: true, tick });
}

/** A timer that runs for up to `jitterMs` longer than its delay. */
export function jittered(about: About, jitterMs: number): EventRoute {
  return flexible(about, { rigid: true, jitterMs });
}

/** An update on a watch, which delivers in order. */
export function watched(about: About, channel: string): EventRoute {
  return flexible(about, { channel });
}

/** What a kubelet asks of the API server, and what its watches bring back. A partition holds up both. */
export const LINKS = {
  requests: (node: string) => `requests of ${node}`,
  watches: (node: string) => `watches of ${node}`,
};

export function fromKubelet(node: string, about: About, channel?: string): EventRoute {
  return flexible(about, { channel, link: LINKS.requests(node) });
}

export function watchedByKubelet(node: string, about: About, channel: string): EventRoute {
  return flexible(about, { channel, link: LINKS.watches(node) });
}

export function every(loop: string, periodMs: number, phaseMs = 0): Tick {
  return { loop, periodMs, phaseMs };
}

/** A loop whose period and phase are among a scenario's timings. */
export function loopOf(loop: 'statusUpdate' | 'populator' | 'sync' | 'pvResync', ms: Config['ms']): Tick {
  return every(loop, ms[`${loop}Period`], ms[`${loop}Phase`]);
}

/** The reconcilers of the controller and of the kubelet both sleep 100 ms between passes. */
export const RECONCILER_TICK = every('reconciler', 100);
