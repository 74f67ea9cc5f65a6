import * as v from 'valibot';
import { nameOn, type CloudTraits } from '../versions/clouds.ts';
import type { Given } from './duration-fields.ts';
import { EC2_CALLS } from './names.ts';
import { duration } from './schema-values.ts';
import { formatSpan } from './text.ts';
import type { FaultWindow } from './types.ts';

interface FaultRecord<Fields extends v.ObjectEntries> {
  readonly strikes: 'cloud' | 'guest';
  readonly menu: readonly [title: string, detail: string];
  readonly fields: Fields;
  readonly clause: (fault: Given<Fields>, cloud: CloudTraits) => string;
}

function fault<Fields extends v.ObjectEntries>(record: FaultRecord<Fields>) {
  return record;
}

const call = v.picklist(EC2_CALLS);

const perSecond = v.pipe(v.number(), v.finite('It is too large.'), v.minValue(0, 'It cannot be negative.'));

/** Every kind of fault window, in the order of the menu. A machine asks for one with `world.faults.striking`. */
export const FAULTS = {
  throttle: fault({
    strikes: 'cloud',
    menu: ['Throttle', 'EC2 refuses calls'],
    fields: { call: v.optional(call) },
    clause: ({ call }) => `EC2 throttles ${call ?? 'every call'}`,
  }),
  'stale-read': fault({
    strikes: 'cloud',
    menu: ['Stale read', 'EC2 answers from older state'],
    fields: { call: v.picklist(['DescribeVolumes', 'DescribeInstances']), lag: duration() },
    clause: ({ call, lagMs }) => `${call} answers from up to ${formatSpan(lagMs)} old state`,
  }),
  'lost-reply': fault({
    strikes: 'cloud',
    menu: ['Lost reply', 'EC2 acts, but is not heard'],
    fields: { call },
    clause: ({ call }, cloud) => `replies to ${nameOn(cloud, call)} are lost`,
  }),
  'slow-cloud': fault({
    strikes: 'cloud',
    menu: ['Slow cloud', 'An attach or detach takes long'],
    fields: { operation: v.picklist(['attach', 'detach']), takes: duration() },
    clause: ({ takesMs, operation }, { compute }) =>
      `${compute} is slow (${formatSpan(takesMs)} to ${operation})`,
  }),
  'account-load': fault({
    strikes: 'cloud',
    menu: ['Account load', 'Others use up the request rate'],
    fields: { perSecond, call: v.optional(call) },
    clause: ({ perSecond, call }) =>
      `the rest of the account makes ${perSecond} ${call ? `${call} ` : ''}calls a second`,
  }),
  denied: fault({
    strikes: 'cloud',
    menu: ['Denied', 'A permission is missing'],
    fields: { call: v.optional(call) },
    clause: ({ call }, cloud) => `${cloud.api} denies ${nameOn(cloud, call ?? 'every call')}`,
  }),
  unreachable: fault({
    strikes: 'cloud',
    menu: ['Unreachable', 'Calls never get to EC2'],
    fields: { call: v.optional(call) },
    clause: ({ call }, cloud) => `no ${nameOn(cloud, call ?? 'call')} reaches ${cloud.api}`,
  }),
  'create-fails': fault({
    strikes: 'cloud',
    menu: ['Create fails late', 'As with a KMS key that is denied'],
    fields: {},
    clause: () => 'EC2 discards the disks that it agrees to create',
  }),
  'slow-mount': fault({
    strikes: 'guest',
    menu: ['Slow mount', 'An fsGroup walk, or a long stage'],
    fields: { takes: duration(), step: v.optional(v.picklist(['ownership', 'stage'])) },
    clause: ({ takesMs, step }) =>
      `${step === 'stage' ? 'mounting a device' : 'the change of ownership'} takes ${formatSpan(takesMs)}`,
  }),
  'extra-mount': fault({
    strikes: 'guest',
    menu: ['Extra mount', 'Something else mounts the disk'],
    fields: { in: v.picklist(['host', 'container']) },
    clause: (fault) => `${fault.in === 'host' ? 'the host' : 'another container'} keeps a mount of its own`,
  }),
  'unmount-fails': fault({
    strikes: 'guest',
    menu: ['Unmount fails', 'The mount stays'],
    fields: {},
    clause: () => 'unmounts fail',
  }),
  'device-held': fault({
    strikes: 'guest',
    menu: ['Device held', 'Kept open after the unmount'],
    fields: {},
    clause: () => 'the guest keeps devices open after unmounting',
  }),
  'udev-lag': fault({
    strikes: 'guest',
    menu: ['udev lag', 'Devices appear late'],
    fields: { lag: duration() },
    clause: ({ lagMs }) => `devices appear ${formatSpan(lagMs)} late`,
  }),
  'node-plugin-down': fault({
    strikes: 'guest',
    menu: ['Node plugin down', 'CSI only'],
    fields: {},
    clause: () => 'the CSI node plugin is down',
  }),
};

export type FaultKind = keyof typeof FAULTS;
export type FaultEffect = {
  [Kind in FaultKind]: { readonly kind: Kind } & Given<(typeof FAULTS)[Kind]['fields']>;
}[FaultKind];

/** What a fault window does, as a clause. */
export function faultClause(window: FaultWindow, cloud: CloudTraits): string {
  const { clause } = FAULTS[window.kind] as FaultRecord<Record<never, never>>;
  return (
    clause(window, cloud) +
    (window.volume ? ` for ${window.volume}` : '') +
    (window.node ? ` on ${window.node}` : '')
  );
}
