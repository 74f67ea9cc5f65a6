import type { Config } from '../config.ts';
import type { Subject } from '../events.ts';
import { reasonFor } from '../providers/errors.ts';
import { from, major, minor, type Stories, type Story } from '../story.ts';
import { changesOf, type NoteOf, type TraceEvent } from '../trace.ts';
import type { Vocabulary } from './index.ts';
import { unmountTimerWords } from './unmount-timer.ts';

function nodeUpdateStory({ node }: Subject, event: TraceEvent): Story {
  const released = changesOf(event, 'asow').find(
    ({ before, after }) => before.entry?.mountedByNode && after.entry?.mountedByNode === false,
  );
  return released
    ? minor(
        'sees it not in use',
        `The controller's watch shows that ${node} does not list ${released.after.volume} in volumesInUse, so it counts as unmounted.`,
      )
    : minor(`sees ${node} change`, `The controller's watch delivers a change to the Node ${node}.`);
}

function unmountTimerStory({ volume, node }: Subject, event: TraceEvent, config: Config): Story {
  const { isUp } = unmountTimerWords(config);
  return changesOf(event, 'asow').some(({ after }) => after.entry?.mountedByNode)
    ? major(isUp, `The controller has waited as long as it will for ${node} to unmount ${volume}.`)
    : minor(
        isUp,
        `The controller's timer for an unmount runs out, but it already takes ${volume} to be unmounted on ${node}.`,
      );
}

function attachFailure({ volume, node, error, holder, recorded, event }: NoteOf<'attach-failed'>): Story {
  if (holder && recorded === 'attached') {
    const says = `The pre-check lists ${volume} on ${holder.node} at ${holder.device}. The controller goes by the pre-check, records ${volume} as attached there, and never sends AttachVolume. Upstream calls this a dangling volume.`;
    return major('records it as attached', says, 'failure');
  }
  const says = [
    `The attach of ${volume} to ${node} fails, because ${reasonFor(error)}.`,
    recorded
      ? `The controller records it as uncertain on ${holder?.node ?? node}.`
      : 'The controller records nothing, and backs off.',
    ...(event === 'panicked'
      ? ['Posting the failure as an event panics, since there is no event recorder; the panic is recovered.']
      : []),
  ].join(' ');
  if (event === 'panicked') return major('attach fails, recovered panic', says, 'failure');
  return major(recorded ? 'attach fails: uncertain' : 'attach fails', says, 'failure');
}

function detachSuccess({ volume, node, skipped }: NoteOf<'detach-succeeded'>, { cloud }: Config): Story {
  const dropped = 'It drops the entry from its actual state of world';
  if (!skipped)
    return major('detach done', `The controller sees that ${volume} is detached from ${node}. ${dropped}.`);
  if (skipped === 'not-attached') {
    return major(
      'already detached',
      `${cloud.storage} does not list ${volume} on ${node}, so the controller sends nothing. ${dropped}.`,
    );
  }
  const mistake =
    skipped === 'lookup-failed'
      ? 'The lookup before the detach fails'
      : `The lookup does not find the instance of ${node}`;
  return major(
    'takes it for detached',
    `${mistake}, and the controller takes that for "not attached". ${dropped}, and never sends DetachVolume.`,
    'failure',
  );
}

function populateStory({ volume, detail }: Subject, event: TraceEvent): Story {
  if (detail !== 'add')
    return major(
      'populator drops the pod',
      `The populator's periodic pass finds that a pod no longer exists, and removes its wish for ${volume}.`,
    );
  return changesOf(event, 'desired').length > 0
    ? major(
        'populator adds the pod',
        `The populator's periodic pass can now look up ${volume}, and adds the wish of a pod that it had passed over.`,
      )
    : minor(
        'passes over the pod',
        `The populator's periodic pass still cannot look up ${volume} for its pod, so nothing wants it there.`,
        'failure',
      );
}

