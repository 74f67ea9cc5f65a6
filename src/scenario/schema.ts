import * as v from 'valibot';
import { PROFILE_NAMES } from '../versions/presets.ts';
import { SWITCH_NAMES } from '../versions/switches.ts';
import { ACTIONS, type Verb } from './actions.ts';
import { FAULTS, type FaultKind } from './faults.ts';
import { LIMITS } from './limits.ts';
import {
  DEFAULTS,
  duration,
  eventId,
  name,
  nodeFields,
  noteText,
  podFields,
  title,
  volumeFields,
  wholeNumber,
} from './schema-values.ts';
import { startsAt } from './starts-at.ts';
import { TIMING_NAMES, TIMINGS } from './timings.ts';
import { versionsSchema } from './versions.ts';

export const FORMAT_VERSION = 1;

const node = v.strictObject({ name, ...nodeFields });

const volume = v.strictObject({ name, ...volumeFields, migrated: v.optional(v.boolean()) });

const workload = v.strictObject({
  name,
  strategy: v.optional(v.picklist(['RollingUpdate', 'Recreate']), DEFAULTS.strategy),
  disruptionBudget: v.optional(wholeNumber(0, LIMITS.pods)),
});

const pod = v.strictObject({ name, node: name, ...podFields });

const at = duration();

/** The new node of `add-node` may be given as either `node` or `name`. */
const addNode = v.strictObject({
  at,
  do: v.picklist(['add-node']),
  node: v.optional(name),
  name: v.optional(name),
  ...nodeFields,
});

type Strict<Entries> = Entries extends v.ObjectEntries ? v.StrictObjectSchema<Entries, undefined> : never;

type CommandSchema = {
  [Name in Verb]: Strict<
    { at: typeof at; do: v.PicklistSchema<[Name], undefined> } & (typeof ACTIONS)[Name]['fields']
  >;
}[Exclude<Verb, 'add-node'>];

const action = v.variant(
  'do',
  Object.entries(ACTIONS).map(([verb, { fields }]) =>
    verb === 'add-node'
      ? addNode
      : (v.strictObject({ at, do: v.picklist([verb]), ...fields }) as CommandSchema),
  ),
);

const windowFields = {
  from: duration(),
  until: v.optional(duration()),
  node: v.optional(name),
  volume: v.optional(name),
};

type WindowSchema = {
  [Kind in FaultKind]: Strict<
    { kind: v.PicklistSchema<[Kind], undefined> } & (typeof FAULTS)[Kind]['fields'] & typeof windowFields
  >;
}[FaultKind];

const fault = v.variant(
  'kind',
  Object.entries(FAULTS).map(
    ([kind, { fields }]) =>
      v.strictObject({ kind: v.picklist([kind]), ...fields, ...windowFields }) as WindowSchema,
  ),
);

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

const note = v.strictObject({ event: v.optional(eventId), at: v.optional(at), text: noteText });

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
  startsAt: v.optional(startsAt),
  profile: v.picklist(PROFILE_NAMES),
  versions: v.optional(versionsSchema, {}),
  switches: v.optional(switches, {}),
  seed: v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER), DEFAULTS.seed),
  phases: v.optional(v.picklist(['random'])),
  timings: v.optional(timings, {}),
  nodes: v.pipe(v.array(node), v.nonEmpty('A scenario needs at least one node.')),
  otherNodes: v.optional(wholeNumber(0, LIMITS.otherNodes)),
  volumes: v.optional(v.array(volume), []),
  workloads: v.optional(v.array(workload), []),
  pods: v.optional(v.array(pod), []),
  actions: v.optional(v.array(action), []),
  faults: v.optional(v.array(fault), []),
  edits: v.optional(v.array(edit), []),
  notes: v.optional(v.array(note), []),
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
export type ParsedNote = v.InferOutput<typeof note>;
