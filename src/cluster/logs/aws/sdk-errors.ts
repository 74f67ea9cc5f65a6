import { GAP } from '../../../model/log/message.ts';
import { EC2_ERRORS } from '../../../model/providers/aws/ec2/messages.ts';
import type { CloudError, ProviderError } from '../../../model/providers/errors.ts';
import { noteOf } from '../../../model/trace.ts';
import { allNodes } from '../../../scenario/inventory.ts';
import { answeredCall, holderId, whenServed } from '../cloud-calls.ts';
import { Logger } from '../logger.ts';

const STATUSES: Partial<Record<CloudError, number>> = {
  RequestLimitExceeded: 503,
  UnauthorizedOperation: 403,
};

export function refusalText(
  log: Logger,
  volume: string,
  code: CloudError,
  request = answeredCall(log),
): string {
  const { call, nodes: [node] = [], device = '' } = request ?? {};
  const state = whenServed(log, volume)?.state;
  const messages = {
    RequestLimitExceeded: EC2_ERRORS.throttled,
    'InvalidVolume.NotFound': EC2_ERRORS.noVolume,
    'InvalidInstanceID.NotFound': EC2_ERRORS.noInstance,
    'InvalidVolume.ZoneMismatch': EC2_ERRORS.zoneMismatch,
    VolumeInUse: call === 'DeleteVolume' ? EC2_ERRORS.attachedTo : EC2_ERRORS.alreadyAttached,
    InvalidParameterValue: EC2_ERRORS.deviceInUse,
    AttachmentLimitExceeded: EC2_ERRORS.limitExceeded,
    UnauthorizedOperation: EC2_ERRORS.denied,
    IncorrectState:
      state === 'deleting' || state === 'creating'
        ? null
        : call === 'AttachVolume'
          ? EC2_ERRORS.notRunning
          : EC2_ERRORS.isAvailable,
  };
  const message = code in messages && messages[code as keyof typeof messages];
  const limit = allNodes(log.run.scenario).find(({ name }) => name === node)?.attachLimit ?? GAP;
  return message ? log.text(message, { volume, node, device, limit, holder: holderId(log, volume) }) : GAP;
}

/** How the Go SDK words the refusal that the event delivers, if `error` is that refusal. */
export function sdkError(log: Logger, volume: string, error: ProviderError): string | null {
  const code = noteOf(log.event, 'cloud-replied')?.answer.error;
  const { call = '' } = log.event.route.about;
  if (code !== error) return null;
  if (code === 'RequestError') return log.text(EC2_ERRORS.unanswered, { call });
  if (code === 'RequestCanceled') return log.text(EC2_ERRORS.canceled, { call });
  return log.text(EC2_ERRORS.refused, {
    call,
    code,
    status: STATUSES[code] ?? 400,
    text: refusalText(log, volume, code),
  });
}
