import type { ReadOnly } from '../define-actor.ts';
import type { Moment } from '../wiring.ts';
import type { World } from '../world.ts';
import type { CloudRequest } from './records.ts';

// The faults that can strike a call on any cloud.

/** With CSI the calls about a volume are the driver's, and these faults are of its role and its network alone. */
export function barrierTo(
  request: CloudRequest,
  { faults, usesCsi }: ReadOnly<World>,
): 'denied' | 'unreachable' | undefined {
  if (faults.areNone || (usesCsi && request.volume === undefined)) return undefined;
  return (['unreachable', 'denied'] as const).find((kind) =>
    faults.striking(kind, request).some(({ call }) => call === undefined || call === request.call),
  );
}

export function losesReply(
  request: CloudRequest,
  { faults }: ReadOnly<World>,
  moment: Pick<Moment, 'fault'>,
): boolean {
  return (
    moment.fault('lost-reply') !== undefined ||
    faults.striking('lost-reply', request).some(({ call }) => call === request.call)
  );
}

/** How long an attach or a detach that the cloud accepts will take, if a fault slows it. */
export function slowCloudMs(
  operation: 'attach' | 'detach',
  volume: string,
  node: string,
  { faults }: ReadOnly<World>,
): number | undefined {
  const windows = faults.striking('slow-cloud', { volume, nodes: [node] });
  return windows.find((window) => window.operation === operation)?.takesMs;
}
