import type { NodeSpec } from '../../../../scenario/types.ts';
import type { ReadOnly } from '../../../define-actor.ts';
import type { Moment } from '../../../wiring.ts';
import type { World } from '../../../world.ts';
import { barrierTo, losesReply, slowCloudMs } from '../../call-faults.ts';
import type { Creation, CloudRequest, InstanceRecord, VolumeRecord } from '../../records.ts';
import type { Served } from '../../vocabulary.ts';
import { awsIn } from '../state.ts';

type ThrottleCause = NonNullable<Served['throttled']>;

/** What EC2 knows at the instant of one call, and which faults strike it. */
export interface CallFacts {
  readonly throttled: ThrottleCause | null;
  readonly replyLost: boolean;
  /** The call is denied, or never gets there. */
  readonly barred?: 'denied' | 'unreachable';
  readonly volume: VolumeRecord | null;
  readonly instances: readonly InstanceRecord[];
  readonly staleFor: Served['staleFor'];
  readonly attach?: {
    readonly device: string;
    readonly sameZone: boolean;
    readonly hasSlot: boolean;
    readonly hangsWithoutSlot: boolean;
    readonly deviceUnreleased: boolean;
  };
  readonly create?: { readonly latest: Creation | null; readonly discards: boolean };
  readonly mountedDetach?: NodeSpec['mountedDetach'];
  /** How long an accepted attach or detach will take, if a fault slows it. */
  readonly slowMs?: number;
}

export interface Call {
  readonly request: CloudRequest;
  /** A person at the AWS console is subject to none of the controller's API faults. */
  readonly byHand: boolean;
  /** A retry of a call that an edit throttled: the edit covers all of the SDK's tries. */
  readonly throttledByEdit: boolean;
}

/** 40 volumes on Xen and 28 attachments on most Nitro types, less the root disk and, on Nitro, one interface. */
const USUAL_ATTACH_LIMIT = { xen: 39, nitro: 26 };

export function attachLimitOf({ attachLimit, hypervisor }: NodeSpec): number {
  return attachLimit ?? USUAL_ATTACH_LIMIT[hypervisor];
}

const CONSOLE_DEVICES = Array.from('fghijklmnopqrstuvwxyz', (letter) => `/dev/xvd${letter}`);

function throttleCause(
  { request, throttledByEdit }: Call,
  world: ReadOnly<World>,
  moment: Omit<Moment, 'stayAwakeUntil'>,
): ThrottleCause | null {
  if (moment.fault('throttle') || throttledByEdit) return 'edit';
  const windows = world.faults.striking('throttle', request);
  if (windows.some(({ call }) => call === undefined || call === request.call)) return 'window';
  return awsIn(world).buckets.hasToken(request.call, moment.nowMs) ? null : 'bucket';
}

function readLagMs(
  request: CloudRequest,
  world: ReadOnly<World>,
  moment: Omit<Moment, 'stayAwakeUntil'>,
): number {
  const edit = moment.fault('stale-read');
  if (edit) return edit.lagMs;
  const window = staleWindow(request, world);
  return window ? Math.floor(moment.random('lag') * (window.lagMs + 1)) : 0;
}

function staleWindow(request: CloudRequest, { faults }: ReadOnly<World>) {
  return faults.striking('stale-read', request).find(({ call }) => call === request.call);
}

function describe(request: CloudRequest, world: ReadOnly<World>, moment: Omit<Moment, 'stayAwakeUntil'>) {
  const { history } = awsIn(world);
  const atMs = moment.nowMs - readLagMs(request, world, moment);
  if (request.call === 'DescribeVolumes') {
    const [seen, truth] = [history.volume(request.volume ?? '', atMs), history.volume(request.volume ?? '')];
    return { volume: seen, instances: [], staleFor: seen === truth ? null : truth };
  }
  const instances = request.nodes.map((node) => history.instance(node, atMs));
  const isStale =
    atMs < moment.nowMs && instances.some((seen) => !isCurrent(seen, history.instance(seen.node)));
  return { volume: null, instances, staleFor: isStale ? ('instances' as const) : null };
}

function isCurrent(seen: InstanceRecord, truth: InstanceRecord): boolean {
  return seen === truth || (seen.state === 'unknown' && truth.state === 'unknown');
}

function mutate(request: CloudRequest, world: ReadOnly<World>) {
  const name = request.volume ?? '';
  const volume = awsIn(world).history.volume(name);
  if (request.call === 'CreateVolume') {
    const discards = world.faults.striking('create-fails', request).length > 0;
    return {
      volume,
      instances: [],
      staleFor: null,
      create: { latest: awsIn(world).history.creation(name), discards },
    };
  }
  const node = request.nodes[0] ?? volume.attachment?.node;
  if (node === undefined || request.call === 'DeleteVolume') return { volume, instances: [], staleFor: null };
  const instance = awsIn(world).history.instance(node);
  const spec = world.node(node);
  const operation = request.call === 'AttachVolume' ? 'attach' : 'detach';
  const slowMs = slowCloudMs(operation, name, node, world);
  const known = { volume, instances: [instance], staleFor: null, slowMs };
  if (operation === 'detach') return { ...known, mountedDetach: spec.mountedDetach };
  const isFree = (device: string) => instance.mappings.every((mapping) => mapping.device !== device);
  const device = request.device ?? CONSOLE_DEVICES.find(isFree) ?? '/dev/xvdz';
  const attach = {
    device,
    sameZone: world.nodeZone(node) === world.volumeZone(name),
    hasSlot: awsIn(world).history.slotsUsed(node) < (world.listers.instance(node)?.slots ?? 0),
    hangsWithoutSlot: spec.overLimit === 'hangs',
    deviceUnreleased: awsIn(world).history.isUnreleased(node, device),
  };
  return { ...known, attach };
}

export function callFacts(
  call: Call,
  world: ReadOnly<World>,
  moment: Omit<Moment, 'stayAwakeUntil'>,
): CallFacts {
  const { request, byHand } = call;
  const barred = byHand ? undefined : barrierTo(request, world);
  const throttled = byHand || barred ? null : throttleCause(call, world, moment);
  if (barred || throttled)
    return { throttled, barred, replyLost: false, volume: null, instances: [], staleFor: null };
  const replyLost = !byHand && losesReply(request, world, moment);
  if (request.call !== 'DescribeVolumes' && request.call !== 'DescribeInstances')
    return { throttled, replyLost, ...mutate(request, world) };
  // Not spread, which is slow: most of a stuck run is such calls.
  const { volume, instances, staleFor } = describe(request, world, moment);
  return { throttled, replyLost, volume, instances, staleFor };
}

/** What serving a call changes beside the machines. */
export function chargeCall(call: Call, world: World, moment: Moment): void {
  if (call.byHand || barrierTo(call.request, world)) return;
  const throttled = throttleCause(call, world, moment);
  if (throttled === null || throttled === 'bucket')
    awsIn(world).buckets.take(call.request.call, moment.nowMs);
  const window = throttled === null && staleWindow(call.request, world);
  // Until the last change has left the window, a later read may still give another answer.
  const freshFromMs =
    window && !moment.fault('stale-read') ? awsIn(world).history.lastChangeMs + window.lagMs : 0;
  if (freshFromMs > moment.nowMs) moment.stayAwakeUntil(freshFromMs);
}
