import { to } from '../../../model/addresses.ts';
import type { KubeletError } from '../../../model/node/mount-operation.ts';
import type { Operation } from '../../../model/operation-slot.ts';
import { DRIVER_NAME } from '../../identities.ts';
import { CAUTIONS } from '../cautions.ts';
import { GAP, quote, structured } from '../go-format.ts';
import { hasModernDriver, hasStructuredLines } from '../phrases.ts';
import type { Failure } from '../provider.ts';
import { nodeFrameOf, nodePluginSource, sentBy, type Scene, type Writer } from '../scene.ts';
import { grpcError } from './driver-lines.ts';
import { BEING_DELETED, rpcError } from './rpc-errors.ts';

/** The errors that the node plugin returns. */
function pluginError(scene: Scene, volume: string, node: string, error: KubeletError): Failure | null {
  const noDevice = `Failed to find device path ${nodeFrameOf(scene, volume, node)?.va?.device ?? GAP}.`;
  const code = hasModernDriver(scene) ? 'NotFound' : GAP;
  switch (error) {
    case 'device-vanished':
      return rpcError(code, `${noDevice} ${GAP}`);
    case 'wrong-serial': {
      const serial = scene.ids.disk(volume).replace('-', '');
      return rpcError(
        code,
        `${noDevice} ${GAP} refusing to mount ${GAP} because it claims to be ${GAP} but should be ${serial}`,
      );
    }
    case 'unmount-failed':
      return rpcError('Internal', GAP);
    default:
      return null;
  }
}

/** The Node authorizer answers for an object that does not exist as for one that belongs to another node. */
function missingAttachment({ ids }: Scene, volume: string, node: string): Failure {
  const name = ids.attachment(volume, node);
  const forbidden = `volumeattachments.storage.k8s.io ${quote(name)} is forbidden`;
  const denied = `User "system:node:${node}" cannot get resource "volumeattachments" in API group "storage.k8s.io" at the cluster scope`;
  const reason = `no relationship found between node '${node}' and this object`;
  return {
    text: `volume ${ids.disk(volume)} has GET error for volume attachment ${name}: ${forbidden}: ${denied}: ${reason}`,
    caution: CAUTIONS.notPermissions,
  };
}

function notAttachedText(scene: Scene, volume: string, node: string): string {
  if (nodeFrameOf(scene, volume, node)?.va?.deleting) return BEING_DELETED;
  const { ids } = scene;
  return hasStructuredLines(scene)
    ? `volume ${ids.disk(volume)} is not attached for volume attachment ${ids.attachment(volume, node)}`
    : GAP;
}

/** The step at which a kubelet operation failed, and its error. Null for the errors that the in-tree code has too. */
export function kubeletFailure(
  scene: Scene,
  volume: string,
  node: string,
  operation: Operation,
  error: KubeletError,
): (Failure & { readonly step: string }) | null {
  const waiting = 'MountVolume.WaitForAttach';
  if (error === 'va-missing') return { step: waiting, ...missingAttachment(scene, volume, node) };
  if (error === 'va-not-attached')
    return { step: waiting, text: notAttachedText(scene, volume, node), caution: null };
  const step =
    operation === 'mount'
      ? 'MountVolume.MountDevice'
      : operation === 'unmount'
        ? 'UnmountVolume.TearDown'
        : 'UnmountDevice';
  if (error === 'plugin-down')
    return {
      step,
      text: `${GAP} driver name ${DRIVER_NAME} not found in the list of registered CSI drivers`,
      caution: null,
    };
  const failure = pluginError(scene, volume, node, error);
  return failure && { step, ...failure };
}

function staged(scene: Scene, volume: string, node: string): void {
  const disk = nodeFrameOf(scene, volume, node)?.mount?.disk ?? volume;
  scene.log(nodePluginSource(node), {
    file: 'node',
    message: hasModernDriver(scene)
      ? structured('NodeStageVolume: staging volume', {
          source: GAP,
          volumeID: scene.ids.disk(volume),
          target: GAP,
          fstype: 'ext4',
        })
      : `NodeStageVolume: formatting ${GAP} and mounting at ${GAP}`,
    caution: disk === volume ? null : CAUTIONS.wrongLink,
  });
}

/** The driver's node plugin, which the model has as the kubelet's calls to it. */
export function nodePluginWriter(): Writer {
  return (scene, { kind, names: [volume = '', node = ''] }, edge) => {
    if (kind !== to.mountOperation.kind) return;
    if (sentBy(edge, to.volumeManager, 'DEVICE_MOUNTED')) staged(scene, volume, node);
    if (sentBy(edge, to.volumeManager, 'DEVICE_UNMOUNTED')) {
      const unmounting = 'NodeUnstageVolume: unmounting';
      const message = hasModernDriver(scene)
        ? structured(unmounting, { target: GAP })
        : `${unmounting} ${GAP}`;
      scene.log(nodePluginSource(node), { file: 'node', message });
    }
    for (const note of edge.notes) {
      const failure =
        note.kind === 'kubelet-finished' && note.error && pluginError(scene, volume, node, note.error);
      if (failure) scene.log(nodePluginSource(node), grpcError(scene, failure));
    }
  };
}
