import type { About } from '../../../events.ts';
import { from, major, minor, type Stories, type Story } from '../../../story.ts';
import { changesOf, noteOf, type TraceEvent } from '../../../trace.ts';
import { gistOf } from '../../answer-words.ts';
import { CLOUD_ERRORS, codeOf } from '../../errors.ts';
import type { Served } from '../../vocabulary.ts';
import { callerOf } from '../clients/stories.ts';
import { callName, contentOf, serviceName } from '../words.ts';
import type { Vocabulary } from './index.ts';
import { DETACH_TRIES } from './mapping.ts';

function acceptedSentence({ request: { call, volume, nodes } }: Served, event: TraceEvent): string {
  const { status, attachment } = changesOf(event, 'volume').at(-1)?.after.record ?? {};
  if (call === 'AttachVolume')
    return `Nova accepts the attach of ${volume} to ${nodes[0]}, and picks the name ${attachment?.device}. In Cinder it is now ${status}, with no attachment listed.`;
  if (call === 'DetachVolume')
    return `Nova accepts the detach of ${volume} from ${nodes[0]}. In Cinder it is now detaching, and the attachment is still listed.`;
  return `Cinder accepts the ${call === 'CreateVolume' ? 'creation of a disk for' : 'deletion of'} ${volume}.`;
}

function servedStory(_: About, event: TraceEvent): Story {
  const served = noteOf(event, 'cloud-served');
  if (!served) return minor('call', 'OpenStack receives a call.');
  const { request, answer, replyLost } = served;
  const [call, service, { error }] = [callName(request.call), serviceName(request.call), answer];
  if (error === 'no-reply')
    return major(
      `${call}: not received`,
      `${call} never gets to ${service}, and the caller waits for a reply.`,
      'trouble',
    );
  const reads = request.call.startsWith('Describe');
  const outcome = error
    ? `${service} refuses ${call} with ${codeOf(error)}, because ${CLOUD_ERRORS[error]}.`
    : reads
      ? `${service} answers that ${contentOf(answer, request.call, request.volume)}.`
      : acceptedSentence(served, event);
  if (replyLost)
    return major(`${call}: reply lost`, `${outcome} The reply never reaches the caller.`, 'trouble');
  if (error) return major(`${call}: ${codeOf(error)}`, outcome, 'failure');
  if (noteOf(event, 'disk-orphaned'))
    return major('a second disk', `${outcome} It has made one already, which is now left behind.`, 'trouble');
  return reads ? minor(answer.volume ? `${call}: ${gistOf(answer)}` : call, outcome) : major(call, outcome);
}

function unplugStory({ volume, node }: About, event: TraceEvent): Story {
  const record = changesOf(event, 'volume').at(-1)?.after.record;
  if (!record)
    return major(
      'guest refuses',
      `${node} still has ${volume} open, and does not give it up. Nova tries ${DETACH_TRIES} times, 20 s apart.`,
      'failure',
    );
  if (record.attachment)
    return major(
      'back to in-use',
      `Nova gives up on the detach of ${volume} from ${node}, and Cinder has it in-use again. The caller is not told.`,
      'failure',
    );
  if (noteOf(event, 'device-pulled'))
    return major(
      'pulled from the guest',
      `Nova takes ${volume} from ${node} while it is open there. Writes not yet flushed are lost.`,
      'trouble',
    );
  return major(
    'detached',
    `Nova unplugs ${volume} from ${node}, and Cinder has it available. Kubernetes learns of it only by asking.`,
  );
}

const CALL = from(callerOf, 'ec2Latency', servedStory);

export const stories: Stories<Vocabulary> = {
  events: {
    nova: {
      call: CALL,
      'attach-begins': from('Nova’s compute manager, attach_volume', 'ec2Latency', ({ volume, node }) =>
        minor('connects', `The host of ${node} connects to ${volume}, which is attaching in Cinder.`),
      ),
      'attach-done': from('Nova’s compute manager, attach_volume', 'attach', ({ volume, node }) =>
        major(
          'attached',
          `Nova plugs ${volume} into ${node}. Only now is it in-use in Cinder, with its attachment listed.`,
        ),
      ),
      'detach-done': from('Nova’s compute manager, detach_volume', 'detach', unplugStory),
      'detach-retry': from('Nova’s libvirt driver, device_detach_attempts', null, unplugStory),
      unmapped: from('Nova’s compute manager, detach_volume', 'ec2Latency', ({ volume, node }) =>
        minor('drops its mapping', `Nova drops its own record of ${volume} on ${node}.`),
      ),
      'instance-booted': from(null, 'instanceStart', ({ node }) =>
        major(`${node} is up`, `${node} has booted, and starts a new kubelet.`),
      ),
      'instance-stopped': from(null, 'instanceStop', ({ node }) =>
        major(`${node} stopped`, `${node} is SHUTOFF. Its volumes stay in-use.`),
      ),
      'instance-terminated': from(null, 'instanceTerminate', ({ node }) =>
        major(`${node} deleted`, `The server ${node} is deleted, and Nova releases its volumes.`),
      ),
    },
    cinder: {
      call: CALL,
      'create-done': from(null, 'createVolume', ({ volume }) =>
        major('created', `The new disk of ${volume} is available.`),
      ),
      'delete-done': from(null, 'deleteVolume', ({ volume }) =>
        major('deleted', `The disk of ${volume} is gone.`),
      ),
    },
  },
};
