import { groups, index } from 'd3-array';
import type { Address } from '../../engine/outputs.ts';
import { podName } from '../../model/api-server/pod-identity.ts';
import { isOn, ADDRESSES } from '../../model/components.ts';
import { toScript } from '../../model/script/addresses.ts';
import type { CloudTraits } from '../../versions/clouds.ts';

const TITLES = index(ADDRESSES.values(), ({ kind }) => kind);

export function titleOf(kind: string) {
  const found = TITLES.get(kind);
  if (!found) throw new Error(`No component has the machine ${kind}`);
  return found;
}

export function kindsByComponent({ id, lacks }: CloudTraits) {
  const own = [...TITLES.keys()].filter((kind) => isOn(id, titleOf(kind)) && !lacks.includes(kind));
  return groups(own, (kind) => titleOf(kind).component).map(([component, kinds]) => ({ component, kinds }));
}

/** A UID is a pod's name, with a number for each later life of that name. */
export function readableName(name: string): string {
  const pod = podName(name);
  return pod === name ? name : `${pod} (life ${name.slice(pod.length + 1)})`;
}

/** Tells an actor from the others of its kind. */
export function subjectOf({ kind, names }: Address): string {
  const [first = '', ...rest] = names;
  if (kind === toScript.fault.kind) return `fault ${Number(first) + 1}`;
  // An actor that works for another, as an SDK call does, is named after that one's kind and names.
  const isCall = rest.length > 0 && kind.endsWith('-sdk');
  return (isCall ? [titleOf(first).title, ...rest] : names).map(readableName).join(' · ');
}
