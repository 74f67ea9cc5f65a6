import { inWords, shortDevice } from '../../scenario/text.ts';
import type { Config } from '../config.ts';
import type { About, Subject } from '../events.ts';
import { from, major, minor, NO_CHANGE, type Stories, type Story } from '../story.ts';
import { changesOf, noteOf, type TraceEvent } from '../trace.ts';
import type { Vocabulary } from './index.ts';

export function unchanged(what: string): Story {
  return minor(NO_CHANGE, `${what} reaches the API server, and changes nothing.`);
}

function difference<Item>(
  items: readonly Item[] = [],
  others: readonly Item[] = [],
  key: (item: Item) => string,
) {
  return items.filter((item) => others.every((other) => key(other) !== key(item)));
}

function inUseStory({ node }: Subject, event: TraceEvent): Story {
  const change = changesOf(event, 'node-object')[0];
  const [before, after] = [change?.before.object?.volumesInUse, change?.after.object?.volumesInUse];
  const added = difference(after, before, String);
  const removed = difference(before, after, String);
  if (added.length + removed.length === 0)
    return minor(
      'heartbeat',
      `The status update of ${node} changes no list, but it is a Node update all the same.`,
    );
  const says = [
    ...(added.length > 0
      ? [
          `${node} now lists ${inWords(added)} in volumesInUse. That is an intent to use it, not proof of a mount.`,
        ]
      : []),
    ...(removed.length > 0
      ? [
          `${node} no longer lists ${inWords(removed)} in volumesInUse, which is what lets the controller detach.`,
        ]
      : []),
  ].join(' ');
  return major(`${removed.length > 0 ? 'not in use' : 'in use'} on ${node}`, says);
}

function attachedStory({ node }: Subject, event: TraceEvent, { cloud }: Config): Story {
  const change = changesOf(event, 'node-object')[0];
  const [before, after] = [change?.before.object?.volumesAttached, change?.after.object?.volumesAttached];
  const added = difference(after, before, (mapping) => mapping.volume + mapping.device);
  const removed = difference(before, after, (mapping) => mapping.volume);
  if (added.length > 0) {
    const listed = inWords(added.map(({ volume, device }) => (device ? `${volume} at ${device}` : volume)));
    return major(
      `publishes ${inWords(
        added.map(({ volume, device }) => (device ? shortDevice(device) : volume)),
        2,
      )}`,
      `The Node ${node} now lists ${listed} in volumesAttached. That is the kubelet's permission to mount.`,
    );
  }
  if (removed.length === 0) return unchanged(`The controller's list for ${node}`);
  return minor(
    'withdrawn',
    `The Node ${node} no longer lists ${inWords(removed.map(({ volume }) => volume))} in volumesAttached. In ${cloud.name} nothing has changed yet.`,
  );
}

function podDeletionStory({ pod, detail }: Subject, event: TraceEvent): Story {
  if (changesOf(event, 'pod').length === 0) return unchanged(`The deletion of ${pod}`);
  if (detail === 'evict')
    return major(
      `${pod} evicted`,
      `${pod} is marked for deletion. The object stays until its kubelet confirms, or it is force-deleted.`,
    );
  if (detail === 'force')
    return major(
      `${pod} force-deleted`,
      `The controller manager gives up on the kubelet and removes the Pod object of ${pod}, whatever is still running and mounted on its node.`,
    );
  if (detail === 'rollout')
    return major(`${pod} deleted`, `The rollout deletes ${pod}, which has the old template.`);
  if (detail === 'failed')
    return minor(
      `${pod} gone`,
      `The StatefulSet deletes ${pod}, which has failed, so that it can make it again.`,
    );
  return minor(`${pod} gone`, `The kubelet is done with ${pod}, and removes the Pod object.`);
}

function volumeAttachmentStory(
  { kind, volume, node, detail }: About,
  event: TraceEvent,
  { cloud }: Config,
): Story {
  const name = `The VolumeAttachment of ${volume} on ${node}`;
  if (kind === 'get-va')
    return minor(
      'VA read',
      `${name} is read by the kubelet, which takes the device path from it on every try.`,
    );
  const change = changesOf(event, 'va').at(-1);
  if (!change) return minor(NO_CHANGE, `${name} is written to, and stays as it was.`);
  const { va } = change.after;
  if (!va) return major('VA gone', `${name} is gone. Only that, and nothing in its status, means detached.`);
  if (kind === 'create-va') return major('VA created', `${name} is created: a request to the attacher.`);
  if (kind === 'delete-va')
    return major(
      'VA deleted',
      `${name} is marked for deletion, which cannot be taken back. Its finalizer holds it until the attacher has detached.`,
    );
  if (kind === 'va-finalizer')
    return minor(
      'finalizer added',
      `${name} gets the attacher's finalizer before anything is asked of ${cloud.api}.`,
    );
  if (detail === 'attached') return major('VA attached', `${name} now says attached, at ${va.device}.`);
  return minor(
    'error saved',
    `${name} now carries the error, which fails every wait of the controller until it is cleared.`,
    'failure',
  );
}

