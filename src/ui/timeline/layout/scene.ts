import type { Analysis } from '../../../judge/types.ts';
import { asPlanned } from '../../lanes/asPlanned.ts';
import type { LaneChoices } from '../../lanes/choices.ts';
import { planLanes, type LanePlan } from '../../lanes/plan.ts';

/** How runs are being looked at. */
export interface Lens {
  readonly choices: LaneChoices;
  /** The events of an explanation. */
  readonly lit: ReadonlySet<string> | null;
  /** The volume that an explanation or a comparison is about. */
  readonly focus: string | null;
}

/** All that is to be drawn: the run on screen, any that it is compared with, and the lanes that they go on. */
export interface Scene {
  readonly analysis: Analysis;
  readonly other: Analysis | null;
  readonly lens: Lens;
  readonly plan: LanePlan;
}

export function sceneOf(
  analysis: Analysis,
  other: Analysis | null,
  lens: Lens,
  plan = planLanes(other ? [analysis, other] : [analysis], lens.focus, lens.choices),
): Scene {
  return {
    analysis: asPlanned(analysis, plan, lens.choices, lens.lit),
    other: other && asPlanned(other, plan, lens.choices, null),
    lens,
    plan,
  };
}

/** What the axis must serve: the events on screen, and the unfolded beliefs and the findings of both runs. */
export function axisSubject({ analysis, other, plan }: Scene): Analysis {
  const runs = other ? [analysis, other] : [analysis];
  return {
    ...analysis,
    volumes: runs.flatMap(({ volumes }) => volumes).filter(({ volume }) => plan.unfolded.has(volume)),
    disagreements: runs.flatMap(({ disagreements }) => disagreements),
    endMs: Math.max(analysis.endMs, other?.endMs ?? 0),
  };
}
