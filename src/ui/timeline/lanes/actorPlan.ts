import type { ActorLane } from '../../../judge/types.ts';

const KUBELET = 'kubelet/';
/** Up to so many kubelets keep a lane each. */
const FEW = 3;

export const FOLDED_KUBELETS = 'kubelets';
/** Under the Cluster view, everyone shares this lane. */
export const ALL_EVENTS: ActorLane = { id: 'events', title: 'Events', subtitle: 'drag any of them' };

export interface ActorPlan {
  readonly lanes: readonly ActorLane[];
  /** The lane that carries the control to fold or unfold the kubelets, if there are several. */
  readonly foldControl: string | null;
}

/** The node of a kubelet's lane. */
export function nodeOfLane(id: string): string | undefined {
  return id.startsWith(KUBELET) ? id.slice(KUBELET.length) : undefined;
}

/** The id of the lane on which an actor is drawn. */
export function laneFor(actor: string, lanes: readonly ActorLane[]): string {
  if (lanes[0] === ALL_EVENTS) return ALL_EVENTS.id;
  return nodeOfLane(actor) === undefined || lanes.some(({ id }) => id === actor) ? actor : FOLDED_KUBELETS;
}

/** Many kubelets share one lane, but for a few that the unfolded volumes are on. */
export function planActors(
  actors: readonly ActorLane[],
  busyNodes: ReadonlySet<string>,
  folded: boolean | null,
): ActorPlan {
  const kubelets = actors.filter(({ id }) => nodeOfLane(id) !== undefined);
  const many = kubelets.length > FEW;
  if (kubelets.length < 2) return { lanes: actors, foldControl: null };
  if (!(folded ?? many)) return { lanes: actors, foldControl: kubelets[0]?.id ?? null };

  const busy = kubelets.filter(({ id }) => busyNodes.has(nodeOfLane(id) ?? ''));
  const kept = many && busy.length <= Math.min(FEW, kubelets.length - 2) ? busy : [];
  const shared = {
    id: FOLDED_KUBELETS,
    title: 'kubelets',
    subtitle: `${kubelets.length - kept.length} ${kept.length > 0 ? 'other nodes' : 'nodes'}`,
  };
  return {
    lanes: [...actors.filter((lane) => !kubelets.includes(lane)), ...kept, shared],
    foldControl: shared.id,
  };
}
