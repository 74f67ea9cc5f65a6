import type { Purpose } from '../../model/controller/aws/sdk.ts';
import type { About } from '../../model/events.ts';
import type { TraceEvent } from '../../model/simulate.ts';
import { formatSpan } from '../format.ts';
import { changesOf, noteOf, notesOf } from '../run-record.ts';
import { contentOf, gistOf } from './ec2-stories.ts';
import { operationStory } from './operation-stories.ts';
import { major, minor, reasonFor, type Story } from './story.ts';

const PURPOSES: Readonly<Record<string, string>> = {
  lookup: 'to see which device names the instance has free',
  precheck: 'to check that the volume is available before attaching it',
  holder: 'to find the node that seems to hold the volume',
  attach: 'to attach the volume',
  'attach-poll': 'to see whether the attach has finished',
  'detach-check': 'to see whether there is anything to detach',
  'detach-lookup': 'to look up the instance before detaching',
  detach: 'to detach the volume',
  'detach-poll': 'to see whether the detach has finished',
  'delete-precheck': 'to check that the volume is available before deleting it',
  'delete-holder': 'to find the node that holds the volume',
  delete: 'to delete the disk',
  sync: 'to check the attachments that it believes in',
  'node-check': 'to see whether the instance of a silent node still exists',
} satisfies Record<Purpose, string>;

type ControllerAbout = About & { actor: 'controller' | 'pv-controller' };

function requestStory(event: TraceEvent, { call, detail = '', actor }: ControllerAbout): Story {
  const held = noteOf(event, 'request-held-back');
  if (held) {
    const says = () =>
      `Recent calls were throttled, so the provider holds this ${call} back for ${formatSpan(held.delayMs)}. It does so for every call of the process.`;
    return minor(`holds back ${call}`, says, 'failure');
  }
  const purpose = detail.replace(/-retry$/, '');
  const who = actor === 'controller' ? 'The controller' : 'The PV controller';
  const verb = purpose === detail ? 'sends' : 'resends';
  return minor(
    purpose.endsWith('poll') ? 'polls' : `${verb} ${call}`,
    () => `${who} ${verb} ${call} ${PURPOSES[purpose]}.`,
  );
}

function replyStory(event: TraceEvent, { call, volume }: ControllerAbout): Story {
  const replied = noteOf(event, 'ec2-replied');
  if (!replied)
    return minor('late reply', () => `The reply to ${call} arrives, but nothing waits for it any more.`);
  const { answer, final } = replied;
  const { error } = answer;
  if (!error)
    return minor(
      `reply: ${gistOf(answer)}`,
      () => `The reply to ${call} arrives: ${contentOf(answer, volume)}.`,
    );
  return minor(
    `reply: ${gistOf(answer)}`,
    () => `${call} fails, because ${reasonFor(error)}.${final ? '' : ' The SDK will try again.'}`,
    'failure',
  );
}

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
      () => `${node} has sent no heartbeat for 40 s, so the node controller marks it NotReady.`,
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
      return requestStory(event, about);
    case 'call-reply':
      return replyStory(event, about);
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

export function controllerStory(event: TraceEvent, about: ControllerAbout): Story {
  let best: Story | undefined;
  for (const note of notesOf(event)) {
    const story = operationStory(note);
    if (story && best?.weight !== 'major') best = story;
  }
  return best ?? plumbingStory(event, about);
}
