import { to } from '../../model/addresses.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import { isTimer } from '../../model/wiring.ts';
import { nodeIn } from '../history.ts';
import { CAUTIONS } from './cautions.ts';
import { quote } from './go-format.ts';
import { NAMESPACE } from './identities.ts';
import { asOf, frameOf, podRef, type Scene, type Writer } from './scene.ts';

/** Upstream's list of unattached volumes holds all of the pod's volumes, attached or not. */
function volumeLists(scene: Scene, uid: string, node: string) {
  const all = asOf(scene.run.history.pods.get(uid), scene.event.index)?.view.volumes ?? [];
  const unmounted = all.filter((volume) => {
    const frame = frameOf(scene, volume);
    return !(frame && nodeIn(frame, node)?.kubelet?.mounted.includes(uid));
  });
  return { unmounted: `[${unmounted.join(' ')}]`, unattached: `[${all.join(' ')}]` };
}

function timeoutText(minor: number, pod: string, { unmounted, unattached }: ReturnType<typeof volumeLists>) {
  if (minor >= 16)
    return `unmounted volumes=${unmounted}, unattached volumes=${unattached}: timed out waiting for the condition`;
  const name = (minor >= 5 ? [NAMESPACE, pod] : [pod, NAMESPACE]).map(quote).join('/');
  const expired = 'timeout expired waiting for volumes to';
  return minor >= 10
    ? `${expired} attach or mount for pod ${name}. list of unmounted volumes=${unmounted}. list of unattached volumes=${unattached}`
    : `${expired} attach/mount for pod ${name}. list of unattached/unmounted volumes=${unmounted}`;
}

/** What a pod worker posts when `WaitForAttachAndMount` times out. */
export function mountTimeoutWriter(): Writer {
  return (scene, { kind, names: [uid = '', node = ''] }, { message }) => {
    if (kind !== to.podWorker.kind || !isTimer(message, 'mountTimeout')) return;
    const { minor, ids } = scene;
    const pod = podName(uid);
    const text = timeoutText(minor, pod, volumeLists(scene, uid, node));
    const unable =
      minor >= 16
        ? 'Unable to attach or mount volumes'
        : `Unable to mount volumes for pod "${pod}_${NAMESPACE}(${ids.podUid(uid)})"`;
    const about = { object: podRef(uid), type: 'Warning', from: 'kubelet' } as const;
    scene.post({
      ...about,
      reason: 'FailedMount',
      message: `${unable}: ${text}`,
      caution: CAUTIONS.mountTimeout,
    });
    if (minor <= 4)
      scene.post({
        ...about,
        reason: 'FailedSync',
        message: `Error syncing pod, skipping: ${text}`,
        caution: null,
      });
  };
}
