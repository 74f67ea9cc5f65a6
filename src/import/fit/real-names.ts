import { allNodes } from '../../scenario/inventory.ts';
import type { Action, Scenario } from '../../scenario/types.ts';
import { isValidName } from '../words.ts';
import type { Pairing } from './align.ts';

/** The real name of each of the scenario's nodes and pods that a matched event ties to one. */
function namesFor(scenario: Scenario, pairings: readonly Pairing[]): Map<string, string> {
  const made = scenario.actions.flatMap((action) => (action.do === 'create-pod' ? action.pod : []));
  const own = new Set([...[...allNodes(scenario), ...scenario.pods].map(({ name }) => name), ...made]);
  const names = new Map<string, string>();
  const taken = new Set([...own, ...scenario.volumes.map(({ name }) => name)]);
  for (const { observed, model } of pairings) {
    for (const field of ['node', 'pod'] as const) {
      const [ours, real] = [model?.event[field], observed.event[field]];
      if (!ours || !real || !own.has(ours) || names.has(ours) || taken.has(real) || !isValidName(real))
        continue;
      names.set(ours, real);
      taken.add(real);
    }
  }
  return names;
}

export function withRealNames(
  scenario: Scenario,
  pairings: readonly Pairing[],
  volume: { readonly model: string; readonly real: string | null },
): Scenario {
  const names = namesFor(scenario, pairings);
  if (volume.real !== null && isValidName(volume.real)) names.set(volume.model, volume.real);
  const real = (name: string) => names.get(name) ?? name;
  const inId = (id: string) => id.replace(/(?<=^[^/]*\/.*\/)[^/#]+/g, real);
  const named = <Item extends { readonly name: string }>(item: Item) => ({ ...item, name: real(item.name) });
  const about = <Item extends object>(
    item: Item & { node?: string; volume?: string; pod?: string; volumes?: readonly string[] },
  ): Item => ({
    ...item,
    ...(item.node !== undefined && { node: real(item.node) }),
    ...(item.volume !== undefined && { volume: real(item.volume) }),
    ...(item.pod !== undefined && { pod: real(item.pod) }),
    ...(item.volumes !== undefined && { volumes: item.volumes.map(real) }),
  });
  return {
    ...scenario,
    nodes: scenario.nodes.map(named),
    volumes: scenario.volumes.map(named),
    pods: scenario.pods.map((pod) => about(named(pod))),
    actions: scenario.actions.map((action) => about<Action>(action)),
    faults: scenario.faults.map((fault) => about(fault)),
    edits: scenario.edits.map((edit) => ({
      ...edit,
      event: inId(edit.event),
      ...('after' in edit && { after: inId(edit.after) }),
    })),
  };
}