export const stories: Stories<Vocabulary> = {
  events: {
    controller: {
      'pod-update': from('attachDetachController, ProcessPodVolumes', 'watchLatency', ({ pod, detail }) =>
        minor(
          `sees ${pod} ${detail}`,
          `The controller's watch delivers a change to ${pod} (${detail}), and the desired state follows.`,
        ),
      ),
      'node-update': from('attachDetachController, processVolumesInUse', 'watchLatency', nodeUpdateStory),
      populate: from('desiredStateOfWorldPopulator, populatorLoopFunc', 'populatorPhase', populateStory),
      reconcile: from('attachdetach reconciler, reconcile', null, ({ volume }) =>
        minor(
          'withdraws it',
          `No pod wants ${volume} on its node any more, so the controller takes it out of volumesAttached. That comes before any detach.`,
        ),
      ),
      retry: from(
        'attachdetach reconciler, after the backoff of nestedPendingOperations',
        null,
        ({ volume }) =>
          minor(
            'backoff ends',
            `The backoff on ${volume} has passed, so the next operation on it may start.`,
          ),
      ),
      'unmount-wait-expired': from(
        'attachdetach reconciler, maxWaitForUnmountDuration',
        null,
        unmountTimerStory,
      ),
      'status-write': from('nodeStatusUpdater, UpdateNodeStatuses', null, ({ node }) =>
        minor('writes node status', `The controller sends the list of attached volumes to the Node ${node}.`),
      ),
      'status-written': from('nodeStatusUpdater, UpdateNodeStatuses', 'apiLatency', ({ node }) =>
        minor('status written', `The API server answers the controller's write to the Node ${node}.`),
      ),
      'node-read': from('operationGenerator, verifyVolumeIsSafeToDetach', 'apiLatency', ({ node }) =>
        minor('reads the Node', `The controller's live read of the Node ${node} returns.`),
      ),
      sync: from('attachdetach reconciler, VerifyVolumesAreAttached', 'syncPhase', (_, __, { cloud }) =>
        minor(
          'sync',
          `The periodic sync begins: the controller asks ${cloud.storage} about every attachment that it believes in.`,
        ),
      ),
    },
  },
  notes: {
    controller: {
      'attach-started': ({ volume, node }) =>
        major(
          'attach',
          `A pod wants ${volume} on ${node} and the actual state of world does not have it there, so the controller starts an attach.`,
        ),
      'detach-started': ({ volume, node, forced, isInUse }, _, { cloud }) => {
        if (forced && !isInUse) {
          return major(
            'detach',
            `The controller starts a detach of ${volume}, which ${node} does not use. It has stopped waiting for an unmount, so it skips its safety check and its log calls this a force detach.`,
          );
        }
        return forced
          ? major(
              'force detach',
              `The controller stops waiting for ${node} to unmount ${volume}, and starts a detach without its safety check.${cloud.hasForce ? ` This is not ${cloud.api}'s Force flag.` : ''}`,
              'trouble',
            )
          : major(
              'detach',
              `No pod wants ${volume} on ${node} and the node does not use it, so the controller starts a detach.`,
            );
      },
      'awaiting-unmount': ({ volume, node }) =>
        minor(
          'waits for unmount',
          `No pod wants ${volume} on ${node}, but the controller takes it to be still mounted. Its wait for the unmount starts.`,
        ),
      touched: ({ volume, node }) =>
        minor(
          'wanted again',
          `A pod wants ${volume} on ${node} again. The controller believes it is attached there, so it only ends its wait for the unmount.`,
        ),
      'multi-attach': ({ volume, node }, _, { csi, on }) =>
        major(
          csi && on['waiting-for-detach-wording']
            ? 'Waiting for detach (Multi-Attach)'
            : 'Multi-Attach error',
          `The controller believes that ${volume} is attached to another node, so it holds back the attach to ${node} and posts one warning.`,
          'failure',
        ),
      'attach-succeeded': ({ volume, node, device }, _, { csi }) =>
        csi
          ? major(
              'attach done',
              `The VolumeAttachment says attached, so the controller records ${volume} as attached to ${node}.`,
            )
          : major('attach done', `The controller records ${volume} as attached to ${node} at ${device}.`),
      'attach-failed': attachFailure,
      'detach-succeeded': (done, _, config) =>
        config.csi
          ? major(
              'detach done',
              `The VolumeAttachment is gone, so the controller drops ${done.volume} on ${done.node} from its actual state of world.`,
            )
          : detachSuccess(done, config),
      'detach-failed': ({ volume, node, error }) =>
        major(
          'detach fails',
          `The detach of ${volume} from ${node} fails, because ${reasonFor(error)}. No event is posted.`,
          'failure',
        ),
      'sync-dropped': ({ volume, node }, _, { csi, cloud }) =>
        csi
          ? major(
              'sync finds it missing',
              `No VolumeAttachment has ${volume} attached to ${node}, so the periodic sync drops it from the actual state of world.`,
            )
          : major(
              'sync finds it missing',
              `${cloud.storage} does not list ${volume} on ${node}, so the periodic sync drops it from the actual state of world.`,
            ),
      'safe-to-detach': ({ volume }) =>
        minor('safe to detach', `The live Node does not list ${volume} as in use, so the detach goes ahead.`),
      'pod-removal-skipped': ({ pod }) =>
        major(
          'misses the pod deletion',
          `${pod} is gone, but the controller cannot get from its claim to a volume, and so cannot tell which it had. It stays in the desired state until the populator's next pass.`,
          'failure',
        ),
    },
  },
};
