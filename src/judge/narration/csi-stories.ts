import type { About } from '../../model/events.ts';
import { changesOf, noteOf, type NoteOf, type TraceEvent } from '../../model/trace.ts';
import { shortDevice } from '../../scenario/text.ts';
import { callStory } from './call-stories.ts';
import { operationStory } from './operation-stories.ts';
import { major, minor, reasonFor, type Story } from './story.ts';

const RPC_NAMES = { publish: 'ControllerPublishVolume', unpublish: 'ControllerUnpublishVolume' };

function rpcOutcome({ rpc, volume, node, error, takenAsDetached }: NoteOf<'rpc-finished'>): Story {
  const call = `${RPC_NAMES[rpc]} for ${volume} on ${node}`;
  if (!error) {
    const next =
      rpc === 'publish'
        ? 'marks the VolumeAttachment attached'
        : 'removes its finalizer, which lets the VolumeAttachment go';
    return minor(`${rpc} done`, () => `${call} has succeeded, so the attacher ${next}.`);
  }
  if (takenAsDetached) {
    return major(
      'takes it for detached',
      () =>
        `${call} fails, because ${reasonFor(error)}. The attacher takes a final error for "detached", and removes its finalizer.`,
      'failure',
    );
  }
  const label = error === 'deadline-exceeded' ? `${rpc} times out` : `${rpc} fails`;
  return major(
    label,
    () =>
      `${call} fails, because ${reasonFor(error)}. The attacher saves the error on the VolumeAttachment, and will try again.`,
    'failure',
  );
}

export function attacherStory(
  event: TraceEvent,
  { kind, volume, node, detail }: About & { actor: 'attacher' },
): Story {
  if (kind === 'elected')
    return major(
      'takes over',
      () => 'The new attacher has the lease, and goes through every VolumeAttachment afresh.',
    );
  const finished = noteOf(event, 'rpc-finished');
  if (finished) return rpcOutcome(finished);
  const started = noteOf(event, 'rpc-started');
  if (started)
    return major(
      started.rpc,
      () => `The attacher calls the driver's ${RPC_NAMES[started.rpc]} for ${volume} on ${node}.`,
    );
  if (kind === 'va-update')
    return minor(
      detail === 'finalizer' ? 'sees its finalizer' : `sees VA ${detail}`,
      () =>
        `The attacher's watch delivers a change to the VolumeAttachment of ${volume} on ${node} (${detail}).`,
    );
  if (kind === 'va-written')
    return minor(
      'written',
      () => `The API server answers the attacher's write to the VolumeAttachment of ${volume}.`,
    );
  if (kind === 'resync')
    return minor(
      'resync',
      () => `The attacher's ten-minute resync queues the VolumeAttachment of ${volume} on ${node} again.`,
    );
  if (kind === 'retry')
    return minor(
      'backoff ends',
      () => `The attacher takes up the VolumeAttachment of ${volume} on ${node} again.`,
    );
  return minor('late reply', () => 'The driver answers a call that the attacher has given up on.');
}

function driverOutcome({ rpc, volume, node, error, device, skipped }: NoteOf<'driver-finished'>): Story {
  if (error)
    return minor(
      'returns an error',
      () => `The driver fails ${RPC_NAMES[rpc]}, because ${reasonFor(error)}.`,
      'failure',
    );
  if (skipped)
    return major(
      'nothing to detach',
      () => `EC2 has no attachment of ${volume} to ${node}, so the driver reports success.`,
    );
  return rpc === 'publish'
    ? major(
        `sees it at ${shortDevice(device)}`,
        () => `One poll shows ${volume} attached to ${node} at ${device}, and the driver reports success.`,
      )
    : major(
        'sees it detached',
        () => `One poll shows ${volume} detached from ${node}, and the driver reports success.`,
      );
}

export function driverStory(event: TraceEvent, about: About & { actor: 'driver' }): Story {
  const finished = noteOf(event, 'driver-finished');
  if (finished) return driverOutcome(finished);
  const assigned = noteOf(event, 'device-assigned');
  if (assigned) return operationStory(assigned, 'driver') ?? callStory(event, about);
  if (about.kind !== 'rpc') return callStory(event, about);
  return minor(`gets ${about.detail}`, () => `The driver gets the call to ${about.detail} ${about.volume}.`);
}

export function provisionerStory(
  event: TraceEvent,
  { kind, volume }: About & { actor: 'provisioner' },
): Story {
  if (kind === 'elected')
    return minor(
      'provisioner takes over',
      () => 'The new provisioner has the lease, and goes through every released PV afresh.',
    );
  const finished = noteOf(event, 'delete-finished');
  const outcome = finished && operationStory(finished, 'provisioner');
  return (
    outcome ??
    minor(
      'provisioner looks',
      () =>
        `The provisioner looks at the released PV of ${volume}, and has the driver delete the disk if that is its job.`,
    )
  );
}

type VaKind = 'create-va' | 'delete-va' | 'va-finalizer' | 'va-status' | 'get-va';

export function volumeAttachmentStory(
  event: TraceEvent,
  kind: VaKind,
  { volume, node, detail }: About,
): Story {
  const name = `The VolumeAttachment of ${volume} on ${node}`;
  if (kind === 'get-va')
    return minor(
      'VA read',
      () => `${name} is read by the kubelet, which takes the device path from it on every try.`,
    );
  const change = changesOf(event, 'va').at(-1);
  if (!change) return minor('no change', () => `${name} is written to, and stays as it was.`);
  const { va } = change.after;
  if (!va)
    return major('VA gone', () => `${name} is gone. Only that, and nothing in its status, means detached.`);
  if (kind === 'create-va')
    return major('VA created', () => `${name} is created: a request to the attacher.`);
  if (kind === 'delete-va')
    return major(
      'VA deleted',
      () =>
        `${name} is marked for deletion, which cannot be taken back. Its finalizer holds it until the attacher has detached.`,
    );
  if (kind === 'va-finalizer')
    return minor(
      'finalizer added',
      () => `${name} gets the attacher's finalizer before anything is asked of EC2.`,
    );
  if (detail === 'attached') return major('VA attached', () => `${name} now says attached, at ${va.device}.`);
  return minor(
    'error saved',
    () => `${name} now carries the error, which fails every wait of the controller until it is cleared.`,
    'failure',
  );
}
