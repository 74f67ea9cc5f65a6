import type { Analysis, RunEvent } from '../../analysis/types.ts';

const begun = new WeakMap<Analysis, Map<string, string[]>>();

function volumesBegunBy(analysis: Analysis): Map<string, string[]> {
  const known = begun.get(analysis);
  if (known) return known;
  const byCause = new Map<string, string[]>();
  for (const { causeId, volumes } of analysis.events) {
    if (causeId !== null && volumes.length > 0)
      byCause.set(causeId, [...(byCause.get(causeId) ?? []), ...volumes]);
  }
  begun.set(analysis, byCause);
  return byCause;
}

/** The volumes that an event belongs with. A step of the controller that names only a node goes with those it acts on. */
export function volumesConcerned(analysis: Analysis, { id, actor, volumes }: RunEvent): readonly string[] {
  return volumes.length > 0 || actor !== 'controller'
    ? volumes
    : (volumesBegunBy(analysis).get(id) ?? volumes);
}
