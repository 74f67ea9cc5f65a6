import { to } from '../../model/addresses.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import type { PodEvent } from '../../model/api-server/pod.ts';
import { isTimer } from '../../model/wiring.ts';
import { NAMESPACE } from '../identities.ts';
import { CAUTIONS } from './cautions.ts';
import { GAP, quote, structured } from './go-format.ts';
import { hasStructuredLines, podKey } from './phrases.ts';
import {
  asOf,
  CONTROLLER_SOURCE,
  kubeletSource,
  nodeFrameOf,
  podRef,
  sentBy,
  type Scene,
  type Writer,
} from './scene.ts';

/** Upstream's list of unattached volumes holds all of the pod's volumes, attached or not. */
function volumeLists(scene: Scene, uid: string, node: string) {
  const all = asOf(scene.run.history.pods.get(uid), scene.event.index)?.view.volumes ?? [];
  const unmounted = all.filter((volume) => !nodeFrameOf(scene, volume, node)?.kubelet?.mounted.includes(uid));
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

/** Today a timeout posts no event. The list of unattached volumes is left open, as the model does not keep it. */
function logTimeout(scene: Scene, uid: string, node: string): void {
  const lists = `unmounted volumes=${volumeLists(scene, uid, node).unmounted}, unattached volumes=[${GAP}]`;
  const err = `${lists}, failed to process volumes=[]: context deadline exceeded`;
  scene.log(kubeletSource(node), {
    file: 'pod_workers',
    severity: 'E',
    message: structured('Error syncing pod, skipping', {
      err,
      pod: podKey(uid),
      podUID: scene.ids.podUid(uid),
    }),
    caution: CAUTIONS.mountTimeout,
  });
}

/** Pod GC. Only its structured line is known. */
export function podGcWriter(): Writer {
  return (scene, { kind, names: [uid = ''] }, edge) => {
    if (kind !== to.podLifecycle.kind || !hasStructuredLines(scene)) return;
    if (!sentBy<PodEvent & { type: 'DELETE' }>(edge, to.pod, 'DELETE')?.message.force) return;
    const fields = { logger: 'pod-garbage-collector-controller', pod: podKey(uid) };
    scene.log(CONTROLLER_SOURCE, {
      file: 'gc_controller',
      message: structured('PodGC is force deleting Pod', fields),
    });
  };
}

/** What a pod worker posts when `WaitForAttachAndMount` times out. */
export function mountTimeoutWriter(): Writer {
  return (scene, { kind, names: [uid = '', node = ''] }, { message }) => {
    if (kind !== to.podWorker.kind || !isTimer(message, 'mountTimeout')) return;
    if (!scene.run.config.postsMountTimeout) {
      logTimeout(scene, uid, node);
      return;
    }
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
