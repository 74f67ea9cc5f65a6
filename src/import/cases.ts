import { group } from 'd3-array';
import type { Comparable } from './comparable.ts';
import type { Fact, Observations, ObservedEvent, ObservedVolume } from './observations.ts';

/** All that concerns one volume, in time order. */
export interface Case<Event extends Comparable = ObservedEvent> {
  /** Null for what the logs tie to no volume. */
  readonly volume: string | null;
  readonly events: readonly Event[];
  readonly facts: readonly Fact[];
}

/** Events of these kinds affect every volume that is being worked on at the time. */
const SHARED: ReadonlySet<Comparable['kind']> = new Set(['throttled', 'controller-started', 'panic']);
/** The AWS SDK's own retries of one call can take this long. */
const SHARED_REACH_MS = 120_000;

type VolumeUsers = Pick<ObservedVolume, 'id' | 'nodes' | 'pods'>;

/** Sorts events and facts by volume. Those that name none go to each volume whose pod or node they are about. */
export function caseFinder<Event extends Comparable>(
  events: readonly Event[],
  facts: readonly Fact[],
  volumeCount: number,
): (volume: VolumeUsers) => Case<Event> {
  const places = new Map(events.map((event, place) => [event, place]));
  const eventsOf = group(events, ({ volume }) => volume);
  const factsOf = group(facts, (fact) => ('volume' in fact ? fact.volume : null));

  return ({ id, nodes, pods }) => {
    if (volumeCount <= 1) return { volume: id, events, facts };
    const own = eventsOf.get(id) ?? [];
    const fromMs = (own[0]?.atMs ?? Infinity) - SHARED_REACH_MS;
    const untilMs = (own.at(-1)?.atMs ?? -Infinity) + SHARED_REACH_MS;
    const concerns = ({ pod, node }: { readonly pod?: string | null; readonly node?: string | null }) =>
      pod ? pods.includes(pod) : nodes.includes(node ?? '');
    const around = (eventsOf.get(null) ?? []).filter((event) =>
      SHARED.has(event.kind) ? event.atMs >= fromMs && event.atMs <= untilMs : concerns(event),
    );
    return {
      volume: id,
      events: [...own, ...around].sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0)),
      facts: [
        ...(factsOf.get(id) ?? []),
        ...(factsOf.get(null) ?? []).filter((fact) => fact.kind !== 'pv' && concerns(fact)),
      ],
    };
  };
}

/** The events and facts that name no volume. If the logs name none at all, this is their only case. */
export function caseWithoutVolume({ events, facts }: Observations): Case {
  return {
    volume: null,
    events: events.filter(({ volume }) => volume === null),
    facts: facts.filter((fact) => !('volume' in fact) || fact.volume === null),
  };
}
