import { shortDevice } from '../../scenario/text.ts';
import { podName } from '../api-server/pod-identity.ts';
import type { Config } from '../config.ts';
import type { Subject } from '../events.ts';
import { from, major, minor, type Stories, type Story } from '../story.ts';
import { changesOf, noteOf, type NoteOf, type TraceEvent } from '../trace.ts';
import type { Vocabulary } from './index.ts';
import type { KubeletError } from './mount-operation.ts';

function failureStory(error: KubeletError, { volume, node, device }: NoteOf<'kubelet-finished'>): Story {
  const retry = 'It backs off and tries again.';
  switch (error) {
    case 'not-reported-in-use':
      return minor(
        'not reported yet',
        `The kubelet may not look for ${volume} until a status update has listed it in volumesInUse. ${retry}`,
        'failure',
      );
    case 'not-in-node-status':
      return major(
        'not attached yet',
        `The Node ${node} does not list ${volume} in volumesAttached, so the kubelet may not mount it. ${retry}`,
        'failure',
      );
    case 'empty-device-path':
      return major(
        'empty device path',
        `The kubelet's cached path for ${volume} is empty, and it does not read node status again. ${retry}`,
        'failure',
      );
    case 'device-timeout':
      return major(
        'device wait times out',
        `After ten minutes ${device} has not appeared. The kubelet will try again with the same cached path.`,
        'failure',
      );
    case 'device-vanished':
      return major(
        'device not found',
        `There is no device for ${volume} to mount, at ${device} or elsewhere. ${retry}`,
        'failure',
      );
    case 'volume-forgotten':
      return major(
        'mounted and forgotten',
        `The kubelet mounts ${volume} after dropping it from its own state, so nothing will unmount it.`,
        'failure',
      );
    case 'va-missing':
      return major(
        'no VolumeAttachment',
        `Node status lists ${volume}, but there is no VolumeAttachment for it. The API server answers as if permissions were wrong. ${retry}`,
        'failure',
      );
    case 'va-not-attached':
      return major(
        'VA not attached',
        `The VolumeAttachment of ${volume} is not attached, or is being deleted. ${retry}`,
        'failure',
      );
    case 'plugin-down':
      return major(
        'node plugin is down',
        `Mounting and unmounting ${volume} both need the CSI node plugin, and it is not running. ${retry}`,
        'trouble',
      );
    case 'wrong-serial':
      return major(
        'wrong serial',
        `The link for ${volume} leads to a device with another volume's serial, so the node plugin refuses it. ${retry}`,
        'failure',
      );
    case 'deadline-exceeded':
      return major(
        'stage times out',
        `The kubelet gives up on its call to stage ${volume}, but the node plugin goes on with it. ${retry}`,
        'failure',
      );
    case 'call-in-flight':
      return major(
        'stage in flight',
        `The node plugin refuses the call, because it is still staging ${volume} for an earlier one. The kubelet backs off and tries again.`,
        'failure',
      );
    case 'still-referenced':
      return major(
        'other mounts',
        `The mount table has another line for the device of ${volume}, so the kubelet does not unmount it. ${retry}`,
        'trouble',
      );
    case 'device-open':
      return major(
        'device still open',
        `The kubelet has unmounted ${volume}, but finds its device still open, so it stays in volumesInUse. ${retry}`,
        'trouble',
      );
    case 'unmount-failed':
      return major(
        'unmount fails',
        `${volume} cannot be unmounted, so it stays in volumesInUse. ${retry}`,
        'trouble',
      );
  }
}

function mountedStory({ volume, uid }: NoteOf<'kubelet-finished'>, event: TraceEvent): Story {
  const disk =
    changesOf(event, 'host')
      .at(-1)
      ?.after.mounts.find((mount) => mount.volume === volume)?.disk ?? volume;
  return disk === volume
    ? major('mounted', `The kubelet mounts ${volume} for ${podName(uid)}.`)
    : major(
        'mounts the wrong disk',
        `The kubelet means to mount ${volume} for ${podName(uid)}, and gives it the disk of ${disk}.`,
        'failure',
      );
}

