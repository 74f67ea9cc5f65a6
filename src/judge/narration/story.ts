import type { Ec2Error } from '../../model/cloud/records.ts';
import type { Config } from '../../model/config.ts';
import type { ProviderError } from '../../model/controller/operation-results.ts';
import { formatSpan } from '../../scenario/text.ts';
import { TIMINGS } from '../../scenario/timings.ts';
import type { RunEvent } from '../types.ts';

/** One event in words. The sentence is made only when someone asks, since a run has thousands of events. */
export interface Story extends Pick<RunEvent, 'label' | 'weight' | 'tone'> {
  readonly says: () => string;
}

export function major(label: string, says: () => string, tone: Story['tone'] = 'normal'): Story {
  return { label, weight: 'major', tone, says };
}

export function minor(label: string, says: () => string, tone: Story['tone'] = 'normal'): Story {
  return { label, weight: 'minor', tone, says };
}

/** The controller's wait for an unmount, which a scenario may make longer or shorter than its usual six minutes. */
export function unmountTimerWords({ ms }: Config): { readonly name: string; readonly isUp: string } {
  if (ms.maxWaitForUnmount === TIMINGS.maxWaitForUnmount.defaultMs)
    return { name: 'six-minute timer', isUp: 'six minutes are up' };
  const length = formatSpan(ms.maxWaitForUnmount);
  return { name: `${length} timer`, isUp: `wait of ${length} is up` };
}

export const EC2_REASONS: Readonly<Record<Ec2Error, string>> = {
  RequestLimitExceeded: 'the account is over its request limit',
  'InvalidVolume.NotFound': 'the volume does not exist',
  'InvalidInstanceID.NotFound': 'the instance does not exist',
  'InvalidVolume.ZoneMismatch': 'the volume and the instance are in different zones',
  IncorrectState: 'the volume or the instance is not in a state for it',
  VolumeInUse: 'the volume still has an attachment',
  InvalidParameterValue: 'that device name is already taken on the instance',
  AttachmentLimitExceeded: 'the instance has no room for another volume',
  'InvalidAttachment.NotFound': 'the volume is attached to another instance',
  RequestError: 'no reply ever came',
  RequestCanceled: 'the driver gets no usable answer to a Describe call within its 30 s limit',
};

const PROVIDER_REASONS: Readonly<Record<ProviderError, string>> = {
  ...EC2_REASONS,
  'instance-not-found': 'the provider cannot find the instance',
  'no-device-name': 'no device name is left',
  'already-listed': 'the instance already lists the volume, yet it does not read as attached',
  'not-available': 'the volume is not available',
  dangling: 'the pre-check finds the volume attached',
  'poll-timeout': 'EC2 did not finish before the polls ran out',
  'wrong-attachment': 'EC2 reports another device or instance than the one asked for',
  'still-in-use': 'the node still lists the volume as in use',
  'va-being-deleted': 'the VolumeAttachment is being deleted',
  'va-timeout': 'the attacher did not finish in time',
  'va-exists': 'it still has a VolumeAttachment',
  'pv-deleted': 'the PV is gone or being deleted',
  'no-csi-node': 'no CSINode entry of the driver gives the instance id of the node',
  'deadline-exceeded': 'the deadline of the call passes before the driver answers',
  'driver-unavailable': 'the driver went away during the call',
  'call-in-flight': 'an earlier call for the volume is still in flight',
  'stuck-attaching': 'it had been attaching for over 90 s, so the driver detached it',
  'node-not-found': 'the Node object is gone, so the safety check cannot pass',
};

export function isEc2Error(error: ProviderError): error is Ec2Error {
  return error in EC2_REASONS;
}

/** Why a provider operation failed, as a clause, with EC2's code where there is one. */
export function reasonFor(error: ProviderError): string {
  return isEc2Error(error) && error !== 'RequestCanceled'
    ? `${PROVIDER_REASONS[error]} (${error})`
    : PROVIDER_REASONS[error];
}
