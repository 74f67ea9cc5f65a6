/** EC2's error codes, each with its reason as a clause. The last two are the SDK's own. */
const EC2_ERRORS = {
  RequestLimitExceeded: 'the account is over its request limit',
  'InvalidVolume.NotFound': 'the volume does not exist',
  'InvalidInstanceID.NotFound': 'the instance does not exist',
  'InvalidVolume.ZoneMismatch': 'the volume and the instance are in different zones',
  IncorrectState: 'the volume or the instance is not in a state for it',
  VolumeInUse: 'the volume still has an attachment',
  InvalidParameterValue: 'that device name is already taken on the instance',
  AttachmentLimitExceeded: 'the instance has no room for another volume',
  'InvalidAttachment.NotFound': 'the volume is attached to another instance',
  UnauthorizedOperation: 'the caller lacks the permission',
  IdempotentParameterMismatch: 'the client token was used for a disk that is gone, or in another zone',
  RequestError: 'no reply ever came',
  RequestCanceled: 'the driver gets no usable answer to a Describe call within its 30 s limit',
};

/** OpenStack tells its refusals apart by their text alone, so the names here are ours. */
const OPENSTACK_ERRORS = {
  'no-such-volume': 'the volume does not exist',
  'no-such-server': 'the server does not exist',
  'no-such-mapping': 'Nova does not have the volume on that server',
  'server-busy': 'the server is in no state for it',
  'mapped-here': 'Nova has the volume on that server already',
  'mapped-elsewhere': 'Nova has the volume on another server',
  'wrong-status': 'the volume’s status does not allow it',
  'too-many-disks': 'the server has no room for another disk',
  forbidden: 'the policy does not allow it',
  'no-reply': 'no reply ever came',
};

const HTTP_STATUSES: Partial<Record<CloudError, number>> = {
  'no-such-volume': 404,
  'no-such-server': 404,
  'no-such-mapping': 404,
  'server-busy': 409,
  'mapped-here': 400,
  'mapped-elsewhere': 400,
  'wrong-status': 400,
  'too-many-disks': 403,
  forbidden: 403,
};

export const CLOUD_ERRORS = { ...EC2_ERRORS, ...OPENSTACK_ERRORS };

/** Why an attach, a detach or a delete failed, on either side of the seam. */
const PROVIDER_ERRORS = {
  ...CLOUD_ERRORS,
  'instance-not-found': 'the provider cannot find the instance',
  'no-device-name': 'no device name is left',
  'already-listed': 'the instance already lists the volume, yet it does not read as attached',
  'not-available': 'the volume is not available',
  dangling: 'the pre-check finds the volume attached',
  'poll-timeout': 'EC2 did not finish before the polls ran out',
  'wrong-attachment': 'EC2 reports another device or instance than the one asked for',
  'held-elsewhere': 'Cinder lists the volume on another server',
  'not-listed': 'Cinder does not list the volume on that server',
  'not-in-use': 'the volume’s status is not in-use',
  'still-attached': 'Cinder still lists an attachment',
  'wait-timeout': 'Cinder does not show it done within the allotted time',
  'still-in-use': 'the node still lists the volume as in use',
  'va-being-deleted': 'the VolumeAttachment is being deleted',
  'va-timeout': 'the attacher did not finish in time',
  'va-exists': 'it still has a VolumeAttachment',
  'pv-deleted': 'the PV is gone or being deleted',
  'no-csi-node': 'the node has no CSI plugin registered, so its instance id is not known',
  'deadline-exceeded': 'the deadline of the call passes before the driver answers',
  'driver-unavailable': 'the driver went away during the call',
  'call-in-flight': 'an earlier call for the volume is still in flight',
  'stuck-attaching': 'it had been attaching for over 90 s, so the driver detached it',
  'node-not-found': 'the Node object is gone, so the safety check cannot pass',
};

export type CloudError = keyof typeof CLOUD_ERRORS;
export type ProviderError = keyof typeof PROVIDER_ERRORS;

export function isCloudError(error: ProviderError): error is CloudError {
  return error in CLOUD_ERRORS;
}

export function meansNoSlot(error: ProviderError | null | undefined): boolean {
  return error === 'AttachmentLimitExceeded' || error === 'too-many-disks';
}

export function isUnanswered(error: ProviderError): boolean {
  return error === 'RequestError' || error === 'no-reply';
}

/** What the cloud itself calls a refusal: EC2's code, or OpenStack's HTTP status. */
export function codeOf(error: CloudError): string {
  return error === 'no-reply' ? 'no reply' : String(HTTP_STATUSES[error] ?? error);
}

/** Why a provider operation failed, as a clause, with the cloud's code where there is one. */
export function reasonFor(error: ProviderError): string {
  return isCloudError(error) && error !== 'RequestCanceled' && error !== 'no-reply'
    ? `${PROVIDER_ERRORS[error]} (${codeOf(error)})`
    : PROVIDER_ERRORS[error];
}
