import { viewAt } from '../../../explain/charts/actor-history.ts';
import { asOf } from '../../../judge/history/history.ts';
import { nodeZoneOf, zoneOf } from '../../../judge/history/zone-of.ts';
import { GAP } from '../../../model/log/message.ts';
import { toOpenStack } from '../../../model/providers/openstack/services/addresses.ts';
import type { InstanceState } from '../../../model/providers/records.ts';
import { noteOf } from '../../../model/trace.ts';
import { allNodes, allVolumes } from '../../../scenario/inventory.ts';
import { idsOf, NAMESPACE, uuid } from '../../identities.ts';
import { soFar, type Moment } from '../../objects/object.ts';
import { ToolError } from '../shell.ts';

// What Cinder and Nova answer a person. Each has its own record of an attachment, and the two can differ.

export interface Volume {
  /** The scenario's name for it. Null for a disk that no PV names. */
  readonly key: string | null;
  readonly id: string;
  readonly name: string;
  readonly status: string;
  readonly zone: string;
  readonly properties: Readonly<Record<string, string>>;
  readonly attachments: readonly { readonly node: string; readonly device: string }[];
}

/** The driver names a volume after its PV, and the in-tree plugin puts the cluster's name before that. */
function labelsOf(volume: string, { run }: Moment): Pick<Volume, 'name' | 'properties'> {
  const pv = idsOf(run).pv(volume);
  if (run.config.csi) return { name: pv, properties: { 'cinder.csi.openstack.org/cluster': 'kubernetes' } };
  const madeFor = Object.entries({ 'pv/name': pv, 'pvc/name': volume, 'pvc/namespace': NAMESPACE });
  return {
    name: `kubernetes-dynamic-${pv}`,
    properties: Object.fromEntries(
      madeFor.map(([key, value]) => [`kubernetes.io/created-for/${key}`, value]),
    ),
  };
}

export function volumesAt(moment: Moment): Volume[] {
  const { run, index } = moment;
  // The model follows only a volume's latest disk, so it does not know when an earlier one is ready.
  const orphans = run.trace.events.slice(0, index + 1).flatMap((event) => {
    const volume = noteOf(event, 'disk-orphaned')?.volume;
    if (volume === undefined) return [];
    return {
      ...labelsOf(volume, moment),
      key: null,
      id: uuid(event.id),
      status: GAP,
      zone: GAP,
      attachments: [],
    };
  });
  const latest = [...run.history.frames].flatMap(([key, frames]) => {
    const { state = 'absent', status = state, attachment } = asOf(frames, index)?.cloud ?? {};
    if (state === 'absent' || state === 'deleted') return [];
    return {
      ...labelsOf(key, moment),
      key,
      id: idsOf(run).disk(key),
      status,
      zone: zoneOf(key, run),
      // Cinder lists an attachment only once it is complete.
      attachments: attachment && attachment.state !== 'attaching' ? [attachment] : [],
    };
  });
  return [...orphans, ...latest];
}

/** The device in Nova's block device mapping, which is there from when an attach is accepted. */
export function mappedDevice(volume: string, node: string, { run, index }: Moment): string | null {
  const view = viewAt(run.trace, toOpenStack.mapping(volume, node), index);
  return view?.of === 'mapping' ? view.device : null;
}

export interface Server {
  readonly id: string;
  /** That of its node. */
  readonly name: string;
  readonly zone: string;
  readonly vmState: 'active' | 'stopped';
  readonly taskState: string | null;
  /** The scenario's names of the volumes that are mapped to it. */
  readonly volumes: readonly string[];
}

const TASKS: Partial<Record<InstanceState, string>> = {
  pending: 'powering-on',
  stopping: 'powering-off',
  'shutting-down': 'deleting',
};

export function serversAt(moment: Moment): Server[] {
  const { run } = moment;
  return allNodes(run.scenario).flatMap(({ name }) => {
    const states = soFar(run.history.instances.get(name), moment).map(({ view }) => view.state);
    const state = states.at(-1) ?? 'unknown';
    if (state === 'unknown' || state === 'terminated') return [];
    return {
      id: idsOf(run).instance(name),
      name,
      zone: nodeZoneOf(name, run),
      // A server keeps its state until its task is done.
      vmState: states.findLast((each) => !TASKS[each]) === 'stopped' ? 'stopped' : 'active',
      taskState: TASKS[state] ?? null,
      volumes: allVolumes(run.scenario)
        .map((volume) => volume.name)
        .filter((volume) => mappedDevice(volume, name, moment) !== null),
    };
  });
}

/** `Resource.find` of openstacksdk. */
function found<Item extends Volume | Server>(kind: string, items: readonly Item[], wanted: string): Item {
  const [item, another] = items.filter(({ id, name }) => id === wanted || name === wanted);
  if (!item) throw new ToolError(`No ${kind} found for ${wanted}`);
  if (another) throw new ToolError(`More than one ${kind} exists with the name '${wanted}'.`);
  return item;
}

export function findVolume(wanted: string, moment: Moment): Volume {
  return found('Volume', volumesAt(moment), wanted);
}

export function findServer(wanted: string, moment: Moment): Server {
  return found('Server', serversAt(moment), wanted);
}
