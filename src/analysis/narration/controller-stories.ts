import type { About } from '../../model/events.ts';
import type { TraceEvent } from '../../model/simulate.ts';
import { changesOf, notesOf, type RunRecord } from '../run-record.ts';
import { callStory } from './call-stories.ts';
import { csiOperationStory, operationStory } from './operation-stories.ts';
import { major, minor, type Story } from './story.ts';

type ControllerAbout = About & { actor: 'controller' | 'pv-controller' };

function nodeUpdateStory(event: TraceEvent, { node }: ControllerAbout): Story {
  const released = changesOf(event, 'asow').find(
    ({ before, after }) => before.entry?.mountedByNode && after.entry?.mountedByNode === false,
  );
  return released
    ? minor(
        'sees it not in use',
        () =>
          `The controller's watch shows that ${node} does not list ${released.after.volume} in volumesInUse, so it counts as unmounted.`,
      )
    : minor(`sees ${node} change`, () => `The controller's watch delivers a change to the Node ${node}.`);
}

function monitorStory({ node, detail }: ControllerAbout): Story {
  if (detail === 'grace')
    return minor(
      `${node} is silent`,
      () => `${node} has sent no heartbeat for its grace period, so the node controller marks it NotReady.`,
    );
  if (detail === 'eviction')
    return major(
      `evicts from ${node}`,
      () => `${node} has been silent for five minutes, so the node controller deletes its pods.`,
    );
  return minor(
    `checks ${node}`,
    () => `The node controller asks whether the instance of ${node} still exists.`,
  );
}

const FORCE_DELETE_REASONS: Readonly<Record<string, string>> = {
  'grace-period': 'its grace period has passed with no word from its kubelet',
  'out-of-service': 'its node is out of service',
  orphan: 'its Node no longer exists',
};

function plumbingStory(event: TraceEvent, about: ControllerAbout): Story {
  const { kind, pod, volume, node, detail = '' } = about;
  switch (kind) {
    case 'call':
    case 'call-delayed':
    case 'call-reply':
      return callStory(event, about);
    case 'va-update':
      return minor(
        `sees VA ${detail}`,
        () =>
          `The controller's watch delivers a change to the VolumeAttachment of ${volume} on ${node} (${detail}).`,
      );
    case 'va-written':
    case 'va-poll':
    case 'va-timeout':
    case 'va-sync':
      return minor(
        'waits on the VA',
        () => `The controller watches its cached VolumeAttachment of ${volume}. It never asks EC2 itself.`,
      );
    case 'pod-update':
      return minor(
        `sees ${pod} ${detail}`,
        () =>
          `The controller's watch delivers a change to ${pod} (${detail}), and the desired state follows.`,
      );
    case 'node-update':
      return nodeUpdateStory(event, about);
    case 'populate':
      return major(
        'populator drops the pod',
        () =>
          `The populator's periodic pass finds that a pod no longer exists, and removes its wish for ${volume}.`,
      );
    case 'reconcile':
      return minor(
        'withdraws it',
        () =>
          `No pod wants ${volume} on its node any more, so the controller takes it out of volumesAttached. That comes before any detach.`,
      );
    case 'retry':
      if (about.actor === 'pv-controller')
        return minor(
          'tries again',
          () => `The PV controller's resync comes round, and it tries again to delete ${volume}.`,
        );
      return minor(
        'backoff ends',
        () => `The backoff on ${volume} has passed, so the next operation on it may start.`,
      );
    case 'unmount-wait-expired':
      return major(
        'six minutes are up',
        () => `The controller has waited as long as it will for ${node} to unmount ${volume}.`,
      );
    case 'status-write':
      return minor(
        'writes node status',
        () => `The controller sends the list of attached volumes to the Node ${node}.`,
      );
    case 'status-written':
      return minor(
        'status written',
        () => `The API server answers the controller's write to the Node ${node}.`,
      );
    case 'node-read':
      return minor('reads the Node', () => `The controller's live read of the Node ${node} returns.`);
    case 'sync':
      return minor(
        'sync',
        () => 'The periodic sync begins: the controller asks EC2 about every attachment that it believes in.',
      );
    case 'node-monitor':
      return monitorStory(about);
    case 'evict':
      return major(
        `evicts ${pod}`,
        () => `${pod} has tolerated its NotReady node for 300 s, and is evicted.`,
      );
    case 'force-delete':
      return minor(
        `force-deletes ${pod}`,
        () => `The controller removes ${pod}, because ${FORCE_DELETE_REASONS[detail]}.`,
      );
    case 'claim-update':
      return (detail === 'gone' ? major : minor)(
        `sees claim ${detail}`,
        () =>
          `The watch shows that the claim on ${volume} is ${detail}. The PV controller knows nothing of attachments.`,
      );
    case 'pv-update':
      return minor(
        `sees PV ${detail}`,
        () =>
          `The watch shows that the PV of ${volume} is ${detail}. Any change to a PV makes the controller look at it again.`,
      );
    case 'pv-written':
      return minor('phase written', () => `The API server answers the write to the PV of ${volume}.`);
    case 'pv-read':
      return minor(
        'reads the PV',
        () => `The PV controller checks that ${volume} is still released before it deletes the disk.`,
      );
  }
}

export function controllerStory(event: TraceEvent, about: ControllerAbout, { config }: RunRecord): Story {
  let best: Story | undefined;
  for (const note of notesOf(event)) {
    const story =
      (config.csi && csiOperationStory(note, config)) ??
      operationStory(note, about.actor === 'controller' ? 'controller' : 'PV controller');
    if (story && best?.weight !== 'major') best = story;
  }
  return best ?? plumbingStory(event, about);
}
