import { group } from 'd3-array';
import { splitEventId } from '../../engine/event-id.ts';
import { flexible } from '../events.ts';
import type { Trace, TraceEvent } from '../trace.ts';

/** An event, identified by its chain of causes. Unlike its id, that survives a change to other steps. */
export interface Descendant {
  readonly event: TraceEvent;
  /** The start of its chain of causes: a step, or a timer that runs from time 0. */
  readonly root: TraceEvent;
  /** Its root, its series without the node, and how many like it that root has led to. */
  readonly key: string;
}

export interface Lineage {
  readonly byId: ReadonlyMap<string, Descendant>;
  readonly byKey: ReadonlyMap<string, readonly Descendant[]>;
}

/** The pod, workload or volume of the step is left out too, so that the step can be given another. */
function likenessOf({ route: { about } }: TraceEvent, { route: { about: step } }: TraceEvent): string {
  const pod = about.pod === step.pod ? undefined : about.pod;
  const volume = about.volume === step.volume ? undefined : about.volume;
  const workload = about.workload === step.workload ? undefined : about.workload;
  return flexible({ ...about, pod, workload, volume, node: undefined }).series;
}

/** `nameOf` gives a root the name that it has in the run that this one is compared with. */
export function lineageOf({ events }: Trace, nameOf = (id: string) => id): Lineage {
  const roots: TraceEvent[] = [];
  for (const event of events) roots.push(roots[event.cause?.index ?? -1] ?? event);

  const counts = new Map<string, number>();
  // An edit can change the order in which the events of a series occur, but not that of their numbers.
  const descendants = events
    .map((event) => ({ event, occurrence: splitEventId(event.id).occurrence }))
    .sort((a, b) => a.occurrence - b.occurrence)
    .map(({ event }): Descendant => {
      const root = roots[event.index] ?? event;
      const series = `${root.index} ${event.route.series}`;
      const count = (counts.get(series) ?? 0) + 1;
      counts.set(series, count);
      return { event, root, key: `${nameOf(root.id)} ${likenessOf(event, root)} ${count}` };
    });
  return {
    byId: new Map(descendants.map((each) => [each.event.id, each])),
    byKey: group(descendants, ({ key }) => key),
  };
}

/** The event of one run that is an event of another, on the same node or on the one that has taken that node's part. */
export function counterpart(id: string, from: Lineage, to: Lineage): string | undefined {
  const own = from.byId.get(id);
  if (!own) return undefined;
  if (to.byId.get(id)?.event.plannedMs === own.event.plannedMs) return id;
  const nodeOf = ({ event }: Descendant) => event.route.about.node;
  const candidates = to.byKey.get(own.key) ?? [];
  const nodes = from.byKey.get(own.key)?.map(nodeOf) ?? [];
  const found =
    candidates.find((each) => nodeOf(each) === nodeOf(own)) ??
    candidates.find((each) => !nodes.includes(nodeOf(each)));
  return found?.event.id;
}
