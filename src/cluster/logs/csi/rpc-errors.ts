import type { ProviderError } from '../../../model/controller/operation-results.ts';
import type { Rpc } from '../../../model/csi/attacher.ts';
import { CAUTIONS } from '../cautions.ts';
import { GAP, quote } from '../go-format.ts';
import { hasModernDriver } from '../phrases.ts';
import { answeredCall, holderId, sdkError } from '../provider-errors.ts';
import type { Failure } from '../provider.ts';
import type { Scene } from '../scene.ts';

export const BEING_DELETED = 'volume attachment is being deleted';

export interface Call {
  readonly rpc: Rpc | 'delete';
  readonly volume: string;
  /** Empty for a delete. */
  readonly node: string;
}

export function rpcError(code: string, description: string, caution: string | null = null): Failure {
  return { text: `rpc error: code = ${code} desc = ${description}`, caution };
}

/** The driver's `Internal` error, around the one that its cloud package returned. */
export function internalError(
  { ids }: Scene,
  { rpc, volume, node }: Call,
  cause: string,
  caution?: string | null,
): Failure {
  const [disk, instance] = [quote(ids.disk(volume)), quote(ids.instance(node))];
  const action = {
    publish: `attach volume ${disk} to node ${instance}`,
    unpublish: `detach volume ${disk} from node ${instance}`,
    delete: `delete volume ID ${disk}`,
  }[rpc];
  return rpcError('Internal', `Could not ${action}: ${cause}`, caution);
}

/** How the cloud package words the refusal that the event delivers. */
function cloudError(scene: Scene, { volume, node }: Call, error: ProviderError): string {
  const refusal = sdkError(scene, volume, error);
  if (refusal === null) return GAP;
  const [disk, instance] = [quote(scene.ids.disk(volume)), quote(scene.ids.instance(node))];
  switch (answeredCall(scene)?.request.call) {
    case 'AttachVolume':
      return `could not attach volume ${disk} to node ${instance}: ${refusal}`;
    case 'DetachVolume':
      return `could not detach volume ${disk} from node ${instance}: ${refusal}`;
    case 'DeleteVolume':
      return `DeleteDisk could not delete volume: ${refusal}`;
    case 'DescribeInstances':
      return hasModernDriver(scene) ? `${GAP} ${refusal}` : `error listing AWS instances: ${quote(refusal)}`;
    default:
      return refusal;
  }
}

/** What the driver returns for an error that it meets in this event. `stateSeen` is from its last poll. */
export function driverError(scene: Scene, call: Call, error: ProviderError, stateSeen = GAP): Failure {
  const { ids, csiYear } = scene;
  const disk = ids.disk(call.volume);
  if (error === 'call-in-flight')
    return rpcError('Aborted', `An operation with the given Volume ${disk} already exists`);
  if (error === 'already-listed') {
    const cause = `attachment of disk ${quote(disk)} failed, expected device to be attached but was ${stateSeen}`;
    return internalError(scene, call, cause, stateSeen === 'attaching' ? CAUTIONS.merelySlow : null);
  }
  if (error === 'VolumeInUse' && call.rpc === 'publish' && !hasModernDriver(scene)) {
    // The first form is in aws-ebs-csi-driver#535. The second gives nothing but the holder's id.
    return csiYear === 2019
      ? rpcError('AlreadyExists', 'Resource already exists', CAUTIONS.hiddenInUse)
      : rpcError('FailedPrecondition', holderId(scene, call.volume), CAUTIONS.hiddenInUse);
  }
  if (error === 'AttachmentLimitExceeded' && hasModernDriver(scene)) {
    const subject = `volume ${quote(disk)} on node ${quote(ids.instance(call.node))}`;
    const refusal = sdkError(scene, call.volume, error) ?? GAP;
    return rpcError(
      'ResourceExhausted',
      `Attachment limit exceeded for ${subject}: attachment limit exceeded: ${refusal}`,
    );
  }
  if (scene.event.route.about.detail?.startsWith('precheck')) {
    return error === 'instance-not-found'
      ? rpcError('NotFound', `Instance ${quote(ids.instance(call.node))} not found`)
      : rpcError(
          'Internal',
          `Could not get volume with ID ${quote(disk)}: ${cloudError(scene, call, error)}`,
        );
  }
  if (error === 'instance-not-found' && call.rpc === 'publish') return rpcError(GAP, GAP);
  return internalError(scene, call, cloudError(scene, call, error));
}

/**
 * The model hands on an error's kind, where the real components copy its whole text from the driver to the sidecar, and
 * on into the VolumeAttachment. This keeps the latest text of each kind for those who read it later.
 */
export class ErrorTexts {
  readonly #latest = new Map<string, Failure>();

  keep(call: Call, error: ProviderError, failure: Failure): Failure {
    this.#latest.set(keyOf(call, error), failure);
    return failure;
  }

  recall(call: Call, error: ProviderError): Failure {
    return this.#latest.get(keyOf(call, error)) ?? { text: GAP, caution: null };
  }
}

function keyOf({ rpc, volume, node }: Call, error: ProviderError): string {
  return JSON.stringify([rpc, volume, node, error]);
}
