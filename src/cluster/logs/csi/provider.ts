import type { ProviderError } from '../../../model/controller/operation-results.ts';
import { DRIVER_NAME } from '../../identities.ts';
import { CAUTIONS } from '../cautions.ts';
import { GAP } from '../go-format.ts';
import { hasStructuredLines } from '../phrases.ts';
import type { Failure, Provider } from '../provider.ts';
import type { Scene } from '../scene.ts';
import { driverWriter } from './driver-lines.ts';
import { nodePluginWriter } from './node-lines.ts';
import { BEING_DELETED, ErrorTexts, type Call } from './rpc-errors.ts';
import { attacherWriter, provisionerWriter } from './sidecar-lines.ts';

function timeoutText(scene: Scene, { rpc, volume }: Call): string {
  const disk = scene.ids.disk(volume);
  const attaching = rpc === 'publish';
  if (hasStructuredLines(scene)) {
    // A detach has no PV at hand from which to learn the driver's name.
    const [driver, verb] = attaching ? [DRIVER_NAME, 'attach'] : ['unknown', 'detach'];
    return `timed out waiting for external-attacher of ${driver} CSI driver to ${verb} volume ${disk}`;
  }
  if (scene.minor >= 21) return `${attaching ? 'Attach' : 'Detach'} timeout for volume ${disk}`;
  return `${attaching ? 'attachment' : GAP} timeout for volume ${disk}`;
}

export function csiProvider(): Provider {
  const returned = new ErrorTexts();
  const saved = new ErrorTexts();
  const alreadyRead = new WeakSet<Failure>();

  function readByController(scene: Scene, call: Call, error: ProviderError): Failure {
    if (error === 'va-timeout')
      return { text: timeoutText(scene, call), caution: CAUTIONS.attachmentTimeout };
    if (error === 'va-being-deleted') return { text: BEING_DELETED, caution: null };
    const failure = saved.recall(call, error);
    const isOld = alreadyRead.has(failure);
    alreadyRead.add(failure);
    return { ...failure, caution: failure.caution ?? (isOld ? CAUTIONS.storedError : null) };
  }

  return {
    writers: [
      driverWriter(returned),
      attacherWriter(returned, saved),
      provisionerWriter(returned),
      nodePluginWriter(),
    ],
    attachFailed: (scene, { volume, node, error }) =>
      readByController(scene, { rpc: 'publish', volume, node }, error),
    detachFailed: (scene, { volume, node, error }) =>
      readByController(scene, { rpc: 'unpublish', volume, node }, error),
  };
}
