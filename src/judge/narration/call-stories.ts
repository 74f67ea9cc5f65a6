import type { Purpose } from '../../model/controller/aws/sdk.ts';
import type { About } from '../../model/events.ts';
import { noteOf, type TraceEvent } from '../../model/trace.ts';
import { formatSpan } from '../../scenario/text.ts';
import { contentOf, gistOf } from './ec2-stories.ts';
import { minor, reasonFor, type Story } from './story.ts';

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

function requestStory(event: TraceEvent, { call, detail = '', actor }: About): Story {
  const held = noteOf(event, 'request-held-back');
  if (held) {
    const says = () =>
      `Recent calls were throttled, so the provider holds this ${call} back for ${formatSpan(held.delayMs)}. It does so for every call of the process.`;
    return minor(`holds back ${call}`, says, 'failure');
  }
  const purpose = detail.replace(/-retry$/, '');
  const who =
    actor === 'driver' ? 'The driver' : actor === 'controller' ? 'The controller' : 'The PV controller';
  const verb = purpose === detail ? 'sends' : 'resends';
  const aim =
    actor === 'driver' && purpose === 'precheck'
      ? `to check that the ${call === 'DescribeVolumes' ? 'volume' : 'instance'} exists`
      : PURPOSES[purpose];
  return minor(
    purpose.endsWith('poll') ? 'polls' : `${verb} ${call}`,
    () => `${who} ${verb} ${call} ${aim}.`,
  );
}

function replyStory(event: TraceEvent, { call, volume }: About): Story {
  const replied = noteOf(event, 'ec2-replied');
  if (!replied)
    return minor('late reply', () => `The reply to ${call} arrives, but nothing waits for it any more.`);
  const { answer, final } = replied;
  const { error } = answer;
  if (!error)
    return minor(
      answer.instances.length > 0 ? `${call} reply` : `reply: ${gistOf(answer)}`,
      () => `The reply to ${call} arrives: ${contentOf(answer, volume)}.`,
    );
  return minor(
    error === 'RequestError' ? 'no reply' : `reply: ${gistOf(answer)}`,
    () => `${call} fails, because ${reasonFor(error)}.${final ? '' : ' The SDK will try again.'}`,
    'failure',
  );
}

/** The caller's side of an EC2 call, where nothing more comes of it. */
export function callStory(event: TraceEvent, about: About): Story {
  if (about.kind === 'call-timeout')
    return minor(
      `${about.call} times out`,
      () => `The driver gives up on ${about.call} after 30 s.`,
      'failure',
    );
  return about.kind === 'call-reply' ? replyStory(event, about) : requestStory(event, about);
}
