import type { Analysis, RunEvent } from '../../analysis/types.ts';
import { laneFor, nodeOfLane } from './actorPlan.ts';
import type { LaneChoices } from './choices.ts';
import { volumesConcerned } from './concerns.ts';
import { filterOf } from './filter.ts';
import { nodeOf, type LanePlan } from './plan.ts';

/** Up to so many, the user's actions and what EC2 does are told of folded volumes too. */
const FEW = { actions: 12, volumes: 3 };

/** An event of a folded volume steps back: a telling one becomes a small dot, and plumbing waits for a zoom. */
function inBackground(event: RunEvent, { scenario }: Analysis): RunEvent {
  if (event.actor === 'user' && scenario.actions.length <= FEW.actions) return event;
  const isTelling = event.weight === 'major';
  if (isTelling && event.actor === 'ec2' && scenario.volumes.length <= FEW.volumes) return event;
  return { ...event, weight: 'minor', tone: 'normal', repeat: event.repeat || !isTelling };
}

/**
 * A run as it is drawn; whoever edits an event takes it from the original. What the filter leaves out is gone, and
 * the events of folded volumes step back. Lit events count as telling whatever else is true of them.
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

  // With one volume unfolded, only the labels of the others need to name theirs.
  const [only, second] = plan.unfolded;
  const suffix = ` · ${only}`;
  const named = <Item extends { readonly label: string }>(item: Item): Item =>
    second === undefined && item.label.endsWith(suffix)
      ? { ...item, label: item.label.slice(0, -suffix.length) }
      : item;

  const events = analysis.events.map((original): RunEvent => {
    const actor = lanes.get(original.actor) ?? original.actor;
    const event = named(actor === original.actor ? original : { ...original, actor });
    if (lit?.has(event.id)) return { ...event, weight: 'major', repeat: false };
    return isUnfolded(volumesConcerned(analysis, original)) ? event : inBackground(event, analysis);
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
      analysis.folds
        .filter(
          ({ events: [first] }) => first && hasEvent(first) && isUnfolded(volumesConcerned(analysis, first)),
        )
        .map(named),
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
