import { GAP } from '../../../model/log/message.ts';
import { codeOf, type CloudError, type ProviderError } from '../../../model/providers/errors.ts';
import type { Purpose } from '../../../model/providers/openstack/calls.ts';
import { HTTP_ERRORS, REFUSALS } from '../../../model/providers/openstack/services/messages.ts';
import type { CloudRequest } from '../../../model/providers/records.ts';
import { noteOf } from '../../../model/trace.ts';
import { answeredCall, holderId, whenServed } from '../cloud-calls.ts';
import type { Logger } from '../logger.ts';

/** The key under which the body of a refusal has its message. */
const FAULTS = {
  400: 'badRequest',
  403: 'forbidden',
  404: 'itemNotFound',
  409: 'conflictingRequest',
} as const;

/** Why the call was made whose reply the event delivers. */
export function purposeOf({ event }: Logger): Purpose | undefined {
  return event.route.about.call ? (event.route.about.detail as Purpose) : undefined;
}

/** Cinder's word for the volume when the call was served. */
export function statusOf(log: Logger, volume: string): string {
  const record = whenServed(log, volume);
  return record?.status ?? record?.state ?? GAP;
}

/** A scenario does not name its endpoints, so each URL starts with a gap. */
function routeOf({ ids }: Logger, { call, volume = '', nodes: [node = ''], byName }: CloudRequest) {
  const [disk, server] = [ids.disk(volume), `${GAP}/servers/${ids.instance(node)}`];
  const routes: Record<CloudRequest['call'], readonly [verb: string, url: string]> = {
    DescribeInstances: ['Get', byName ? `${GAP}/servers/${GAP}` : server],
    DescribeVolumes: ['Get', `${GAP}/volumes/${byName ? GAP : disk}`],
    AttachVolume: ['Post', `${server}/os-volume_attachments`],
    DetachVolume: ['Delete', `${server}/os-volume_attachments/${disk}`],
    CreateVolume: ['Post', `${GAP}/volumes`],
    DeleteVolume: ['Delete', `${GAP}/volumes/${disk}`],
  };
  return routes[call];
}

/** The message in the body of a refusal. */
function refusalText(
  log: Logger,
  { call, volume = '', nodes: [node] }: CloudRequest,
  error: CloudError,
): string {
  const isAttach = call === 'AttachVolume';
  const notReady = call === 'DeleteVolume' ? REFUSALS.notDeletable : REFUSALS.notInUse;
  const messages = {
    'no-such-volume': REFUSALS.noVolume,
    'no-such-server': REFUSALS.noServer,
    'no-such-mapping': REFUSALS.noMapping,
    'server-busy': REFUSALS.serverBusy,
    'mapped-here': REFUSALS.mapped,
    'mapped-elsewhere': REFUSALS.mapped,
    'wrong-status': isAttach ? REFUSALS.notAvailable : notReady,
    'too-many-disks': REFUSALS.tooManyDisks,
    forbidden: REFUSALS.forbidden,
  };
  if (!(error in messages)) return GAP;
  return log.text(messages[error as keyof typeof messages], {
    volume,
    node,
    action: isAttach ? 'attach_volume' : 'detach_volume',
    holder: error === 'mapped-here' ? log.ids.instance(node ?? '') : holderId(log, volume),
    status: statusOf(log, volume),
  });
}

/** How gophercloud words the refusal that the event delivers, if `error` is that refusal. */
export function httpError(log: Logger, error: ProviderError): string | null {
  const code = noteOf(log.event, 'cloud-replied')?.answer.error;
  const request = answeredCall(log);
  if (code !== error || !request) return null;
  // The in-tree provider reads a volume by listing them all.
  const isList = request.call === 'DescribeVolumes' && !log.run.config.csi;
  const [verb, url] = routeOf(log, isList ? { ...request, byName: true } : request);
  if (code === 'no-reply') return log.text(HTTP_ERRORS.unanswered, { verb, url });
  const status = Number(codeOf(code)) as keyof typeof FAULTS;
  const fault = FAULTS[status];
  return log.text(log.knows(HTTP_ERRORS[fault]) ? HTTP_ERRORS[fault] : HTTP_ERRORS.unexpected, {
    method: verb.toUpperCase(),
    url,
    status,
    expected: request.call === 'AttachVolume' ? '200' : GAP,
    body: `{"${fault}": {"message": ${JSON.stringify(refusalText(log, request, code))}, "code": ${status}}}`,
  });
}
