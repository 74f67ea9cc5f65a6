import { shortDevice } from '../../scenario/text.ts';
import type { Party } from '../component.ts';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import type { Rpc } from '../csi/attacher.ts';
import { RPC_NAMES } from '../csi/rpc.ts';
import { flexible } from '../events.ts';
import { toProvisioning } from '../provisioning/addresses.ts';
import { from, major, minor, type Story } from '../story.ts';
import type { NoteOf } from '../trace.ts';
import { note, send, tell, type Output } from '../wiring.ts';
import { reasonFor, type ProviderError } from './errors.ts';

// What the controller of any CSI driver does: it answers the sidecars.

export const DRIVER_PARTY: Party = {
  name: 'Driver',
  owner: 'the driver’s',
  lane: { subtitle: (_, { cloud }) => `${cloud.product} CSI controller` },
};

export function answerAttacher(
  rpc: Rpc,
  { volume, node }: { readonly volume: string; readonly node: string },
  {
    error,
    device = '',
    skipped = false,
  }: { error: ProviderError | null; device?: string; skipped?: boolean },
  { ms }: Config,
): Output[] {
  const route = flexible({ actor: 'attacher', kind: 'rpc-reply', volume, node, detail: rpc });
  return [
    send(toCsi.attacher(volume, node), { type: 'RPC_DONE', rpc, error, device }, ms.apiLatency, route),
    note({ kind: 'driver-finished', rpc, volume, node, error, device, skipped }),
  ];
}

export function answerDelete(volume: string, error: ProviderError | null, { ms }: Config): Output[] {
  const route = flexible({ actor: 'provisioner', kind: 'rpc-reply', volume });
  return [
    send(toCsi.provisioner(volume), { type: 'RPC_DONE', error }, ms.apiLatency, route),
    note({ kind: 'driver-deleted', volume, error }),
  ];
}

/** The in-tree provider returns to the PV controller within its own process. */
export function answerCreate(volume: string, error: ProviderError | null, { ms, csi }: Config): Output[] {
  const [caller, message] = [toProvisioning.provision(volume), { type: 'RPC_DONE', error } as const];
  if (!csi) return [tell(caller, message)];
  return [
    send(caller, message, ms.apiLatency, flexible({ actor: 'provisioner', kind: 'create-reply', volume })),
    note({ kind: 'driver-created', volume, error }),
  ];
}

export const RPC_WORDS = from(
  ({ detail }, { cloud }) => `the ${cloud.product} driver's ${RPC_NAMES[detail as keyof typeof RPC_NAMES]}`,
  'apiLatency',
  ({ volume, detail }) => minor(`gets ${detail}`, `The driver gets the call to ${detail} ${volume}.`),
);

function driverOutcome(
  { rpc, volume, node, error, device, skipped }: NoteOf<'driver-finished'>,
  _: unknown,
  { cloud }: Config,
): Story {
  if (error)
    return minor(
      'returns an error',
      `The driver fails ${RPC_NAMES[rpc]}, because ${reasonFor(error)}.`,
      'failure',
    );
  if (skipped)
    return major(
      'nothing to detach',
      `${cloud.api} has no attachment of ${volume} to ${node}, so the driver reports success.`,
    );
  return rpc === 'publish'
    ? major(
        `sees it at ${shortDevice(device)}`,
        `One poll shows ${volume} attached to ${node} at ${device}, and the driver reports success.`,
      )
    : major(
        'sees it detached',
        `One poll shows ${volume} detached from ${node}, and the driver reports success.`,
      );
}

function createOutcome({ volume, error }: NoteOf<'driver-created'>): Story {
  return error
    ? minor('returns an error', `The driver fails CreateVolume, because ${reasonFor(error)}.`, 'failure')
    : major('sees the disk', `The driver finds the disk of ${volume}, and reports success.`);
}

export const DRIVER_OUTCOMES = { 'driver-finished': driverOutcome, 'driver-created': createOutcome };
