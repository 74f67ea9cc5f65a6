import type { About } from '../../model/events.ts';
import { changesOf, noteOf, type TraceEvent } from '../../model/trace.ts';
import { inWords, shortDevice } from '../../scenario/text.ts';
import { refusalOf } from '../summary/blockers.ts';
import { volumeAttachmentStory } from './csi-stories.ts';
import { major, minor, type Story } from './story.ts';

function unchanged(what: string): Story {
  return minor('no change', () => `${what} reaches the API server, and changes nothing.`);
}

function difference<Item>(
  items: readonly Item[] = [],
  others: readonly Item[] = [],
  key: (item: Item) => string,
) {
  return items.filter((item) => others.every((other) => key(other) !== key(item)));
}

function inUseStory(event: TraceEvent, node: string | undefined): Story {
  const change = changesOf(event, 'node-object')[0];
  const [before, after] = [change?.before.object?.volumesInUse, change?.after.object?.volumesInUse];
  const added = difference(after, before, String);
  const removed = difference(before, after, String);
  if (added.length + removed.length === 0)
    return minor(
      'heartbeat',
      () => `The status update of ${node} changes no list, but it is a Node update all the same.`,
    );
  const says = () =>
    [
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

function attachedStory(event: TraceEvent, node: string | undefined): Story {
  const change = changesOf(event, 'node-object')[0];
  const [before, after] = [change?.before.object?.volumesAttached, change?.after.object?.volumesAttached];
  const added = difference(after, before, (mapping) => mapping.volume + mapping.device);
  const removed = difference(before, after, (mapping) => mapping.volume);
  if (added.length > 0) {
    const listed = () =>
      inWords(added.map(({ volume, device }) => (device ? `${volume} at ${device}` : volume)));
    return major(
      `publishes ${inWords(
        added.map(({ volume, device }) => (device ? shortDevice(device) : volume)),
        2,
      )}`,
      () =>
        `The Node ${node} now lists ${listed()} in volumesAttached. That is the kubelet's permission to mount.`,
    );
  }
  if (removed.length === 0) return unchanged(`The controller's list for ${node}`);
  return minor(
    'withdrawn',
    () =>
      `The Node ${node} no longer lists ${inWords(removed.map(({ volume }) => volume))} in volumesAttached. In AWS nothing has changed yet.`,
  );
}

function podDeletionStory(event: TraceEvent, { pod, detail }: About): Story {
  if (changesOf(event, 'pod').length === 0) return unchanged(`The deletion of ${pod}`);
  if (detail === 'evict')
    return major(
      `${pod} evicted`,
      () =>
        `${pod} is marked for deletion. The object stays until its kubelet confirms, or it is force-deleted.`,
    );
  if (detail === 'force')
    return major(
      `${pod} force-deleted`,
      () =>
        `The controller manager gives up on the kubelet and removes the Pod object of ${pod}, whatever is still running and mounted on its node.`,
    );
  return minor(`${pod} gone`, () => `The kubelet is done with ${pod}, and removes the Pod object.`);
}

export function apiStory(event: TraceEvent, about: About & { actor: 'api' }): Story {
  const { kind, pod, volume, node, detail } = about;
  switch (kind) {
    case 'create-va':
    case 'delete-va':
    case 'va-finalizer':
    case 'va-status':
    case 'get-va':
      return volumeAttachmentStory(event, kind, about);
    case 'schedule': {
      const chosen = changesOf(event, 'pod').at(-1)?.after.node;
      const refusal = noteOf(event, 'unschedulable');
      if (refusal)
        return major(
          `${pod} unschedulable`,
          () => `${pod} stays Pending: ${refusalOf(refusal.pod, refusal).text}.`,
          'failure',
        );
      return major(
        `${pod} to ${chosen}`,
        () => `The scheduler binds ${pod} to ${chosen}, without regard to where its volumes are attached.`,
      );
    }
    case 'replace-pod': {
      const replaced = noteOf(event, 'pod-replaced');
      return replaced
        ? minor(`${replaced.by} created`, () => `The owner of ${pod} creates ${replaced.by} to replace it.`)
        : unchanged(`The replacement of ${pod}`);
    }
    case 'pod-status':
      return minor(
        `${pod} ${detail}`,
        () => `The status of ${pod} now says that its containers are ${detail}.`,
      );
    case 'delete-pod':
      return podDeletionStory(event, about);
    case 'register-node':
      return major(`${node} Ready`, () => `The kubelet of ${node} registers, and the Node is Ready.`);
    case 'volumes-in-use':
      return inUseStory(event, node);
    case 'volumes-attached':
      return attachedStory(event, node);
    case 'get-node':
      return minor(
        'Node read',
        () =>
          `The ${detail} reads the live Node ${node}, to see what the other side has said about ${volume}.`,
      );
    case 'node-not-ready':
      return changesOf(event, 'node-object').length > 0
        ? major(
            `${node} NotReady`,
            () => `${node} is marked NotReady. Its volumesInUse stays as it was last written.`,
          )
        : unchanged(`The condition of ${node}`);
    case 'taint-node':
      return major(
        `${node} tainted`,
        () => `An attach timed out, so ${node} is tainted and gets no new pods.`,
        'failure',
      );
    case 'delete-node':
      return major(
        `${node} deleted`,
        () => `The provider cannot find the instance of ${node}, so its Node object is deleted.`,
      );
    case 'release-claim':
      return major(
        'claim gone',
        () => `No pod uses the claim on ${volume} any more, so its finalizer comes off and it is gone.`,
      );
    case 'pv-phase': {
      const phase = changesOf(event, 'claim').at(-1)?.after.phase;
      if (!phase) return unchanged(`The phase of ${volume}`);
      if (phase === 'gone')
        return major(
          'PV gone',
          () =>
            `The PV of ${volume} was already being deleted, so it goes as soon as it is released, and the disk stays.`,
        );
      return major(
        `PV ${phase}`,
        () =>
          `The PV of ${volume} enters the phase ${phase}.${phase === 'Failed' ? ' That is not final: the delete is tried again.' : ''}`,
      );
    }
    case 'get-pv':
      return minor('PV read', () => `The PV controller reads the live PV of ${volume}.`);
    case 'delete-pv':
      return changesOf(event, 'claim').at(-1)?.after.phase === 'gone'
        ? major('PV deleted', () => `The PV of ${volume} is removed.`)
        : major(
            'PV terminating',
            () =>
              `The PV of ${volume} is deleted, but the attacher's finalizer holds it while a VolumeAttachment names it.`,
          );
  }
}
