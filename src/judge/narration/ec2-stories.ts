import type { Ec2Answer, VolumeRecord } from '../../model/cloud/records.ts';
import type { Config } from '../../model/config.ts';
import { sdkTries } from '../../model/controller/aws/sdk.ts';
import type { About } from '../../model/events.ts';
import { changesOf, noteOf, type NoteOf, type TraceEvent } from '../../model/trace.ts';
import { inWords } from '../../scenario/text.ts';
import { EC2_REASONS, major, minor, type Story } from './story.ts';

export function stateOf({ state, attachment }: VolumeRecord): string {
  if (!attachment) return state;
  return `${attachment.state} ${{ attaching: 'to', attached: 'to', detaching: 'from', busy: 'on' }[attachment.state]} ${attachment.node} at ${attachment.device}`;
}

/** The gist of an answer in a word or two. */
export function gistOf({ error, volume }: Ec2Answer): string {
  if (error) return error === 'RequestLimitExceeded' ? 'throttled' : error;
  if (volume) return volume.attachment?.state ?? volume.state;
  return 'accepted';
}

/** What a successful answer says, as a clause. */
export function contentOf({ volume, instances }: Ec2Answer, name: string | undefined): string {
  if (volume) return `${name} is ${stateOf(volume)}`;
  if (instances.length === 0) return 'the request is accepted';
  return inWords(
    instances.map(({ node, state, mappings }) => {
      const volumes =
        mappings.length > 0 ? inWords(mappings.map((mapping) => mapping.volume)) : 'no data volume';
      return `${node} is ${state} with ${volumes}`;
    }),
  );
}

function acceptedSentence({ request: { call, volume, nodes, device } }: NoteOf<'ec2-served'>): string {
  if (call === 'AttachVolume')
    return `EC2 accepts the attach of ${volume} to ${nodes[0]} as ${device}. The work goes on after the call returns.`;
  if (call === 'DetachVolume')
    return `EC2 accepts the detach of ${volume} from ${nodes[0]}. It cannot be taken back, and ends when the guest lets go.`;
  return `EC2 accepts the deletion of ${volume}.`;
}

function callStory(event: TraceEvent, served: NoteOf<'ec2-served'>, config: Config): Story {
  const { request, answer, throttled, replyLost, staleFor } = served;
  const { call, volume } = request;
  const { error } = answer;
  if (throttled) {
    return major(
      `${call}: throttled`,
      () =>
        `EC2 refuses ${call} with RequestLimitExceeded, and does nothing. The SDK tries at most ${sdkTries(config)} times before it gives the caller an error.`,
      'trouble',
    );
  }
  const reads = call.startsWith('Describe');
  const outcome = () => {
    if (error) return `EC2 refuses ${call} with ${error}, because ${EC2_REASONS[error]}.`;
    return reads ? `EC2 answers that ${contentOf(answer, volume)}.` : acceptedSentence(served);
  };
  if (replyLost)
    return major(`${call}: reply lost`, () => `${outcome()} The reply never reaches the caller.`, 'trouble');
  if (staleFor) {
    const truth = staleFor === 'instances' ? 'That is no longer so' : `In truth it is ${stateOf(staleFor)}`;
    return major(
      `${call}: stale answer`,
      () => `${outcome()} ${truth}: Describe calls are served from caches that can lag.`,
      'trouble',
    );
  }
  if (error) return major(`${call}: ${error}`, outcome, 'failure');
  if (!reads && changesOf(event, 'volume').length === 0) {
    return major(
      `${call} again`,
      () => `EC2 accepts ${call} for ${volume} once more. It is already under way, so nothing changes.`,
    );
  }
  return reads ? minor(answer.volume ? `${call}: ${gistOf(answer)}` : call, outcome) : major(call, outcome);
}

export function ec2Story(
  event: TraceEvent,
  { kind, volume, node }: About & { actor: 'ec2' },
  config: Config,
): Story {
  switch (kind) {
    case 'call': {
      const served = noteOf(event, 'ec2-served');
      return served ? callStory(event, served, config) : minor('call', () => 'EC2 receives a call.');
    }
    case 'attach-done':
      return major(
        'attached',
        () =>
          `EC2 finishes attaching ${volume} to ${node}. Nobody is told: the controller learns of it only by asking.`,
      );
    case 'detach-done':
      if (changesOf(event, 'volume')[0]?.after.record.attachment) {
        return major(
          'busy',
          () =>
            `${node} still has ${volume} open, so the detach hangs. It will finish by itself if the guest ever lets go.`,
          'failure',
        );
      }
      if (noteOf(event, 'device-pulled')) {
        return major(
          'pulled from the guest',
          () => `EC2 takes ${volume} from ${node} while it is open there. Writes not yet flushed are lost.`,
          'trouble',
        );
      }
      return major(
        'detached',
        () =>
          `EC2 finishes detaching ${volume} from ${node}. Nobody is told: the controller learns of it only by asking.`,
      );
    case 'delete-done':
      return major('deleted', () => `The disk of ${volume} is gone.`);
    case 'instance-booted':
      return major(`${node} is up`, () => `${node} has booted, and starts a new kubelet.`);
    case 'instance-stopped':
      return major(`${node} stopped`, () => `${node} has stopped. Its volumes are still attached.`);
    case 'instance-terminated':
      return major(`${node} terminated`, () => `${node} is terminated, and EC2 frees its volumes.`);
  }
}
