import type { Config } from '../../model/config.ts';
import type { Note } from '../../model/notes.ts';
import type { NoteOf } from '../../model/trace.ts';
import { shortDevice } from '../../scenario/text.ts';
import { major, minor, reasonFor, type Story } from './story.ts';

function attachFailure({ volume, node, error, holder, recorded, event }: NoteOf<'attach-failed'>): Story {
  if (holder && recorded === 'attached') {
    const says = () =>
      `The pre-check lists ${volume} on ${holder.node} at ${holder.device}. The controller takes it for a dangling volume, records it as attached there, and never sends AttachVolume.`;
    return major('records it as attached', says, 'failure');
  }
  const says = () =>
    [
      `The attach of ${volume} to ${node} fails, because ${reasonFor(error)}.`,
      recorded
        ? `The controller records it as uncertain on ${holder?.node ?? node}.`
        : 'The controller records nothing, and backs off.',
      ...(event === 'panicked'
        ? [
            'Posting the failure as an event panics, since there is no event recorder; the panic is recovered.',
          ]
        : []),
    ].join(' ');
  if (event === 'panicked') return major('attach fails, recovered panic', says, 'failure');
  return major(recorded ? 'attach fails: uncertain' : 'attach fails', says, 'failure');
}

function detachSuccess({ volume, node, skipped }: NoteOf<'detach-succeeded'>): Story {
  const dropped = 'It drops the entry from its actual state of world';
  if (!skipped)
    return major(
      'detach done',
      () => `The controller sees that ${volume} is detached from ${node}. ${dropped}.`,
    );
  if (skipped === 'not-attached') {
    return major(
      'already detached',
      () => `EC2 does not list ${volume} on ${node}, so the controller sends nothing. ${dropped}.`,
    );
  }
  const mistake =
    skipped === 'lookup-failed'
      ? 'The lookup before the detach fails'
      : `The lookup does not find the instance of ${node}`;
  return major(
    'takes it for detached',
    () =>
      `${mistake}, and the controller takes that for "not attached". ${dropped}, and never sends DetachVolume.`,
    'failure',
  );
}

function deleteOutcome({ volume, error, staysReleased }: NoteOf<'delete-finished'>, who: string): Story {
  if (!error)
    return major(
      'delete done',
      () => `The disk of ${volume} is being deleted, so the ${who} removes the PV.`,
    );
  const outcome = staysReleased ? 'The PV stays Released' : 'The PV controller counts that as a failure';
  return major(
    staysReleased ? 'cannot delete yet' : 'delete fails',
    () => `${volume} cannot be deleted, because ${reasonFor(error)}. ${outcome}, and it will be tried again.`,
    'failure',
  );
}

/** What a controller did, for the notes that are the point of their event. */
export function operationStory(note: Note, who: string): Story | undefined {
  switch (note.kind) {
    case 'attach-started':
      return major(
        'attach',
        () =>
          `A pod wants ${note.volume} on ${note.node} and the actual state of world does not have it there, so the controller starts an attach.`,
      );
    case 'detach-started':
      if (note.forced && !note.isInUse) {
        return major(
          'detach',
          () =>
            `The controller starts a detach of ${note.volume}, which ${note.node} does not use. It has stopped waiting for an unmount, so it skips its safety check and its log calls this a force detach.`,
        );
      }
      return note.forced
        ? major(
            'force detach',
            () =>
              `The controller stops waiting for ${note.node} to unmount ${note.volume}, and starts a detach without its safety check. This is not EC2's Force flag.`,
            'trouble',
          )
        : major(
            'detach',
            () =>
              `No pod wants ${note.volume} on ${note.node} and the node does not use it, so the controller starts a detach.`,
          );
    case 'awaiting-unmount':
      return minor(
        'waits for unmount',
        () =>
          `No pod wants ${note.volume} on ${note.node}, but the controller takes it to be still mounted. Its wait for the unmount starts.`,
      );
    case 'touched':
      return minor(
        'wanted again',
        () =>
          `A pod wants ${note.volume} on ${note.node} again. The controller believes it is attached there, so it only ends its wait for the unmount.`,
      );
    case 'multi-attach':
      return major(
        'Multi-Attach error',
        () =>
          `The controller believes that ${note.volume} is attached to another node, so it holds back the attach to ${note.node} and posts one warning.`,
        'failure',
      );
    case 'attach-succeeded':
      return major(
        'attach done',
        () => `The controller records ${note.volume} as attached to ${note.node} at ${note.device}.`,
      );
    case 'attach-failed':
      return attachFailure(note);
    case 'detach-succeeded':
      return detachSuccess(note);
    case 'detach-failed':
      return major(
        'detach fails',
        () =>
          `The detach of ${note.volume} from ${note.node} fails, because ${reasonFor(note.error)}. No event is posted.`,
        'failure',
      );
    case 'sync-dropped':
      return major(
        'sync finds it missing',
        () =>
          `EC2 does not list ${note.volume} on ${note.node}, so the periodic sync drops it from the actual state of world.`,
      );
    case 'device-assigned':
      return note.alreadyAttached
        ? minor(
            'already listed',
            () =>
              `${note.node} already lists ${note.volume} at ${note.device}, so the ${who} skips AttachVolume and only waits.`,
          )
        : minor(
            `picks ${shortDevice(note.device)}`,
            () => `The ${who} reserves the device name ${note.device} on ${note.node} for ${note.volume}.`,
          );
    case 'safe-to-detach':
      return minor(
        'safe to detach',
        () => `The live Node does not list ${note.volume} as in use, so the detach goes ahead.`,
      );
    case 'pod-removal-skipped':
      return major(
        'misses the pod deletion',
        () =>
          `${note.pod} is gone, but so is its claim, so the controller cannot tell which volume it had. It stays in the desired state until the populator's next pass.`,
        'failure',
      );
    case 'claim-protected':
      return major(
        'claim protected',
        () =>
          `A pod still uses the claim on ${note.volume}, so its finalizer stays. It waits for the pod, not for the detach.`,
      );
    case 'delete-finished':
      return deleteOutcome(note, who);
    default:
      return undefined;
  }
}

/** The same, where CSI makes a note mean something else. */
export function csiOperationStory(note: Note, { on }: Config): Story | undefined {
  switch (note.kind) {
    case 'attach-succeeded':
      return major(
        'attach done',
        () =>
          `The VolumeAttachment says attached, so the controller records ${note.volume} as attached to ${note.node}.`,
      );
    case 'detach-succeeded':
      return major(
        'detach done',
        () =>
          `The VolumeAttachment is gone, so the controller drops ${note.volume} on ${note.node} from its actual state of world.`,
      );
    case 'sync-dropped':
      return major(
        'sync finds it missing',
        () =>
          `No VolumeAttachment has ${note.volume} attached to ${note.node}, so the periodic sync drops it from the actual state of world.`,
      );
    case 'multi-attach': {
      const story = operationStory(note, 'controller');
      return story && on['waiting-for-detach-wording']
        ? { ...story, label: 'Waiting for detach (Multi-Attach)' }
        : story;
    }
    default:
      return undefined;
  }
}
