import type { ReadOnly } from '../../../define-actor.ts';
import type { Moment } from '../../../wiring.ts';
import type { World } from '../../../world.ts';
import { barrierTo, losesReply, slowCloudMs } from '../../call-faults.ts';
import type { CloudRequest, InstanceRecord, VolumeRecord } from '../../records.ts';
import { deviceAt } from '../calls.ts';
import { openStackIn } from '../state.ts';

/** What the two services know at the instant of one call, and which faults strike it. */
export interface CallFacts {
  readonly barred?: 'denied' | 'unreachable';
  readonly replyLost?: boolean;
  readonly volume?: VolumeRecord;
  readonly server?: InstanceRecord;
  /** The server on which Nova has a mapping for the volume. */
  readonly mappedTo?: string;
  /** The first name that is free, since Nova picks it. Null if the server has no room. */
  readonly device?: string | null;
  /** How long an accepted attach or detach will take, if a fault slows it. */
  readonly slowMs?: number;
}

function serverRecord(node: string, world: ReadOnly<World>): InstanceRecord {
  return {
    node,
    state: world.listers.instance(node)?.state ?? 'unknown',
    mappings: openStackIn(world).mappingsOn(node),
  };
}

function freeDevice({ node, mappings }: InstanceRecord, { listers }: ReadOnly<World>): string | null {
  if (mappings.length >= (listers.instance(node)?.slots ?? 0)) return null;
  const taken = new Set(mappings.map(({ device }) => device));
  return (
    Array.from({ length: taken.size + 1 }, (_, place) => deviceAt(place)).find((name) => !taken.has(name)) ??
    null
  );
}

function recordsFor({ call, volume: name, nodes: [named] }: CloudRequest, world: ReadOnly<World>): CallFacts {
  const records = openStackIn(world);
  if (call === 'DescribeInstances') return { server: serverRecord(named ?? '', world) };
  if (name === undefined) {
    // The sync goes by Cinder's attachments, and not by Nova's mappings.
    const server = serverRecord(named ?? '', world);
    const mappings = server.mappings.filter(
      ({ volume }) => records.volume(volume).attachment?.node === named,
    );
    return { server: { ...server, mappings } };
  }
  const [volume, mappedTo] = [records.volume(name), records.serverOf(name)];
  const node = named ?? mappedTo;
  if (node === undefined || (call !== 'AttachVolume' && call !== 'DetachVolume')) return { volume };
  const server = serverRecord(node, world);
  const operation = call === 'AttachVolume' ? 'attach' : 'detach';
  const slowMs = slowCloudMs(operation, name, node, world);
  return {
    volume,
    server,
    mappedTo,
    slowMs,
    device: operation === 'attach' ? freeDevice(server, world) : undefined,
  };
}

/** A person's call meets none of the faults that Kubernetes' calls do. */
export function callFacts(
  request: CloudRequest,
  isByHand: boolean,
  world: ReadOnly<World>,
  moment: Pick<Moment, 'fault'>,
): CallFacts {
  if (isByHand) return recordsFor(request, world);
  const barred = barrierTo(request, world);
  return barred
    ? { barred }
    : { ...recordsFor(request, world), replyLost: losesReply(request, world, moment) };
}
