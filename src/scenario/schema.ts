import * as v from 'valibot';
import { PROFILE_NAMES } from '../versions/profiles.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
import { LIMITS } from './limits.ts';
import { EC2_CALLS } from './names.ts';
import { duration, eventId, name, title, wholeNumber } from './schema-values.ts';
import { TIMING_NAMES, TIMINGS } from './timings.ts';
import type { NodeVerb } from './types.ts';

export const FORMAT_VERSION = 1;

export const DEFAULTS = {
  seed: 1,
  hypervisor: 'xen',
  mountedDetach: 'stays-busy',
  reclaimPolicy: 'Delete',
  force: false,
  enabled: true,
} as const;

export const NODE_VERBS = [
  'stop-kubelet',
  'start-kubelet',
  'stop-instance',
  'start-instance',
  'reboot-instance',
  'terminate-instance',
  'delete-node',
  'taint-out-of-service',
  'remove-taint',
] as const satisfies readonly NodeVerb[];

const nodeFields = {
  zone: v.optional(name),
  attachLimit: v.optional(wholeNumber(0, LIMITS.volumes)),
  hypervisor: v.optional(v.picklist(['xen', 'nitro']), DEFAULTS.hypervisor),
  mountedDetach: v.optional(v.picklist(['stays-busy', 'pulled-from-guest']), DEFAULTS.mountedDetach),
};
const node = v.strictObject({ name, ...nodeFields });

const volume = v.strictObject({
  name,
  reclaimPolicy: v.optional(v.picklist(['Delete', 'Retain']), DEFAULTS.reclaimPolicy),
  zone: v.optional(name),
});

const podFields = { volumes: v.array(name), owner: v.optional(v.picklist(['deployment', 'statefulset'])) };
const pod = v.strictObject({ name, node: name, ...podFields });

function command<const Verbs extends v.PicklistOptions, Fields extends v.ObjectEntries>(
  verbs: Verbs,
  fields: Fields,
) {
  return v.strictObject({ at: duration(), do: v.picklist(verbs), ...fields });
}
const force = v.optional(v.boolean(), DEFAULTS.force);
const action = v.variant('do', [
  command(['create-pod'], { pod: name, node: v.optional(name), ...podFields }),
  command(['delete-pod'], { pod: name, force }),
  command(['delete-claim', 'delete-pv'], { volume: name }),
  command(['aws-attach', 'delete-volume-attachment'], { volume: name, node: name }),
  command(['aws-detach'], { volume: name, force }),
  command(NODE_VERBS, { node: name }),
  command(['add-node'], { node: v.optional(name), name: v.optional(name), ...nodeFields }),
  command(['stop-controller', 'start-controller', 'restart-attacher', 'restart-driver'], {}),
]);

function faultWindow<const Kinds extends v.PicklistOptions, Fields extends v.ObjectEntries>(
  kinds: Kinds,
  fields: Fields,
) {
  return v.strictObject({
    kind: v.picklist(kinds),
    ...fields,
    from: duration(),
    until: v.optional(duration()),
    node: v.optional(name),
    volume: v.optional(name),
  });
}
const call = v.picklist(EC2_CALLS);
const perSecond = v.pipe(v.number(), v.finite('It is too large.'), v.minValue(0, 'It cannot be negative.'));
const fault = v.variant('kind', [
  faultWindow(['throttle'], { call: v.optional(call) }),
  faultWindow(['stale-read'], {
    call: v.picklist(['DescribeVolumes', 'DescribeInstances']),
    lag: duration(),
  }),
  faultWindow(['lost-reply'], { call }),
  faultWindow(['slow-cloud'], { operation: v.picklist(['attach', 'detach']), takes: duration() }),
  faultWindow(['unmount-fails', 'device-held', 'node-plugin-down'], {}),
  faultWindow(['udev-lag'], { lag: duration() }),
  faultWindow(['account-load'], { perSecond, call: v.optional(call) }),
]);

const eventFault = v.variant('kind', [
  v.strictObject({ kind: v.picklist(['throttle', 'lost-reply', 'unmount-fails']) }),
  v.strictObject({ kind: v.picklist(['stale-read']), lag: duration() }),
]);
const edit = v.strictObject({
  event: eventId,
  shift: v.optional(duration(-LIMITS.virtualTimeMs)),
  after: v.optional(eventId),
  fault: v.optional(eventFault),
  enabled: v.optional(v.boolean(), DEFAULTS.enabled),
});

const switches = v.strictObject(v.entriesFromList(SWITCH_NAMES, v.optional(v.boolean())));
const timings = v.strictObject(
  Object.fromEntries(TIMING_NAMES.map((timing) => [timing, v.optional(duration(TIMINGS[timing].minMs))])),
);

/** The format in its clean spelling. Looser spellings are mended before it sees them, by `respell`. */
export const documentSchema = v.strictObject({
  /** Where an editor finds the JSON Schema. It is not part of the scenario. */
  $schema: v.optional(v.string()),
  version: v.pipe(v.number(), v.value(FORMAT_VERSION, `It must be ${FORMAT_VERSION}.`)),
  title: v.optional(title),
  profile: v.picklist(PROFILE_NAMES),
  switches: v.optional(switches, {}),
  seed: v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER), DEFAULTS.seed),
  timings: v.optional(timings, {}),
  nodes: v.pipe(v.array(node), v.nonEmpty('A scenario needs at least one node.')),
  otherNodes: v.optional(wholeNumber(0, LIMITS.otherNodes)),
  volumes: v.pipe(v.array(volume), v.nonEmpty('A scenario needs at least one volume.')),
  pods: v.optional(v.array(pod), []),
  actions: v.optional(v.array(action), []),
  faults: v.optional(v.array(fault), []),
  edits: v.optional(v.array(edit), []),
});

/** A scenario as files and links hold it. */
export type ScenarioDocument = v.InferInput<typeof documentSchema>;
export type ActionDocument = v.InferInput<typeof action>;
export type FaultDocument = v.InferInput<typeof fault>;
export type EditDocument = v.InferInput<typeof edit>;

/** The same with durations in milliseconds and defaults filled in. */
export type ParsedAction = v.InferOutput<typeof action>;
export type ParsedFault = v.InferOutput<typeof fault>;
export type ParsedEdit = v.InferOutput<typeof edit>;