function finishedStory(finished: NoteOf<'kubelet-finished'>, usesCsi: boolean, event: TraceEvent): Story {
  const { operation, error, volume, uid, device } = finished;
  if (error) return failureStory(error, finished);
  if (operation === 'verify' && usesCsi)
    return minor(
      'may mount',
      `Node status lists ${volume}, with no device path, so the kubelet may mount it.`,
    );
  if (operation === 'verify') {
    return major(
      `caches ${shortDevice(device)}`,
      `Node status lists ${volume} at ${device}, and the kubelet copies that path. This is the only time that it reads it.`,
    );
  }
  if (operation === 'mount') return mountedStory(finished, event);
  if (operation === 'unmount')
    return minor(
      `unmounts for ${podName(uid)}`,
      `The kubelet removes the bind mount of ${volume} from the directory of ${podName(uid)}.`,
    );
  return major(
    'unmounted',
    `The kubelet unmounts the device of ${volume}. Its next status update will say so.`,
  );
}

function startedStory({ operation, volume, uid, device }: NoteOf<'kubelet-started'>, config: Config): Story {
  const usesCsi = config.csi !== null;
  if (operation === 'mount' && usesCsi)
    return minor(
      'starts mount',
      `The kubelet reads the VolumeAttachment of ${volume}, to have the node plugin stage it.`,
    );
  if (operation === 'verify')
    return minor(
      'checks node status',
      `The kubelet reads its Node, to see whether the controller has attached ${volume}.`,
    );
  if (operation === 'mount') {
    return minor(
      `waits for ${shortDevice(device)}`,
      `The kubelet tests once a second, for up to ten minutes, whether ${device} exists. It does not ask ${config.cloud.name}.`,
    );
  }
  const what =
    operation === 'unmount'
      ? `${volume} for ${podName(uid)}`
      : `the device of ${volume}, which no pod uses any more`;
  return minor('starts unmount', `The kubelet starts to unmount ${what}.`);
}

function walkStory(volume: string | undefined, uid: string): Story {
  return major(
    'changes ownership',
    `${volume} is mounted, but ${podName(uid)} has an fsGroup, so the kubelet first visits every file on it. Nothing can cancel that.`,
  );
}

/** A pass or a step in which no operation starts or ends. */
function passStory({ volume }: Subject, event: TraceEvent, { cloud }: Config): Story {
  return noteOf(event, 'kubelet-forgot')
    ? minor(
        'forgets it',
        `The kubelet drops ${volume} from its own state. It logs "Volume detached", but that says nothing about ${cloud.api}.`,
      )
    : minor('backoff ends', `The backoff on ${volume} has passed, but there is nothing left to retry.`);
}

function waitForAttach(_: Subject, { cloud }: Config): string {
  return `${cloud.naming.attacher}, WaitForAttach`;
}

