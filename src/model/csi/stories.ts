import type { Config } from '../config.ts';
import type { Subject } from '../events.ts';
import { reasonFor } from '../providers/errors.ts';
import { deleteOutcome } from '../pv-controller/stories.ts';
import { from, major, minor, type Stories, type Story } from '../story.ts';
import { changesOf, type NoteOf } from '../trace.ts';
import type { Vocabulary } from './index.ts';
import { RPC_NAMES } from './rpc.ts';

function rpcOutcome({ rpc, volume, node, error, takenAsDetached }: NoteOf<'rpc-finished'>): Story {
  const call = `${RPC_NAMES[rpc]} for ${volume} on ${node}`;
  if (!error) {
    const next =
      rpc === 'publish'
        ? 'marks the VolumeAttachment attached'
        : 'removes its finalizer, which lets the VolumeAttachment go';
    return minor(`${rpc} done`, `${call} has succeeded, so the attacher ${next}.`);
  }
  if (takenAsDetached) {
    return major(
      'takes it for detached',
      `${call} fails, because ${reasonFor(error)}. The attacher takes a final error for "detached", and removes its finalizer.`,
      'failure',
    );
  }
  const label = error === 'deadline-exceeded' ? `${rpc} times out` : `${rpc} fails`;
  return major(
    label,
    `${call} fails, because ${reasonFor(error)}. The attacher saves the error on the VolumeAttachment, and will try again.`,
    'failure',
  );
}

function lateReply(): Story {
  return minor('late reply', 'The driver answers a call that the attacher has given up on.');
}

function waitsOnVa({ volume }: Subject, _: unknown, { cloud }: Config): Story {
  return minor(
    'waits on the VA',
    `The controller watches its cached VolumeAttachment of ${volume}. It never asks ${cloud.api} itself.`,
  );
}

function provisionerLooks({ volume }: Subject): Story {
  return minor(
    'provisioner looks',
    `The provisioner looks at the released PV of ${volume}, and has the driver delete the disk if that is its job.`,
  );
}

export const stories: Stories<Vocabulary> = {
  events: {
    controller: {
      'va-update': from('the VolumeAttachment informer', 'watchLatency', ({ volume, node, detail }) =>
        minor(
          `sees VA ${detail}`,
          `The controller's watch delivers a change to the VolumeAttachment of ${volume} on ${node} (${detail}).`,
        ),
      ),
      'va-written': from('csiAttacher, Attach and Detach', 'apiLatency', waitsOnVa),
      'va-poll': from('csiAttacher, waitForVolumeAttachDetachStatus', null, waitsOnVa),
      'va-timeout': from('csiAttacher, csiTimeout', null, waitsOnVa),
      'va-sync': from('csiAttacher, VolumesAreAttached', 'syncPhase', waitsOnVa),
    },
    attacher: {
      elected: from('external-attacher, leader election', null, () =>
        major(
          'takes over',
          'The new attacher has the lease, and goes through every VolumeAttachment afresh.',
        ),
      ),
      'va-update': from('external-attacher, syncVA', 'watchLatency', ({ volume, node, detail }) =>
        minor(
          detail === 'finalizer' ? 'sees its finalizer' : `sees VA ${detail}`,
          `The attacher's watch delivers a change to the VolumeAttachment of ${volume} on ${node} (${detail}).`,
        ),
      ),
      'va-written': from('external-attacher, csiHandler', 'apiLatency', ({ volume }) =>
        minor('written', `The API server answers the attacher's write to the VolumeAttachment of ${volume}.`),
      ),
      'rpc-reply': from('external-attacher, csiAttach and csiDetach', 'apiLatency', lateReply),
      deadline: from('external-attacher, --timeout', null, lateReply),
      retry: from('external-attacher, syncVA', null, ({ volume, node }) =>
        minor('backoff ends', `The attacher takes up the VolumeAttachment of ${volume} on ${node} again.`),
      ),
      reconcile: from('external-attacher, ReconcileVA', null, ({ volume, node }) =>
        major(
          'finds it differs',
          `The VolumeAttachment of ${volume} on ${node} differs from the driver's list, so the attacher takes it up again.`,
        ),
      ),
      resync: from('external-attacher, shouldEnqueueVAChange', null, ({ volume, node }) =>
        minor(
          'resync',
          `The attacher's ten-minute resync queues the VolumeAttachment of ${volume} on ${node} again.`,
        ),
      ),
    },
    provisioner: {
      'pv-update': from('external-provisioner, syncVolume', 'watchLatency', provisionerLooks),
      'rpc-reply': from('external-provisioner, deleteVolumeOperation', 'apiLatency', provisionerLooks),
      retry: from('external-provisioner, syncVolume', null, provisionerLooks),
      resync: from('external-provisioner, enqueueVolume', null, provisionerLooks),
      elected: from('external-provisioner, leader election', null, () =>
        minor(
          'provisioner takes over',
          'The new provisioner has the lease, and goes through every released PV afresh.',
        ),
      ),
    },
    kubelet: {
      'plugin-registered': from('the plugin manager, NodeGetInfo', 'pluginStart', ({ node }, event) =>
        changesOf(event, 'node-plugin')[0]?.after.registered
          ? major(
              'node plugin registers',
              `The CSI node plugin of ${node} registers. Only now does the scheduler learn how many volumes the node can take.`,
            )
          : major('node plugin crashes', `The CSI node plugin of ${node} does not come up.`, 'failure'),
      ),
      'update-limit': from('the kubelet’s csiNodeUpdater', null, ({ node }, event) => {
        const limit = changesOf(event, 'node-object').at(-1)?.after.advertisedLimit ?? null;
        return limit === null
          ? minor('checks its limit', `The kubelet of ${node} asks the node plugin for its limit again.`)
          : major(
              `advertises ${limit}`,
              `The kubelet of ${node} asks the node plugin again, and CSINode now gives the scheduler a limit of ${limit}.`,
            );
      }),
    },
    api: {
      'remove-startup-taint': from('the EBS driver’s removeNotReadyTaint', 'apiLatency', ({ node }, event) =>
        changesOf(event, 'node-object').some(({ before }) => before.object?.agentNotReady)
          ? major('start-up taint off', `The node plugin takes the start-up taint off ${node}.`)
          : minor('no taint', `The node plugin finds no start-up taint on ${node}.`),
      ),
    },
  },
  notes: {
    attacher: {
      'rpc-finished': (finished, { kind }) => (kind === 'elected' ? undefined : rpcOutcome(finished)),
      'rpc-started': ({ rpc, volume, node }, { kind }) =>
        kind === 'elected' || kind === 'reconcile'
          ? undefined
          : major(rpc, `The attacher calls the driver's ${RPC_NAMES[rpc]} for ${volume} on ${node}.`),
    },
    provisioner: { 'delete-finished': (finished) => deleteOutcome(finished, 'provisioner') },
  },
};
