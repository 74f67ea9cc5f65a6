import { CLOUDS, nameOn } from '../../../versions/clouds.ts';
import { stateOf } from '../answer-words.ts';
import type { CloudAnswer, CloudRequest } from '../records.ts';

type Call = CloudRequest['call'];

export function callName(call = ''): string {
  return nameOn(CLOUDS.openstack, call);
}

export function serviceOf(call: Call | undefined): 'nova' | 'cinder' {
  return call === 'DescribeInstances' || call === 'AttachVolume' || call === 'DetachVolume'
    ? 'nova'
    : 'cinder';
}

export function serviceName(call: Call | undefined): string {
  return serviceOf(call) === 'nova' ? 'Nova' : 'Cinder';
}

/** What a successful answer says, as a clause. */
export function contentOf(
  { volume, instances: [server] }: CloudAnswer,
  call: Call | undefined,
  name?: string,
): string {
  if (volume?.state === 'absent' || volume?.state === 'deleted') return `it has no volume for ${name}`;
  if (volume)
    return `${name} is ${stateOf(volume)}${volume.status && !volume.attachment ? ', with no attachment listed' : ''}`;
  if (!server) return 'the request is accepted';
  const { node, state, mappings } = server;
  if (call === 'DescribeVolumes')
    return `${node} has ${mappings.map((each) => each.volume).join(', ') || 'no volume'}`;
  return state === 'unknown' || state === 'terminated'
    ? `there is no server ${node}`
    : `${node} is ${state === 'running' ? 'ACTIVE' : callName(state)}`;
}
