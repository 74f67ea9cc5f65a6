import type { OfPair } from '../../../judge/summary/state-claims.ts';
import type { KubeletError } from '../../../model/kubelet/mount-operation.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import type { Purpose } from '../../../model/providers/openstack/calls.ts';
import { DRIVER_ERRORS, RPC_ERRORS } from '../../../model/providers/openstack/driver/messages.ts';
import { holderId } from '../cloud-calls.ts';
import { rpcError, type Call } from '../csi/rpc-errors.ts';
import type { Failure, Logger } from '../logger.ts';
import { httpError, purposeOf, statusOf } from './http-errors.ts';

const METHODS = {
  publish: 'ControllerPublishVolume',
  unpublish: 'ControllerUnpublishVolume',
  create: 'CreateVolume',
  delete: 'DeleteVolume',
} as const satisfies Record<Call['rpc'], string>;

/** The function of the driver that makes each call. */
const STEPS = {
  precheck: 'getVolume',
  lookup: 'getInstance',
  'attach-check': 'AttachVolume',
  attach: 'AttachVolume',
  'attach-poll': 'WaitDiskAttached',
  device: 'GetAttachmentDiskPath',
  'detach-lookup': 'getInstance',
  'detach-check': 'DetachVolume',
  detach: 'DetachVolume',
  'detach-poll': 'WaitDiskDetached',
  'delete-precheck': 'DeleteVolume',
  delete: 'DeleteVolume',
  'create-lookup': 'getVolumesByName',
  create: 'CreateVolume',
} as const satisfies Partial<Record<Purpose, keyof typeof RPC_ERRORS>>;

/** The reads whose 404 becomes gRPC's NotFound. Nova's own is wrapped, and so is not known for one. */
const TELLS_MISSING: readonly (Purpose | undefined)[] = [
  'precheck',
  'lookup',
  'detach-lookup',
  'detach-check',
  'detach-poll',
];

/** What the driver's `openstack` package returns. */
function innerError(log: Logger, call: Call, error: ProviderError): string {
  const purpose = purposeOf(log);
  const values = {
    ...call,
    holder: holderId(log, call.volume),
    status: statusOf(log, call.volume),
    error: httpError(log, error) ?? GAP,
  };
  const isPublish = call.rpc === 'publish';
  const own = {
    'held-elsewhere': DRIVER_ERRORS.heldElsewhere,
    'wait-timeout': isPublish ? DRIVER_ERRORS.attachTimeout : DRIVER_ERRORS.detachTimeout,
    'not-in-use': isPublish ? DRIVER_ERRORS.noPath : DRIVER_ERRORS.cannotDetach,
    'not-listed': isPublish ? DRIVER_ERRORS.pathElsewhere : DRIVER_ERRORS.notListed,
    'still-attached': DRIVER_ERRORS.stillAttached,
  };
  if (error in own) return log.text(own[error as keyof typeof own], values);
  if (purpose === 'attach') return log.text(DRIVER_ERRORS.attachRefused, values);
  return purpose === 'detach' ? log.text(DRIVER_ERRORS.detachRefused, values) : values.error;
}

interface DriverFailure {
  readonly failure: Failure;
  /** The step that failed and its own error, where the driver logs them before it returns. */
  readonly logged: { readonly step: string; readonly error: string } | null;
}

/** What the driver makes of an error that it meets in this event. */
export function driverFailure(log: Logger, call: Call, error: ProviderError): DriverFailure {
  const purpose = purposeOf(log);
  if (!purpose || !(purpose in STEPS)) return { failure: rpcError(log, GAP, GAP), logged: null };
  const step = STEPS[purpose as keyof typeof STEPS];
  const values = { ...call, rpc: METHODS[call.rpc], error: innerError(log, call, error) };
  const missing = { 'no-such-volume': RPC_ERRORS.noVolume, 'no-such-server': RPC_ERRORS.noServer };
  const caution = error === 'wait-timeout' && log.attachment(call) ? CAUTIONS.onlyTheWait : null;
  return {
    failure:
      error in missing && TELLS_MISSING.includes(purpose)
        ? rpcError(log, 'NotFound', log.text(missing[error as keyof typeof missing], values))
        : rpcError(log, 'Internal', log.text(RPC_ERRORS[step], values), caution),
    logged: step.startsWith('get') ? null : { step, error: values.error },
  };
}

/** The errors that the node plugin returns. */
export function nodePluginError(_: OfPair, error: KubeletError | null, log: Logger): Failure | null {
  if (error === 'unmount-failed') return rpcError(log, 'Internal', GAP);
  if (error === 'device-vanished') return rpcError(log, 'Internal', log.text(RPC_ERRORS.noDevice, {}));
  // The real node plugin makes neither check, so there is no wording for these.
  return error === 'call-in-flight' || error === 'wrong-serial' ? rpcError(log, GAP, GAP) : null;
}
