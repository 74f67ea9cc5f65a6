import { inWords } from '../../scenario/text.ts';
import { codeOf } from './errors.ts';
import type { CloudAnswer, VolumeRecord } from './records.ts';

export function stateOf({ state, attachment, status }: VolumeRecord): string {
  if (!attachment) return status ?? state;
  return `${attachment.state} ${{ attaching: 'to', attached: 'to', detaching: 'from', busy: 'on' }[attachment.state]} ${attachment.node} at ${attachment.device}`;
}

/** The gist of an answer in a word or two. */
export function gistOf({ error, volume }: CloudAnswer): string {
  if (error) return error === 'RequestLimitExceeded' ? 'throttled' : codeOf(error);
  if (volume) return volume.status ?? volume.attachment?.state ?? volume.state;
  return 'accepted';
}

/** What a successful answer says, as a clause. */
export function contentOf({ volume, instances }: CloudAnswer, name: string | undefined): string {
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
