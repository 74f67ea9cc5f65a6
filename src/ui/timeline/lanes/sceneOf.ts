import type { Analysis } from '../../../judge/types.ts';
import type { Scene } from '../layout/scene.ts';
import { asPlanned } from './asPlanned.ts';
import type { LaneChoices } from './choices.ts';
import { planLanes } from './plan.ts';

/** How runs are being looked at. */
export interface Lens {
  readonly choices: LaneChoices;
  /** The events of an explanation. */
  readonly lit: ReadonlySet<string> | null;
  /** The volume that an explanation or a comparison is about. */
  readonly focus: string | null;
}

export function sceneOf(
  analysis: Analysis,
  other: Analysis | null,
  lens: Lens,
  plan = planLanes(other ? [analysis, other] : [analysis], lens.focus, lens.choices),
): Scene {
  return {
    input: asPlanned(analysis, plan, lens.choices, lens.lit),
    other: other && asPlanned(other, plan, lens.choices, null),
    plan,
    lone:
      analysis.scenario.volumes.length === 1 && plan.unfolded.size === 1 && lens.choices.nodes.length === 0,
    lit: lens.lit,
  };
}
