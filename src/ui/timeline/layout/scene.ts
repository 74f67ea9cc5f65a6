import type { TimelineInput } from '../input.ts';
import type { LanePlan } from '../lanes/plan.ts';

/** All that is to be drawn: one input, any that it is compared with, and the lanes that they go on. */
export interface Scene {
  readonly input: TimelineInput;
  readonly other: TimelineInput | null;
  readonly plan: LanePlan;
  /** True if there is one volume and no filter. The heading then needs no row of its own. */
  readonly lone: boolean;
  /** True under the Cluster view, where the lanes have no headings or bands and take as little room as they can. */
  readonly isCondensed?: true;
  readonly hasNotes?: boolean;
  /** The events of an explanation. */
  readonly lit: ReadonlySet<string> | null;
}

/** What the axis must serve: the events on screen, and the unfolded beliefs and the findings of both runs. */
export function axisSubject({ input, other, plan }: Scene): TimelineInput {
  const runs = other ? [input, other] : [input];
  return {
    ...input,
    volumes: runs.flatMap(({ volumes }) => volumes).filter(({ volume }) => plan.unfolded.has(volume)),
    disagreements: runs.flatMap(({ disagreements }) => disagreements),
    endMs: Math.max(input.endMs, other?.endMs ?? 0),
  };
}
