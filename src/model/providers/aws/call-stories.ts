import { formatSpan, shortDevice } from '../../../scenario/text.ts';
import type { Config } from '../../config.ts';
import type { About, Subject } from '../../events.ts';
import { from, minor, type Story } from '../../story.ts';
import { noteOf, type NoteOf, type TraceEvent } from '../../trace.ts';
import { contentOf, gistOf } from '../answer-words.ts';
import { callerName } from '../callers.ts';
import { reasonFor } from '../errors.ts';
import type { Purpose } from './sdk.ts';

/** Why each call is made, and the upstream function that makes it. */
const PURPOSES: Readonly<Record<string, readonly [aim: string, caller: string]>> = {
  lookup: ['to see which device names the instance has free', 'AttachDisk'],
  precheck: ['to check that the volume is available before attaching it', 'AttachDisk, checkIfAvailable'],
  holder: ['to find the node that seems to hold the volume', 'AttachDisk, checkIfAvailable'],
  attach: ['to attach the volume', 'AttachDisk'],
  'attach-poll': ['to see whether the attach has finished', 'AttachDisk, waitForAttachmentStatus'],
  'detach-check': [
    'to see whether there is anything to detach',
    'DetachDisk (from 1.9 checkIfAttachedToNode, before that DiskIsAttached)',
  ],
  'detach-lookup': ['to look up the instance before detaching', 'DetachDisk'],
  detach: ['to detach the volume', 'DetachDisk'],
  'detach-poll': ['to see whether the detach has finished', 'DetachDisk, waitForAttachmentStatus'],
  'delete-precheck': [
    'to check that the volume is available before deleting it',
    'DeleteDisk, checkIfAvailable',
  ],
  'delete-holder': ['to find the node that holds the volume', 'DeleteDisk, checkIfAvailable'],
  delete: ['to delete the disk', 'DeleteDisk'],
  'create-lookup': ['to see whether a disk of that name exists already', 'GetDiskByName'],
  create: ['to create the disk', 'CreateDisk'],
  'create-poll': ['to see whether the new disk is available', 'CreateDisk, waitForVolume'],
  'create-undo': ['to delete a disk that it did not see become available', 'CreateDisk'],
  sync: ['to check the attachments that it believes in', 'DisksAreAttached, for VerifyVolumesAreAttached'],
  'node-check': [
    'to see whether the instance of a silent node still exists',
    'the instance lookup of the node controller',
  ],
} satisfies Record<Purpose, readonly [string, string]>;

function purposeOf({ detail = '' }: Subject): string {
  return detail.replace(/-retry$/, '');
}

export function callerOf(about: About, { csi }: Config): string {
  const purpose = purposeOf(about);
  const name = PURPOSES[purpose]?.[1] ?? '';
  if (purpose === 'node-check') return name;
  if (!csi) return `the AWS provider's ${name}`;
  return `the EBS driver's ${purpose === 'precheck' ? 'ControllerPublishVolume' : name.replace('waitForAttachmentStatus', 'WaitForAttachmentState')}`;
}

function requestStory(about: About, event: TraceEvent): Story {
  const { call, detail, actor } = about;
  const held = noteOf(event, 'request-held-back');
  if (held) {
    const says = `Recent calls were throttled, so the provider holds this ${call} back for ${formatSpan(held.delayMs)}. It does so for every call of the process.`;
    return minor(`holds back ${call}`, says, 'failure');
  }
  const purpose = purposeOf(about);
  const verb = purpose === detail ? 'sends' : 'resends';
  const aim =
    actor === 'driver' && purpose === 'precheck'
      ? `to check that the ${call === 'DescribeVolumes' ? 'volume' : 'instance'} exists`
      : PURPOSES[purpose]?.[0];
  return minor(
    purpose.endsWith('poll') ? 'polls' : `${verb} ${call}`,
    `${callerName(about)} ${verb} ${call} ${aim}.`,
  );
}

function replyStory({ call, volume }: About, event: TraceEvent): Story {
  const replied = noteOf(event, 'cloud-replied');
  if (!replied)
    return minor('late reply', `The reply to ${call} arrives, but nothing waits for it any more.`);
  const { answer, final } = replied;
  const { error } = answer;
  if (!error)
    return minor(
      answer.instances.length > 0 ? `${call} reply` : `reply: ${gistOf(answer)}`,
      `The reply to ${call} arrives: ${contentOf(answer, volume)}.`,
    );
  return minor(
    error === 'RequestError' ? 'no reply' : `reply: ${gistOf(answer)}`,
    `${call} fails, because ${reasonFor(error)}.${final ? '' : ' The SDK will try again.'}`,
    'failure',
  );
}

/** The caller's side of an EC2 call. In an id these kinds take the call's name: `AttachVolume`, `AttachVolume-reply`. */
export const CALL_STORIES = {
  call: from(callerOf, null, requestStory),
  'call-delayed': from(callerOf, null, requestStory),
  'call-reply': from(callerOf, 'ec2Latency', replyStory),
};

export type CallKind = 'call' | 'call-delayed' | 'call-reply';

export function deviceAssignedStory(who: string) {
  return ({ volume, node, alreadyAttached, device }: NoteOf<'device-assigned'>): Story =>
    alreadyAttached
      ? minor(
          'already listed',
          `${node} already lists ${volume} at ${device}, so the ${who} skips AttachVolume and only waits.`,
        )
      : minor(
          `picks ${shortDevice(device)}`,
          `The ${who} reserves the device name ${device} on ${node} for ${volume}.`,
        );
}
