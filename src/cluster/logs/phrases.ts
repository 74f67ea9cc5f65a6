import { podName } from '../../model/api-server/pod-identity.ts';
import { PROFILES } from '../../versions/profiles.ts';
import { NAMESPACE } from '../identities.ts';
import { goDuration, goTime, quote } from './go-format.ts';
import type { Entry, Scene } from './scene.ts';

export const CONTROLLER_LOGGER = { logger: 'persistentvolume-attach-detach-controller' };

/** From 1.7 the operations word their messages through `GenerateMsgDetailed`. */
export function hasDetailedMessages({ minor }: Scene): boolean {
  return minor >= 7;
}

/** The controller's structured lines were read in 1.30 and later. The one profile that has them is far past that. */
export function hasStructuredLines({ minor }: Scene): boolean {
  return minor >= 30;
}

/** Today's sidecars and driver write structured lines, and call EC2 through version 2 of the Go SDK. */
export function hasModernDriver({ csiYear }: Scene): boolean {
  return csiYear !== null && csiYear >= 2026;
}

/** klog's `KObj`. */
export function podKey(uid: string): string {
  return `${NAMESPACE}/${podName(uid)}`;
}

/** The generator was split from the executor for 1.6. */
export function operationsFile({ minor }: Scene): string {
  return minor >= 6 ? 'operation_generator' : 'operation_executor';
}

/** The parts of a message about one volume, under the names that each era gives them. */
export function phrasesFor({ ids }: Scene, volume: string, node: string, uid = '') {
  const [unique, pv] = [quote(ids.uniqueName(volume)), quote(ids.pv(volume))];
  const pod = uid === '' ? '' : `pod ${quote(podName(uid))} (UID: ${quote(ids.podUid(uid))})`;
  const spec = `${unique} (spec.Name: ${pv})`;
  // With no suffix, the space before it stays.
  const detailed =
    (subject: string) =>
    (prefix: string, suffix = '') =>
      `${prefix} for volume ${pv} (UniqueName: ${unique}) ${subject} ${suffix}`;
  return {
    unique,
    pv,
    pod,
    spec,
    node: quote(node),
    specAndPod: `${spec} ${pod}`,
    fromNode: detailed(`from node ${quote(node)}`),
    onNode: detailed(`on node ${quote(node)}`),
    forPod: detailed(pod),
  };
}

/** The line that the operation table writes for every failure. `slot` is the actor that has begun to back off. */
export function operationFailure(
  scene: Scene,
  slot: { readonly kind: string },
  volume: string,
  error: string,
  podUid = '',
): Entry {
  const { run, event, ids, minor, csiYear } = scene;
  const [backoffMs = 0] = event.steps
    .filter(({ actor }) => actor.kind === slot.kind && actor.names[0] === volume)
    .flatMap(({ edge }) => edge?.effects ?? [])
    .flatMap((effect) => (effect.do === 'set-timer' ? [effect.delayMs] : []));
  const until = goTime(event.atMs + backoffMs, PROFILES[run.scenario.profile].year);
  const unique = ids.uniqueName(volume);
  const key =
    csiYear !== null && minor >= 21 ? `{volumeName:${unique} podName:${podUid} nodeName:}` : quote(unique);
  const failed = `Operation for ${quote(key)} failed.`;
  const retry = `No retries permitted until ${until} (durationBeforeRetry ${goDuration(backoffMs)}).`;
  return {
    file: 'nestedpendingoperations',
    severity: 'E',
    message: `${failed} ${retry} Error: ${minor >= 9 && !hasStructuredLines(scene) ? quote(error) : error}`,
    gist: `${failed} ${error}`,
  };
}
