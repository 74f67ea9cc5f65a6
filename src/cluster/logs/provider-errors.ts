import type { Ec2Error } from '../../model/cloud/records.ts';
import type { ProviderError } from '../../model/controller/operation-results.ts';
import { noteOf } from '../../model/trace.ts';
import { allNodes } from '../../model/world.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote } from './go-format.ts';
import { hasModernDriver } from './phrases.ts';
import { attachmentOn, frameOf, type Scene } from './scene.ts';

/** The call whose reply the event delivers, as EC2 served it. */
export function answeredCall({ event }: Scene) {
  return event.cause ? noteOf(event.cause, 'ec2-served') : undefined;
}

/** Who held the volume when EC2 served the call. */
export function holderId(scene: Scene, volume: string): string {
  const node = frameOf(scene, volume, scene.event.cause ?? scene.event)?.aws.attachment?.node;
  return node === undefined ? GAP : scene.ids.instance(node);
}

function refusalText(scene: Scene, volume: string, code: Ec2Error): string {
  const request = answeredCall(scene)?.request;
  const [disk, instance] = [scene.ids.disk(volume), scene.ids.instance(request?.nodes[0] ?? '')];
  switch (code) {
    case 'RequestLimitExceeded':
      return 'Request limit exceeded.';
    case 'InvalidVolume.NotFound':
      return `The volume '${disk}' does not exist.`;
    case 'InvalidInstanceID.NotFound':
      return `The instance ID '${instance}' does not exist`;
    case 'InvalidVolume.ZoneMismatch':
      return `The volume '${disk}' is not in the same availability zone as instance '${instance}'`;
    case 'VolumeInUse':
      return request?.call === 'DeleteVolume'
        ? `Volume ${disk} is currently attached to ${holderId(scene, volume)}`
        : `${disk} is already attached to an instance`;
    case 'InvalidParameterValue':
      return `Invalid value '${request?.device}' for unixDevice. Attachment point ${request?.device} is already in use`;
    case 'AttachmentLimitExceeded': {
      const limit = allNodes(scene.run.scenario).find(({ name }) => name === request?.nodes[0])?.attachLimit;
      return `You may attach up to ${limit ?? GAP} devices for this instance type. ${GAP}`;
    }
    case 'IncorrectState': {
      const state = frameOf(scene, volume, scene.event.cause ?? scene.event)?.aws.state;
      if (state === 'deleting') return GAP;
      if (request?.call === 'AttachVolume') return `Instance '${instance}' is not 'running'.`;
      // EC2 left out the space in 2016 and 2017.
      return `Volume '${disk}'${scene.minor <= 8 ? '' : ' '}is in the 'available' state.`;
    }
    default:
      return GAP;
  }
}

/** How the Go SDK words the refusal that the event delivers, if `error` is that refusal. */
export function sdkError(scene: Scene, volume: string, error: ProviderError): string | null {
  const code = noteOf(scene.event, 'ec2-replied')?.answer.error;
  if (code !== error) return null;
  if (code === 'RequestError') return `${code}: ${GAP}`;
  const operation = `operation error EC2: ${scene.event.route.about.call}`;
  if (code === 'RequestCanceled') return `${operation}, ${GAP} context deadline exceeded`;
  const status = code === 'RequestLimitExceeded' ? 503 : 400;
  const refusal = `${code}: ${refusalText(scene, volume, code)}`;
  if (!hasModernDriver(scene)) return `${refusal}\n\tstatus code: ${status}, request id: `;
  return `${operation}, https response error StatusCode: ${status}, RequestID: , api error ${refusal}`;
}

/** For errors that the provider wraps in words which our sources do not give. */
export function wrappedError(scene: Scene, volume: string, error: ProviderError): string {
  const refusal = sdkError(scene, volume, error);
  return refusal === null ? GAP : `${GAP} ${refusal}`;
}

/** A dangling error follows the look-up of the instance that the pre-check named. */
function namedHolder(scene: Scene): string {
  return answeredCall(scene)?.request.nodes[0] ?? '';
}

export function danglingCaution(scene: Scene, volume: string, error: ProviderError): string | null {
  return error === 'dangling' && !attachmentOn(scene, volume, namedHolder(scene))
    ? CAUTIONS.staleHolder
    : null;
}

export function attachError(scene: Scene, volume: string, node: string, error: ProviderError): string {
  const { ids, minor } = scene;
  const attaching = `Error attaching EBS volume ${quote(ids.disk(volume))}`;
  const target = `to instance ${quote(ids.instance(node))}`;
  if (error === 'dangling') {
    const holder = quote(ids.instance(namedHolder(scene)));
    return `${quote(attaching)} ${target} since volume is currently attached to ${holder}`;
  }
  const refusal =
    answeredCall(scene)?.request.call === 'AttachVolume' ? sdkError(scene, volume, error) : null;
  if (refusal !== null && minor <= 4) return `Error attaching EBS volume: ${refusal}`;
  if (refusal !== null && minor >= 7 && error === 'VolumeInUse') {
    const holder = quote(holderId(scene, volume));
    return `${attaching} ${target}: ${quote(refusal)}. The volume is currently attached to instance ${holder}`;
  }
  return wrappedError(scene, volume, error);
}

export function deleteError(scene: Scene, volume: string, error: ProviderError): string {
  const { ids, minor } = scene;
  if (error === 'dangling') {
    const holder = quote(ids.instance(namedHolder(scene)));
    return `Error deleting EBS volume ${quote(ids.disk(volume))} since volume is currently attached to ${holder}`;
  }
  const refusal =
    answeredCall(scene)?.request.call === 'DeleteVolume' ? sdkError(scene, volume, error) : null;
  return refusal !== null && minor <= 4
    ? `error deleting EBS volumes: ${refusal}`
    : wrappedError(scene, volume, error);
}
