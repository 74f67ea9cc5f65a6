import type { Config } from '../../../config.ts';
import type { About } from '../../../events.ts';
import { from, minor, type Story } from '../../../story.ts';
import { noteOf, type TraceEvent } from '../../../trace.ts';
import { gistOf } from '../../answer-words.ts';
import { callerName } from '../../callers.ts';
import { reasonFor } from '../../errors.ts';
import type { Purpose } from '../calls.ts';
import { callName, contentOf, serviceName } from '../words.ts';

/** Why each call is made, and the upstream function that makes it: in the plugin, and in the driver if that differs. */
const AIMS: Readonly<Record<string, readonly [aim: string, inTree: string, inDriver?: string]>> = {
  lookup: ['to find the server', 'InstanceID', 'GetInstanceByID'],
  precheck: ['to see how the volume stands', 'DiskIsAttached', 'GetVolume'],
  'attach-check': ['to see whether the volume is attached already', 'AttachDisk', 'AttachVolume'],
  attach: ['to attach the volume', 'AttachDisk', 'AttachVolume'],
  'attach-poll': ['to see whether the attach has finished', 'waitDiskAttached', 'WaitDiskAttached'],
  device: ['to read the device name that Nova picked', 'GetAttachmentDiskPath'],
  'detach-lookup': ['to find the server before detaching', 'InstanceID', 'GetInstanceByID'],
  'detach-precheck': ['to see whether there is anything to detach', 'DiskIsAttached'],
  'detach-check': ['to see where the volume is attached', 'DetachDisk', 'DetachVolume'],
  detach: ['to detach the volume', 'DetachDisk', 'DetachVolume'],
  'detach-poll': ['to see whether the detach has finished', 'WaitDiskDetached'],
  'delete-precheck': ['to check that nothing has the volume before deleting it', 'diskIsUsed'],
  delete: ['to delete the disk', 'DeleteVolume'],
  'create-lookup': ['to see whether a disk of that name exists already', 'GetVolumesByName'],
  create: ['to create the disk', 'CreateVolume'],
  sync: ['to check the attachments that it believes in', 'DisksAreAttached'],
  'node-check': ['to see whether the server of a silent node still exists', 'getServerByName'],
} satisfies Record<Purpose, readonly [string, string, string?]>;

export function callerOf({ detail = '' }: About, { csi }: Config): string {
  const [, inTree, inDriver = inTree] = AIMS[detail] ?? [];
  return csi && detail !== 'node-check'
    ? `the Cinder driver's ${inDriver}`
    : `the OpenStack provider's ${inTree}`;
}

function requestStory(about: About): Story {
  const { call, detail = '' } = about;
  return minor(
    detail.endsWith('poll') ? 'polls' : `sends ${callName(call)}`,
    `${callerName(about)} sends ${callName(call)} to ${serviceName(call)}, ${AIMS[detail]?.[0]}.`,
  );
}

function replyStory({ call, volume }: About, event: TraceEvent): Story {
  const [answer, name] = [noteOf(event, 'cloud-replied')?.answer, callName(call)];
  if (!answer) return minor('late reply', `The reply to ${name} arrives, but nothing waits for it any more.`);
  const { error } = answer;
  if (error)
    return minor(
      error === 'no-reply' ? 'no reply' : `reply: ${gistOf(answer)}`,
      `${name} fails, because ${reasonFor(error)}.`,
      'failure',
    );
  return minor(
    answer.instances.length > 0 ? `${name} reply` : `reply: ${gistOf(answer)}`,
    `The reply to ${name} arrives: ${contentOf(answer, call, volume)}.`,
  );
}

export const CALL_STORIES = {
  call: from(callerOf, null, requestStory),
  'call-reply': from(callerOf, 'ec2Latency', replyStory),
};
