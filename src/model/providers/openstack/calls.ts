import type { Address } from '../../../engine/outputs.ts';
import { tell, type Output } from '../../wiring.ts';
import type { Answer } from '../answers.ts';
import { isDriver } from '../callers.ts';
import type { CloudRequest } from '../records.ts';
import { toCinderDriver, toPlugin } from './clients/addresses.ts';
import type { ClientEvent } from './clients/client.ts';

/** Why a call is made, and which call that takes. The purpose ends the call's event ids, so these names are public. */
const PURPOSES = {
  lookup: 'DescribeInstances',
  'node-check': 'DescribeInstances',
  precheck: 'DescribeVolumes',
  'attach-check': 'DescribeVolumes',
  attach: 'AttachVolume',
  'attach-poll': 'DescribeVolumes',
  device: 'DescribeVolumes',
  'detach-lookup': 'DescribeInstances',
  'detach-precheck': 'DescribeVolumes',
  'detach-check': 'DescribeVolumes',
  detach: 'DetachVolume',
  'detach-poll': 'DescribeVolumes',
  'delete-precheck': 'DescribeVolumes',
  delete: 'DeleteVolume',
  'create-lookup': 'DescribeVolumes',
  create: 'CreateVolume',
  sync: 'DescribeVolumes',
} as const satisfies Record<string, CloudRequest['call']>;

export type Purpose = keyof typeof PURPOSES;

export function clientOf(caller: Address<Answer>): Address<ClientEvent> {
  return (isDriver(caller) ? toCinderDriver : toPlugin).client(caller.kind, ...caller.names);
}

/** Makes one call. The caller gets an `ANSWER`. */
export function callOpenStack(
  caller: Address<Answer>,
  purpose: Purpose,
  about: Omit<CloudRequest, 'call'>,
  { pauseMs = 0, node }: { readonly pauseMs?: number; readonly node?: string } = {},
): Output {
  const request = { call: PURPOSES[purpose], ...about };
  return tell(clientOf(caller), { type: 'CALL', call: { caller, purpose, request, pauseMs, node } });
}

/** `/dev/vda` is the root disk, so the first volume is `/dev/vdb`, and the 26th `/dev/vdaa`. */
export function deviceAt(place: number): string {
  const letters = (index: number): string =>
    (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCodePoint(97 + (index % 26));
  return `/dev/vd${letters(place + 1)}`;
}
