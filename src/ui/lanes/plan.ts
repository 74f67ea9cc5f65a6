import type { Analysis, BeliefLane, RunEvent } from '../../analysis/types.ts';
import { laneFor, nodeOfLane, planActors, type ActorPlan } from './actorPlan.ts';
import type { LaneChoices } from './choices.ts';
import { filterOf } from './filter.ts';
import { planVolumes, type Section } from './volumePlan.ts';

/** Which lanes there are. It is made from the run as it was before a drag, so that they stay put during one. */
export interface LanePlan extends ActorPlan {
  readonly sections: readonly Section[];
  readonly unfolded: ReadonlySet<string>;
}

function nodeOf({ view, subtitle }: BeliefLane): string | undefined {
  return view === 'kubelet' ? subtitle : undefined;
}

/** `runs` are the run on screen, and then any that it is compared with. */
export function planLanes(
  runs: readonly [Analysis, ...Analysis[]],
  focus: string | null,
  choices: LaneChoices,
): LanePlan {
  const [analysis] = runs;
  const views = runs.flatMap((run) => {
    const { hasVolume } = filterOf(run, choices);
    return run.volumes.filter(({ volume }) => hasVolume(volume));
  });
  const volumes = [...new Set(views.map(({ volume }) => volume))].map((volume) => ({
    volume,
    troubled: views.some((each) => each.volume === volume && each.troubled),
  }));
  const sections = planVolumes(volumes, focus, choices);
  const unfolded = new Set(
    sections.flatMap((row) => (row.kind === 'volume' && row.open ? [row.volume] : [])),
  );

  const nodesOf = (some: typeof views) =>
    new Set(some.flatMap(({ lanes }) => lanes.flatMap((lane) => nodeOf(lane) ?? [])));
  const inUse = nodesOf(views);
  const { hasNode } = filterOf(analysis, choices);
  const actors = analysis.actors.filter(({ id }) => {
    if (choices.hiddenActors.includes(id)) return false;
    const node = nodeOfLane(id);
    return node === undefined || (hasNode(node) && (choices.volumes.length === 0 || inUse.has(node)));
  });
  const busy = nodesOf(views.filter(({ volume }) => unfolded.has(volume)));
  return { sections, unfolded, ...planActors(actors, busy, choices.kubeletsFolded) };
}

/**
 * A run as it is drawn; whoever edits an event takes it from the original. What the filter leaves out is gone, and
 * the events of folded volumes count as plumbing. Lit events count as telling whatever else is true of them.
 */
export function asPlanned(
  analysis: Analysis,
  plan: LanePlan,
  choices: LaneChoices,
  lit: ReadonlySet<string> | null,
): Analysis {
  const { hasVolume, hasNode, hasEvent } = filterOf(analysis, choices);
  const isUnfolded = (volumes: readonly string[]) =>
    volumes.length === 0 || volumes.some((volume) => plan.unfolded.has(volume));
  const lanes = new Map(analysis.actors.map(({ id }) => [id, laneFor(id, plan.lanes)]));
  const onLanes = <Item extends { readonly actor: string }>(items: readonly Item[]) =>
    items
      .filter(({ actor }) => hasNode(nodeOfLane(actor)))
      .map((item) => ({ ...item, actor: lanes.get(item.actor) ?? item.actor }));

  const events = analysis.events.map((event): RunEvent => {
    const actor = lanes.get(event.actor) ?? event.actor;
    if (lit?.has(event.id)) return { ...event, actor, weight: 'major', repeat: false };
    const weight = isUnfolded(event.volumes) ? event.weight : 'minor';
    return actor === event.actor && weight === event.weight ? event : { ...event, actor, weight };
  });
  const event = (id: string) => events[analysis.event(id)?.index ?? -1];

  return {
    ...analysis,
    event,
    events: events.filter((each) => hasEvent(each) || lit?.has(each.id)),
    edits: analysis.edits.filter(({ edit }) => {
      const edited = event(edit.event);
      return edited && hasEvent(edited);
    }),
    folds: onLanes(
      analysis.folds.filter(({ events: [first] }) => first && hasEvent(first) && isUnfolded(first.volumes)),
    ),
    activities: onLanes(analysis.activities.filter(({ volume }) => plan.unfolded.has(volume))),
    disturbances: onLanes(analysis.disturbances),
    volumes: analysis.volumes
      .filter(({ volume }) => hasVolume(volume))
      .map((views) => ({
        ...views,
        lanes: views.lanes.filter(
          (lane) => hasNode(nodeOf(lane)) && !choices.hiddenViews.includes(lane.view),
        ),
      })),
    disagreements: analysis.disagreements.filter(
      ({ volume, finding }) => volume === null || (finding ? hasVolume(volume) : plan.unfolded.has(volume)),
    ),
  };
}
