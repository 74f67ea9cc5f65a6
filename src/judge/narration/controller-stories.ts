import { to } from '../../model/addresses.ts';
import type { Config } from '../../model/config.ts';
import type { EvictionPace } from '../../model/controller/eviction-queue.ts';
import type { About } from '../../model/events.ts';
import { changesOf, noteOf, notesOf, type TraceEvent } from '../../model/trace.ts';
import type { RunRecord } from '../history/run-record.ts';
import { callStory } from './call-stories.ts';
import { csiOperationStory, operationStory } from './operation-stories.ts';
import { major, minor, unmountTimerWords, type Story } from './story.ts';

type ControllerAbout = About & { actor: 'controller' | 'pv-controller' };

const PACES: Readonly<Record<EvictionPace, readonly [label: string, says: (zone: string) => string]>> = {
  normal: ['evictions resume', (zone) => `The node controller evicts from ${zone} at its normal rate again.`],
  reduced: [
    'evictions slow down',
    (zone) =>
      `Most of the large zone ${zone} is NotReady, so the node controller evicts from one node in 100 s.`,
  ],
  'zone-disrupted': [
    'evictions stop',
    (zone) => `Most of ${zone} is NotReady, so the node controller starts no more evictions there.`,
  ],
  'cluster-disrupted': [
    'evictions stop',
    () =>
      'No node is Ready, so the node controller takes its unreachable taints off and starts no evictions.',
  ],
};

function nodeUpdateStory(event: TraceEvent, { node }: ControllerAbout): Story {
  const paced = noteOf(event, 'eviction-pace');
  if (paced) {
    const [label, says] = PACES[paced.pace];
    return major(label, () => says(paced.zone));
  }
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

function monitorStory(event: TraceEvent, { node, detail }: ControllerAbout): Story {
  if (detail === 'grace')
    return minor(
      `${node} is silent`,
      () => `${node} has sent no heartbeat for its grace period, so the node controller marks it NotReady.`,
    );
  if (detail === 'eviction' && event.steps.some(({ actor }) => actor.kind === to.evictionQueue.kind))
    return minor(
      `queues ${node}`,
      () => `${node} has been silent for five minutes, so the node controller queues it for eviction.`,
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

function plumbingStory(event: TraceEvent, about: ControllerAbout, config: Config): Story {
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
        unmountTimerWords(config).isUp,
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
      return monitorStory(event, about);
    case 'eviction-queue':
      return node === undefined
        ? minor('may evict again', () => 'The rate limit of the zone lets the next NotReady node through.')
        : major(
            `${node} is due`,
            () => `${node} leaves the eviction queue of its zone, so the eviction of its pods goes ahead.`,
          );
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
  return best ?? plumbingStory(event, about, config);
}
