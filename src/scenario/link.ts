import * as v from 'valibot';
import { corruptLink, packFragment, unpackFragment } from './fragment.ts';
import { VERDICTS, type Verdict } from './names.ts';
import { readScenario } from './read.ts';
import type { Scenario } from './types.ts';
import { writeScenario } from './write.ts';

export const RUN_VIEWS = ['lanes', 'cluster'] as const;
export type RunView = (typeof RUN_VIEWS)[number];

export interface SharedState {
  readonly scenario: Scenario;
  readonly playheadMs: number | null;
  /** The id of the selected event. */
  readonly selection: string | null;
  /** What the run came to when it was shared, so that a later model can say that it now differs. */
  readonly verdict: Verdict | null;
  /** Without one, a link opens on Lanes. */
  readonly view?: RunView;
}

const contentSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    scenario: v.unknown(),
    playheadMs: v.nullable(v.pipe(v.number(), v.finite())),
    selection: v.nullable(v.string()),
    verdict: v.nullable(v.picklist(VERDICTS)),
    view: v.optional(v.fallback(v.picklist(RUN_VIEWS), 'lanes')),
  }),
);

/** `base` with the state as its fragment, in place of any that it has. */
export function encodeLink(
  { scenario, playheadMs, selection, verdict, view }: SharedState,
  base: string,
): string {
  const content = JSON.stringify({
    scenario: writeScenario(scenario),
    playheadMs,
    selection,
    verdict,
    ...(view === 'cluster' && { view }),
  });
  return `${base.replace(/#.*/s, '')}#${packFragment(content)}`;
}

/** Reads a link to any host, or only its fragment. Throws a `ScenarioError` whose `reason` tells the causes apart. */
export function decodeLink(text: string): SharedState {
  const content = v.safeParse(contentSchema, unpackFragment(text));
  if (!content.success) throw corruptLink();
  return { ...content.output, scenario: readScenario(content.output.scenario) };
}

/** Says so if the link recorded a verdict other than the one that its scenario has now. */
export function describeChangedVerdict(recorded: Verdict | null, current: Verdict): string | undefined {
  if (recorded === null || recorded === current) return undefined;
  return `This run was "${recorded}" when it was shared. The model has changed since, and now finds it "${current}".`;
}
