import { podName } from '../../model/api-server/pod-identity.ts';
import { noteOf } from '../../model/trace.ts';
import { indexOf, type Change, type History, type Since } from './history.ts';

export type Life = readonly Change<'pod'>[];

/** One stretch in which a pod serves. `until` is null if it still does at the end. */
export interface Service {
  readonly life: Life;
  readonly from: Since;
  readonly until: (Since & { readonly cause: 'deleted' | 'machine' }) | null;
}

/**
 * A pod serves while its containers really run and nobody has asked for its deletion. Its own status is no guide,
 * because that still says Running on a machine that is off.
 */
export function servicesOf(life: Life, { hosts }: History): Service[] {
  const { uid = '', node = null } = life.at(-1)?.view ?? {};
  const deleted = life.find(({ view }) => view.phase !== 'active');
  const services: Service[] = [];
  let from: Since | null = null;
  for (const change of (node === null ? undefined : hosts.get(node)) ?? []) {
    if (deleted && indexOf(change) >= indexOf(deleted)) break;
    const runs = change.view.containers.includes(uid);
    if (runs) from ??= change;
    if (runs || !from) continue;
    services.push({ life, from, until: { ...change, cause: 'machine' } });
    from = null;
  }
  if (from) services.push({ life, from, until: deleted ? { ...deleted, cause: 'deleted' } : null });
  return services;
}

/** When the pod last came to serve, if it still does at the end. */
export function servingSince(life: Life, history: History): number | undefined {
  const last = servicesOf(life, history).at(-1);
  return last?.until === null ? last.from.atMs : undefined;
}

export function isServing(life: Life, history: History): boolean {
  return servingSince(life, history) !== undefined;
}

/** Each pod, followed by those that its owner made to replace it. */
export function lineagesOf({ pods }: History): Life[][] {
  const byName = new Map<string, Life[]>();
  const lineages: Life[][] = [];
  for (const [uid, life] of pods) {
    const creation = life[0]?.event;
    const replaced = creation && noteOf(creation, 'pod-replaced');
    const lineage = (replaced && byName.get(replaced.pod)) || [];
    if (lineage.push(life) === 1) lineages.push(lineage);
    byName.set(podName(uid), lineage);
  }
  return lineages;
}

/** The pod that stands for a finding's pod at the end: itself, or the last of its replacements. */
export function lastOfLineage(pod: string, history: History): Life | undefined {
  return lineagesOf(history)
    .findLast((lineage) => lineage.some(([first]) => first?.view.pod === pod))
    ?.at(-1);
}
