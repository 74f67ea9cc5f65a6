import { longestOutage } from '../../../judge/downtime/downtime.ts';
import { lastOfLineage } from '../../../judge/history/services.ts';
import { lengthMs } from '../../../judge/history/stretches.ts';
import { mainFinding } from '../../../judge/summary/summary.ts';
import type { Analysis, BeliefLane } from '../../../judge/types.ts';
import { nodeOfLane, planActors, type ActorPlan } from './actorPlan.ts';
import type { LaneChoices } from './choices.ts';
import { filterOf } from './filter.ts';
import { planVolumes, type Section } from './volumePlan.ts';

/** Which lanes there are. It is made from the run as it was before a drag, so that they stay put during one. */
export interface LanePlan extends ActorPlan {
  readonly sections: readonly Section[];
  readonly unfolded: ReadonlySet<string>;
}

export function nodeOf({ view, subtitle }: BeliefLane): string | undefined {
  return view === 'kubelet' ? subtitle : undefined;
}

/** A pod that moves without trouble is down for less than this, and any volume then tells the same story. */
const NOTABLE_OUTAGE_MS = 60_000;

/** The volume that the verdict is about, or else the first to which something happens. */
function volumeOfTheStory({ findings, events, run }: Analysis): string | null {
  if (findings.length > 0) return mainFinding(findings)?.volume ?? null;
  const outage = longestOutage(run);
  const down =
    outage && lengthMs(outage) >= NOTABLE_OUTAGE_MS ? lastOfLineage(outage.pod, run.history) : undefined;
  const first = events.find(({ weight, volumes }) => weight === 'major' && volumes.length > 0);
  return down?.[0]?.view.volumes[0] ?? first?.volumes[0] ?? null;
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
  const sections = planVolumes(volumes, focus ?? volumeOfTheStory(analysis), choices);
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
