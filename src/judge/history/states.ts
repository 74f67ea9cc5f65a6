import { firstStateOf } from '../../model/api-server/claim.ts';
import type { ViewOf } from '../../model/components.ts';
import { FREE_SLOT } from '../../model/operation-slot.ts';
import type { VolumeSpec } from '../../scenario/types.ts';
import type { Frame, NodeFrame, Since } from './history.ts';

type Writable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

/** What a frame says of the volume itself. */
type Standing = Omit<Frame, keyof Since | 'controllerRunning'>;

/** One volume on one node. `taken` is its copy in the last frame, unless it has changed since. */
export interface PairState {
  readonly volume: VolumeState;
  readonly now: Writable<NodeFrame>;
  taken: NodeFrame | null;
}

export interface VolumeState extends Writable<Omit<Standing, 'nodes'>> {
  readonly frames: Frame[];
  readonly pairs: PairState[];
  /** As in the last frame, unless one of them has changed since. */
  nodes: Frame['nodes'] | null;
  isTouched: boolean;
}

export interface NodeState {
  object: ViewOf<'node-object'> | undefined;
  host: ViewOf<'host'> | undefined;
  isCutOff: boolean;
  readonly pairs: Map<string, PairState>;
}

export const EMPTY_SLOT = { ...FREE_SLOT, backoffMs: 0 };

function firstStanding(spec: VolumeSpec): Standing {
  const first = firstStateOf(spec);
  const cloud = { state: first.claim === 'absent' ? 'absent' : 'available', attachment: null } as const;
  // prettier-ignore
  return {
    volume: spec.name, cloud, desired: [], skipped: [], slot: EMPTY_SLOT, users: [], pods: [], pvTerminating: false,
    nodes: [], ...first,
  };
}

/** A volume as the last of its frames leaves it. */
export function volumeAfter(frames: Frame[], spec: VolumeSpec): VolumeState {
  const { volume, cloud, users, pods, desired, skipped, slot, claim, phase, pvTerminating, nodes } =
    frames.at(-1) ?? firstStanding(spec);
  // prettier-ignore
  const state: VolumeState = {
    volume, cloud, users, pods, desired, skipped, slot, claim, phase, pvTerminating, nodes, frames, pairs: [],
    isTouched: false,
  };
  for (const taken of nodes) state.pairs.push({ volume: state, now: { ...taken }, taken });
  return state;
}

export function newPair(volume: VolumeState, node: string): PairState {
  // prettier-ignore
  const now: NodeFrame = {
    node, asow: null, published: null, inUse: false, nodeState: 'missing', host: 'off', isCutOff: false,
    kubelet: null, kubeletBackoffMs: 0, mount: null, va: null, attacher: null, device: 'absent',
  };
  return { volume, now, taken: null };
}

export function readNode(
  { now, volume: { volume: name } }: PairState,
  { object: view, host, isCutOff }: NodeState,
): void {
  const object = view?.object;
  now.published = object?.volumesAttached.find(({ volume }) => volume === name)?.device ?? null;
  now.inUse = object?.volumesInUse.includes(name) ?? false;
  now.nodeState = object ? (object.ready ? 'ready' : 'notReady') : 'missing';
  now.host = host?.state ?? 'off';
  now.isCutOff = isCutOff;
  now.mount = host?.mounts.find(({ volume }) => volume === name) ?? null;
}

function take(pair: PairState): NodeFrame {
  return (pair.taken ??= { ...pair.now });
}

export function takeFrame(
  state: VolumeState,
  atMs: number,
  event: Since['event'],
  controllerRunning: boolean,
): void {
  const { volume, cloud, users, pods, desired, skipped, slot, claim, phase, pvTerminating } = state;
  const nodes = (state.nodes ??= state.pairs.map(take));
  // prettier-ignore
  state.frames.push({
    atMs, event, volume, cloud, users, pods, controllerRunning, desired, skipped, slot, claim, phase, pvTerminating,
    nodes,
  });
  state.isTouched = false;
}
