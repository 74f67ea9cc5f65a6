import type { Address } from '../../engine/outputs.ts';
import { toApi } from '../api-server/addresses.ts';
import type { NodeRead } from '../api-server/node-object.ts';
import type { Config } from '../config.ts';
import { flexible } from '../events.ts';
import { send, type Output } from '../wiring.ts';

/** `verifyVolumeIsSafeToDetach`: the controller's half of the handshake is a live read of `volumesInUse`. */
export function readNodeBeforeDetach(
  replyTo: Address<NodeRead>,
  volume: string,
  node: string,
  { ms }: Config,
): Output {
  const route = flexible({ actor: 'controller', kind: 'node-read', volume, node });
  return send(
    toApi.nodeObject(node),
    { type: 'GET', volume, replyTo, route },
    ms.apiLatency,
    flexible({ actor: 'api', kind: 'get-node', volume, node, detail: 'controller' }),
  );
}
