import type { Analysis, Disturbance, RunEvent } from '../../../judge/types.ts';
import { isInCloud } from '../../../model/providers/vocabulary.ts';
import { laneFor, nodeOfLane } from './actorPlan.ts';
import type { LaneChoices } from './choices.ts';
import { volumesConcerned } from './concerns.ts';
import { echoesAmong } from './echoes.ts';
import { filterOf } from './filter.ts';
import { nodeOf, type LanePlan } from './plan.ts';

/** The user's actions and EC2's events keep their large dots on folded volumes, if there are no more than this. */
const FEW = { actions: 12, cloudEvents: 4 };

/** On a folded volume a major event becomes a small dot, and a minor one shows only when zoomed in. */
function inBackground(event: RunEvent): RunEvent {
  const isMajor = event.weight === 'major';
  return { ...event, weight: 'minor', tone: 'normal', repeat: event.repeat || !isMajor };
}

/** A fault on every node is one window on the lane that many kubelets share. */
function distinct(windows: readonly Disturbance[]): Disturbance[] {
  const keyOf = ({ actor, label, fromMs, untilMs }: Disturbance) => `${actor} ${label} ${fromMs} ${untilMs}`;
  return [...new Map(windows.map((window) => [keyOf(window), window])).values()];
}

/**
 * A run as it is drawn; whoever edits an event takes it from the original. What the filter leaves out is gone, and
 * the events of folded volumes step back. Lit events count as major whatever else is true of them.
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

  const anyFolded = plan.unfolded.size < analysis.volumes.length;
  const isFolded = (event: RunEvent) => anyFolded && !isUnfolded(volumesConcerned(analysis, event));
  const inCloud = analysis.events.filter(
    (each) => isInCloud(each.actor) && each.weight === 'major' && isFolded(each),
  );
  const staysInFront = ({ actor, weight }: RunEvent) =>
    actor === 'user'
      ? analysis.scenario.actions.length <= FEW.actions
      : isInCloud(actor) && weight === 'major' && inCloud.length <= FEW.cloudEvents;

  const placed = analysis.events.map((original): RunEvent => {
    const actor = lanes.get(original.actor) ?? original.actor;
    const event = named(actor === original.actor ? original : { ...original, actor });
    if (lit?.has(event.id)) return { ...event, weight: 'major', repeat: false };
    return isFolded(original) && !staysInFront(original) ? inBackground(event) : event;
  });
  const echoes = echoesAmong(
    placed.filter((each) => hasEvent(each) && !lit?.has(each.id)),
    analysis.folds,
  );
  const echoed = new Set(echoes.flatMap((fold) => fold.events.slice(1)));
  const events = placed.map((each): RunEvent => (echoed.has(each) ? { ...each, weight: 'minor' } : each));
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
        .filter(({ events: [first] }) => first && hasEvent(first) && !isFolded(first))
        .map(named)
        .concat(echoes),
    ),
    activities: onLanes(
      analysis.activities.filter(({ volume }) => volume === null || plan.unfolded.has(volume)),
    ),
    disturbances: distinct(onLanes(analysis.disturbances)),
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
