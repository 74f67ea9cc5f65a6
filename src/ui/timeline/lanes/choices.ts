import type { ViewKind } from '../../../judge/types.ts';

/** How the user has chosen to see the lanes. Whatever is not chosen here follows from the run. */
export interface LaneChoices {
  /** The filter. With no names, nothing is left out. */
  readonly volumes: readonly string[];
  readonly nodes: readonly string[];
  /** Volumes that were unfolded (true) or folded by hand. */
  readonly unfolded: ReadonlyMap<string, boolean>;
  /** Whether the volumes that share a summary row are also listed under it. */
  readonly listed: Readonly<Record<Condition, boolean>>;
  readonly kubeletsFolded: boolean | null;
  /** Lanes that a lesson leaves out: belief lanes by their view, and actor lanes by their id. */
  readonly hiddenViews: readonly ViewKind[];
  readonly hiddenActors: readonly string[];
}

export type Condition = 'troubled' | 'untroubled';

export const NO_CHOICES: LaneChoices = {
  volumes: [],
  nodes: [],
  unfolded: new Map(),
  listed: { troubled: false, untroubled: false },
  kubeletsFolded: null,
  hiddenViews: [],
  hiddenActors: [],
};

/** The Cluster view draws every volume and node, so the filter rests while it is open. */
export function unfiltered(choices: LaneChoices): LaneChoices {
  return { ...choices, volumes: [], nodes: [] };
}
