import { podName } from '../../model/api-server/pod-identity.ts';
import { PROFILES } from '../../scenario/names.ts';
import { goDuration, goTime, quote } from './go-format.ts';
import type { Entry, Scene } from './scene.ts';

/** From 1.7 the operations word their messages through `GenerateMsgDetailed`. */
export function hasDetailedMessages({ minor }: Scene): boolean {
  return minor >= 7;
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
  { run, event, ids, minor }: Scene,
  slot: { readonly kind: string },
  volume: string,
  error: string,
): Entry {
  const [backoffMs = 0] = event.steps
    .filter(({ actor }) => actor.kind === slot.kind && actor.names[0] === volume)
    .flatMap(({ edge }) => edge?.effects ?? [])
    .flatMap((effect) => (effect.do === 'set-timer' ? [effect.delayMs] : []));
  const until = goTime(event.atMs + backoffMs, PROFILES[run.scenario.profile].year);
  const failed = `Operation for ${quote(quote(ids.uniqueName(volume)))} failed.`;
  const retry = `No retries permitted until ${until} (durationBeforeRetry ${goDuration(backoffMs)}).`;
  return {
    file: 'nestedpendingoperations',
    severity: 'E',
    message: `${failed} ${retry} Error: ${minor >= 9 ? quote(error) : error}`,
    gist: `${failed} ${error}`,
  };
}