export const stories: Stories<Vocabulary> = {
  events: {
    kubelet: {
      'pod-update': from('Kubelet, syncLoop', 'watchLatency', ({ pod, detail }) =>
        minor(`sees ${pod} ${detail}`, `The kubelet's watch delivers a change to ${pod} (${detail}).`),
      ),
      registered: from('Kubelet, registerWithAPIServer', 'apiLatency', ({ node }) =>
        minor('registered', `The new kubelet of ${node} has its Node, and begins to report.`),
      ),
      reconstruct: from('volumemanager reconciler, reconstructVolume', null, ({ node }, event) => {
        const found = noteOf(event, 'mount-reconstructed');
        if (!found)
          return minor(
            'start-up',
            `The new kubelet of ${node} goes on with its start-up, and picks up no old mount.`,
          );
        const misnamed =
          ' It rebuilds the name wrongly, so it will neither report the volume nor unmount its device.';
        return major(
          'finds old mounts',
          `The kubelet finds ${found.volume} in the pod directories that the last one left.${found.realName ? '' : misnamed}`,
        );
      }),
      'containers-started': from('Kubelet, syncPod', 'containerStart', ({ pod }) =>
        major(`${pod} starts`, `All volumes of ${pod} are mounted, and its containers start.`),
      ),
      'containers-stopped': from('Kubelet, killPod', 'containerStop', ({ pod }, event) => {
        const killed = noteOf(event, 'containers-killed');
        if (!killed) return minor(`${pod} exits`, `The containers of ${pod} have exited.`);
        const limit = killed.isHurried ? 'the time that the shutdown allows' : 'their grace period';
        return major(
          `${pod} killed`,
          `The containers of ${pod} have not exited within ${limit}, and are killed.`,
        );
      }),
      'mount-timeout': from(
        'volumeManager, WaitForAttachAndMount',
        null,
        ({ pod, node }, event, { postsMountTimeout }) =>
          noteOf(event, 'pod-failed')
            ? major(
                `fails ${pod}`,
                `${pod} has waited two minutes, and a VolumeAttachment says that ${node} has no slot for its volume. The kubelet fails the pod with VolumeAttachmentLimitExceeded.`,
                'failure',
              )
            : major(
                postsMountTimeout ? 'FailedMount' : 'mount wait times out',
                `${pod} has waited two minutes for its volumes, and the kubelet ${postsMountTimeout ? 'posts FailedMount' : 'logs that, but posts no event'}. That cancels nothing.`,
                'failure',
              ),
      ),
      'pod-retry': from('podWorkers, managePodLoop', null, ({ pod }) =>
        minor(`retries ${pod}`, `The kubelet goes back to waiting for the volumes of ${pod}.`),
      ),
      populate: from('volumemanager populator, findAndRemoveDeletedPods', null, ({ pod }) =>
        minor(
          `releases ${pod}`,
          `The kubelet's populator sees that ${pod} has stopped, and no longer wants its volumes.`,
        ),
      ),
      reconcile: from('volumemanager reconciler, reconcile', null, passStory),
      retry: from('volumemanager reconciler, after the backoff of nestedPendingOperations', null, passStory),
      'node-read': from('operationGenerator, VerifyControllerAttachedVolume', 'apiLatency', passStory),
      'node-update': from("the kubelet's Node informer", 'watchLatency', ({ volume }) =>
        minor(
          'sees its Node',
          `The kubelet's cached Node catches up with what volumesAttached says of ${volume}.`,
        ),
      ),
      'va-read': from('csiAttacher, WaitForAttach', 'apiLatency', ({ volume }) =>
        minor(
          'reads the VA',
          `The VolumeAttachment of ${volume} says attached, so the kubelet has the node plugin stage it.`,
        ),
      ),
      'link-removed': from(null, null, ({ volume, node }) =>
        minor(
          'old link removed',
          `udev catches up, and removes the link that ${volume} left behind on ${node}.`,
        ),
      ),
      'device-appears': from(null, null, ({ volume, node }) =>
        major('device appears', `udev catches up, and the device of ${volume} appears on ${node}.`),
      ),
      'device-found': from(waitForAttach, null, ({ volume }) =>
        minor(
          'device found',
          `The path that the kubelet waits on for ${volume} exists, so it goes on to mount it.`,
        ),
      ),
      'device-timeout': from(waitForAttach, null, passStory),
      mount: from('operationGenerator, MountVolume', 'mount', ({ volume, node }, event) => {
        const mount = changesOf(event, 'host')
          .at(-1)
          ?.after.mounts.find((each) => each.volume === volume);
        if (mount?.preparing !== undefined) return walkStory(volume, mount.preparing);
        return major(
          'stage ends',
          `The node plugin of ${node} ends its call to stage ${volume}, for which no kubelet waits any more.`,
        );
      }),
      'stage-timeout': from('csiAttacher, MountDevice', null, passStory),
      ownership: from('volume_linux.go, ChangePermissions', null, passStory),
      'ownership-warning': from('volume_linux.go, ChangePermissions', null, ({ volume }) =>
        major(
          'still changing owners',
          `After 30 s the kubelet is still changing the ownership of the files on ${volume}. Only now does it log that.`,
          'failure',
        ),
      ),
      unmount: from('operationGenerator, UnmountVolume', 'unmount', passStory),
      'unmount-device': from('operationGenerator, UnmountDevice', 'unmount', passStory),
      'status-update': from('Kubelet, updateNodeStatus', 'statusUpdatePhase', ({ node, detail }) =>
        minor(
          'status update',
          detail === 'unchanged'
            ? `The kubelet of ${node} sends its node status, which it seldom does while nothing in it changes.`
            : `The kubelet of ${node} sends its periodic node status, with volumesInUse.`,
        ),
      ),
      'status-updated': from('volumeManager, MarkVolumesAsReportedInUse', 'apiLatency', ({ node }) =>
        minor('status written', `The API server answers the status update of ${node}.`),
      ),
    },
  },
  notes: {
    kubelet: {
      'kubelet-started': (started, _, config) => startedStory(started, config),
      'kubelet-finished': (finished, _, { csi }, event) => finishedStory(finished, csi !== null, event),
    },
  },
};
