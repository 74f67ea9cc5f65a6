import type { Config } from '../../model/config.ts';
import type { About } from '../../model/events.ts';
import type { KubeletError } from '../../model/node/mount-operation.ts';
import { changesOf, noteOf, type NoteOf, type TraceEvent } from '../../model/trace.ts';
import { shortDevice } from '../../scenario/text.ts';
import { major, minor, type Story } from './story.ts';

function failureStory(error: KubeletError, { volume, node, device }: NoteOf<'kubelet-finished'>): Story {
  const retry = 'It backs off and tries again.';
  switch (error) {
    case 'not-reported-in-use':
      return minor(
        'not reported yet',
        () =>
          `The kubelet may not look for ${volume} until a status update has listed it in volumesInUse. ${retry}`,
        'failure',
      );
    case 'not-in-node-status':
      return major(
        'not attached yet',
        () =>
          `The Node ${node} does not list ${volume} in volumesAttached, so the kubelet may not mount it. ${retry}`,
        'failure',
      );
    case 'empty-device-path':
      return major(
        'empty device path',
        () =>
          `The kubelet's cached path for ${volume} is empty, and it does not read node status again. ${retry}`,
        'failure',
      );
    case 'device-timeout':
      return major(
        'device wait times out',
        () =>
          `After ten minutes ${device} has not appeared. The kubelet will try again with the same cached path.`,
        'failure',
      );
    case 'device-vanished':
      return major(
        'device not found',
        () => `There is no device for ${volume} to mount, at ${device} or elsewhere. ${retry}`,
        'failure',
      );
    case 'volume-forgotten':
      return major(
        'mounted and forgotten',
        () =>
          `The kubelet mounts ${volume} after dropping it from its own state, so nothing will unmount it.`,
        'failure',
      );
    case 'va-missing':
      return major(
        'no VolumeAttachment',
        () =>
          `Node status lists ${volume}, but there is no VolumeAttachment for it. The API server answers as if permissions were wrong. ${retry}`,
        'failure',
      );
    case 'va-not-attached':
      return major(
        'VA not attached',
        () => `The VolumeAttachment of ${volume} is not attached, or is being deleted. ${retry}`,
        'failure',
      );
    case 'plugin-down':
      return major(
        'node plugin is down',
        () =>
          `Mounting and unmounting ${volume} both need the CSI node plugin, and it is not running. ${retry}`,
        'trouble',
      );
    case 'wrong-serial':
      return major(
        'wrong serial',
        () =>
          `The link for ${volume} leads to a device with another volume's serial, so the node plugin refuses it. ${retry}`,
        'failure',
      );
    case 'unmount-failed':
      return major(
        'unmount fails',
        () => `${volume} cannot be unmounted, so it stays in volumesInUse. ${retry}`,
        'trouble',
      );
  }
}

function finishedStory(finished: NoteOf<'kubelet-finished'>, usesCsi: boolean): Story {
  const { operation, error, volume, pod, device } = finished;
  if (error) return failureStory(error, finished);
  if (operation === 'verify' && usesCsi)
    return minor(
      'may mount',
      () => `Node status lists ${volume}, with no device path, so the kubelet may mount it.`,
    );
  if (operation === 'verify') {
    return major(
      `caches ${shortDevice(device)}`,
      () =>
        `Node status lists ${volume} at ${device}, and the kubelet copies that path. This is the only time that it reads it.`,
    );
  }
  if (operation === 'mount') return major('mounted', () => `The kubelet mounts ${volume} for ${pod}.`);
  if (operation === 'unmount')
    return minor(
      `unmounts for ${pod}`,
      () => `The kubelet removes the bind mount of ${volume} from the directory of ${pod}.`,
    );
  return major(
    'unmounted',
    () => `The kubelet unmounts the device of ${volume}. Its next status update will say so.`,
  );
}

function startedStory(
  { operation, volume, pod, device }: NoteOf<'kubelet-started'>,
  usesCsi: boolean,
): Story {
  if (operation === 'mount' && usesCsi)
    return minor(
      'starts mount',
      () => `The kubelet reads the VolumeAttachment of ${volume}, to have the node plugin stage it.`,
    );
  if (operation === 'verify')
    return minor(
      'checks node status',
      () => `The kubelet reads its Node, to see whether the controller has attached ${volume}.`,
    );
  if (operation === 'mount') {
    return minor(
      `waits for ${shortDevice(device)}`,
      () =>
        `The kubelet tests once a second, for up to ten minutes, whether ${device} exists. It does not ask AWS.`,
    );
  }
  const what =
    operation === 'unmount' ? `${volume} for ${pod}` : `the device of ${volume}, which no pod uses any more`;
  return minor('starts unmount', () => `The kubelet starts to unmount ${what}.`);
}