export const stories: Stories<Vocabulary> = {
  events: {
    api: {
      'replace-pod': from('the ReplicaSet or StatefulSet controller', 'apiLatency', ({ pod }, event) => {
        const replaced = noteOf(event, 'pod-replaced');
        if (replaced?.isSurge)
          return major(
            `${replaced.by} created`,
            `The rollout creates ${replaced.by} to take over from ${pod}, with the same volumes.`,
          );
        return replaced
          ? minor(`${replaced.by} created`, `The owner of ${pod} creates ${replaced.by} to replace it.`)
          : unchanged(`The replacement of ${pod}`);
      }),
      'pod-status': from('kubelet status manager, syncPod', 'apiLatency', ({ pod, detail }, event) =>
        changesOf(event, 'pod').some(
          ({ before, after }) => after.phase === 'failed' && before.phase !== 'failed',
        )
          ? major(
              `${pod} Failed`,
              `${pod} is in the phase Failed. Its object stays, but it no longer holds its volumes.`,
              'failure',
            )
          : minor(`${pod} ${detail}`, `The status of ${pod} now says that its containers are ${detail}.`),
      ),
      'delete-pod': from('DELETE of the Pod', 'apiLatency', podDeletionStory),
      'register-node': from('Kubelet, registerWithAPIServer', 'apiLatency', ({ node }) =>
        major(`${node} Ready`, `The kubelet of ${node} registers, and the Node is Ready.`),
      ),
      'volumes-in-use': from('Kubelet, updateNodeStatus', 'apiLatency', inUseStory),
      'volumes-attached': from('nodeStatusUpdater, UpdateNodeStatuses', 'apiLatency', attachedStory),
      'get-node': from(
        'GET of the Node, by the operation generator',
        'apiLatency',
        ({ volume, node, detail }) =>
          minor(
            'Node read',
            `The ${detail} reads the live Node ${node}, to see what the other side has said about ${volume}.`,
          ),
      ),
      'node-not-ready': from('the node controller, tryUpdateNodeStatus', 'apiLatency', ({ node }, event) =>
        changesOf(event, 'node-object').length > 0
          ? major(
              `${node} NotReady`,
              `${node} is marked NotReady. Its volumesInUse stays as it was last written.`,
            )
          : unchanged(`The condition of ${node}`),
      ),
      'taint-node': from('AttachDisk, applyUnSchedulableTaint', 'apiLatency', ({ node }) =>
        major(
          `${node} tainted`,
          `An attach timed out, so ${node} is tainted and gets no new pods.`,
          'failure',
        ),
      ),
      'delete-node': from('the node controller', 'apiLatency', ({ node }, event) =>
        changesOf(event, 'node-object').length === 0
          ? unchanged(`The deletion of ${node}`)
          : major(
              `${node} deleted`,
              `The provider cannot find the instance of ${node}, so its Node object is deleted.`,
            ),
      ),
      'release-claim': from('the PVC protection controller, removeFinalizer', 'apiLatency', ({ volume }) =>
        major(
          'claim gone',
          `No pod uses the claim on ${volume} any more, so its finalizer comes off and it is gone.`,
        ),
      ),
      'pv-phase': from('PersistentVolumeController, updateVolumePhase', 'apiLatency', ({ volume }, event) => {
        const phase = changesOf(event, 'claim').at(-1)?.after.phase;
        if (!phase) return unchanged(`The phase of ${volume}`);
        if (phase === 'gone')
          return major(
            'PV gone',
            `The PV of ${volume} was already being deleted, so it goes as soon as it is released, and the disk stays.`,
          );
        return major(
          `PV ${phase}`,
          `The PV of ${volume} enters the phase ${phase}.${phase === 'Failed' ? ' That is not final: the delete is tried again.' : ''}`,
        );
      }),
      'create-va': from('csiAttacher, Attach', 'apiLatency', volumeAttachmentStory),
      'delete-va': from('csiAttacher, Detach', 'apiLatency', volumeAttachmentStory),
      'va-finalizer': from('external-attacher, csiHandler', 'apiLatency', volumeAttachmentStory),
      'va-status': from('external-attacher, csiHandler', 'apiLatency', volumeAttachmentStory),
      'get-va': from('csiAttacher, WaitForAttach', 'apiLatency', volumeAttachmentStory),
      'get-pv': from('PersistentVolumeController, deleteVolumeOperation', 'apiLatency', ({ volume }) =>
        minor('PV read', `The PV controller reads the live PV of ${volume}.`),
      ),
      'delete-pv': from(
        'PersistentVolumeController, deleteVolumeOperation',
        'apiLatency',
        ({ volume }, event) =>
          changesOf(event, 'claim').at(-1)?.after.phase === 'gone'
            ? major('PV deleted', `The PV of ${volume} is removed.`)
            : major(
                'PV terminating',
                `The PV of ${volume} is deleted, but the attacher's finalizer holds it while a VolumeAttachment names it.`,
              ),
      ),
    },
  },
};