function plumbingStory(
  event: TraceEvent,
  { kind, pod, volume, node, detail }: About & { actor: 'kubelet' },
  { postsMountTimeout }: Config,
): Story {
  switch (kind) {
    case 'pod-update':
      return minor(
        `sees ${pod} ${detail}`,
        () => `The kubelet's watch delivers a change to ${pod} (${detail}).`,
      );
    case 'node-update':
      return minor(
        'sees its Node',
        () => `The kubelet's cached Node catches up with what volumesAttached says of ${volume}.`,
      );
    case 'va-read':
      return minor(
        'reads the VA',
        () => `The VolumeAttachment of ${volume} says attached, so the kubelet has the node plugin stage it.`,
      );
    case 'plugin-registered':
      return changesOf(event, 'node-plugin')[0]?.after.registered
        ? major(
            'node plugin registers',
            () =>
              `The CSI node plugin of ${node} registers. Only now does the scheduler learn how many volumes the node can take.`,
          )
        : major('node plugin crashes', () => `The CSI node plugin of ${node} does not come up.`, 'failure');
    case 'link-removed':
      return minor(
        'old link removed',
        () => `udev catches up, and removes the link that ${volume} left behind on ${node}.`,
      );
    case 'registered':
      return minor('registered', () => `The new kubelet of ${node} has its Node, and begins to report.`);
    case 'reconstruct': {
      const found = noteOf(event, 'mount-reconstructed');
      if (!found)
        return minor(
          'start-up',
          () => `The new kubelet of ${node} goes on with its start-up, and picks up no old mount.`,
        );
      const misnamed =
        ' It rebuilds the name wrongly, so it will neither report the volume nor unmount its device.';
      return major(
        'finds old mounts',
        () =>
          `The kubelet finds ${found.volume} in the pod directories that the last one left.${found.realName ? '' : misnamed}`,
      );
    }
    case 'containers-started':
      return major(`${pod} starts`, () => `All volumes of ${pod} are mounted, and its containers start.`);
    case 'containers-stopped':
      return minor(`${pod} exits`, () => `The containers of ${pod} have exited.`);
    case 'mount-timeout':
      return major(
        postsMountTimeout ? 'FailedMount' : 'mount wait times out',
        () =>
          `${pod} has waited two minutes for its volumes, and the kubelet ${postsMountTimeout ? 'posts FailedMount' : 'logs that, but posts no event'}. That cancels nothing.`,
        'failure',
      );
    case 'pod-retry':
      return minor(`retries ${pod}`, () => `The kubelet goes back to waiting for the volumes of ${pod}.`);
    case 'populate':
      return minor(
        `releases ${pod}`,
        () => `The kubelet's populator sees that ${pod} has stopped, and no longer wants its volumes.`,
      );
    case 'device-appears':
      return major(
        'device appears',
        () => `udev catches up, and the device of ${volume} appears on ${node}.`,
      );
    case 'device-found':
      return minor(
        'device found',
        () => `The path that the kubelet waits on for ${volume} exists, so it goes on to mount it.`,
      );
    case 'status-update':
      return minor(
        'status update',
        () => `The kubelet of ${node} sends its periodic node status, with volumesInUse.`,
      );
    case 'status-updated':
      return minor('status written', () => `The API server answers the status update of ${node}.`);
    default:
      return noteOf(event, 'kubelet-forgot')
        ? minor(
            'forgets it',
            () =>
              `The kubelet drops ${volume} from its own state. It logs "Volume detached", but that says nothing about EC2.`,
          )
        : minor(
            'backoff ends',
            () => `The backoff on ${volume} has passed, but there is nothing left to retry.`,
          );
  }
}

export function kubeletStory(event: TraceEvent, about: About & { actor: 'kubelet' }, config: Config): Story {
  const usesCsi = config.csi !== null;
  const finished = noteOf(event, 'kubelet-finished');
  if (finished) return finishedStory(finished, usesCsi);
  const started = noteOf(event, 'kubelet-started');
  return started ? startedStory(started, usesCsi) : plumbingStory(event, about, config);
}
