import { group, index } from 'd3-array';
import { finished, mapInSteps, type Work } from '../engine/work.ts';
import { shiftingSimulator } from '../model/simulate.ts';
import type { Trace } from '../model/trace.ts';
import { allVolumes } from '../scenario/inventory.ts';
import type { Scenario } from '../scenario/types.ts';
import { lengthMs } from './history/stretches.ts';
import { judging, type Judgement } from './judge.ts';
import { activitiesOf, actorLanes, disturbancesOf } from './lanes/actor-lanes.ts';
import { beliefLanes } from './lanes/beliefs.ts';
import { narrating } from './lanes/run-events.ts';
import { circumstancesOf, editOutcomes } from './summary/circumstances.ts';
import { isLeftWaiting, looseEnds } from './summary/loose-ends.ts';
import { summaryOf } from './summary/summary.ts';
import { verdictTitle } from './summary/verdict-title.ts';
import type { Analysis, Disagreement, RunEvent, VolumeViews } from './types.ts';
import { unchangedVolumes } from './unchanged.ts';

/** What an earlier analysis has of each volume that is unchanged since. */
function knownFrom(earlier: Analysis | undefined, run: Judgement) {
  const unchanged = unchangedVolumes(run, earlier?.run);
  const views = index(earlier?.volumes ?? [], ({ volume }) => volume);
  const activities = group(earlier?.activities ?? [], ({ volume }) => volume);
  return (volume: string) =>
    unchanged.has(volume)
      ? { lanes: views.get(volume)?.lanes, activities: activities.get(volume) ?? [] }
      : undefined;
}

function* volumeViews(run: Judgement, known: ReturnType<typeof knownFrom>): Work<VolumeViews[]> {
  const { scenario, config, history, findings } = run;
  const views = yield* mapInSteps(allVolumes(scenario), ({ name: volume }) => {
    const own = findings.filter((finding) => finding.volume === volume);
    const frames = history.frames.get(volume) ?? [];
    const unmarked = own.length === 0 ? known(volume)?.lanes : undefined;
    return {
      volume,
      troubled: own.length > 0 || isLeftWaiting(volume, run),
      nodes: frames.at(-1)?.nodes.map(({ node }) => node) ?? [],
      lanes: unmarked ?? beliefLanes(volume, frames, own, config),
    };
  });
  return views.toSorted((a, b) => Number(b.troubled) - Number(a.troubled));
}

function disagreementsOf({ findings, gaps }: Judgement): Disagreement[] {
  const lag = gaps
    .filter((gap) => gap.harmless && lengthMs(gap) > 0)
    .map(({ first, fromMs, untilMs }) => ({
      volume: first.volume,
      label: 'normal lag',
      finding: null,
      eventId: first.event?.id ?? null,
      fromMs,
      untilMs,
    }));
  const loud = findings.map((finding) => {
    const { volume, label, eventId, fromMs, untilMs } = finding;
    return { volume, label, finding, eventId, fromMs, untilMs };
  });
  return [...loud, ...lag].toSorted((a, b) => a.fromMs - b.fromMs);
}

export function finderOf(events: readonly RunEvent[]): Analysis['event'] {
  const byId = new Map<string, RunEvent>();
  let indexed = 0;
  // Most of a stuck run is retries that nobody asks about, so events are indexed only as far as a question needs.
  return (id) => {
    let found = byId.get(id);
    while (!found) {
      const next = events.at(indexed);
      if (!next) break;
      indexed++;
      byId.set(next.id, next);
      if (next.id === id) found = next;
    }
    return found;
  };
}

/** Runs a scenario and works out all that is shown of it. */
export function analyseScenario(scenario: Scenario): Analysis {
  return finished(analysing(scenario));
}

/** For scenarios that differ only in the shift of one event. Each is run and judged from a checkpoint before that event. */
export function shiftingAnalyser(eventId: string): (scenario: Scenario) => Work<Analysis> {
  const simulate = shiftingSimulator(eventId);
  let last: Analysis | undefined;
  return function* (scenario) {
    return (last = yield* analysing(scenario, simulate(scenario), last));
  };
}

export function* analysing(scenario: Scenario, simulation?: Work<Trace>, earlier?: Analysis): Work<Analysis> {
  const run = yield* judging(scenario, simulation, earlier?.run);
  yield Infinity;
  const known = knownFrom(earlier, run);
  const volumes = yield* volumeViews(run, known);
  const { events, folds, storyEndMs } = yield* narrating(run, volumes);
  const event = finderOf(events);
  const disturbances = disturbancesOf(run);
  const usedLanes = new Set(disturbances.map(({ actor }) => actor));
  for (const { actor } of events) usedLanes.add(actor);
  return {
    run,
    scenario,
    verdict: run.verdict,
    verdictTitle: verdictTitle(run),
    summary: summaryOf(run).text,
    hasLooseEnds: run.verdict === 'healthy' && looseEnds(run).length > 0,
    ...circumstancesOf(run, disturbances, event),
    findings: run.findings,
    endMs: events.at(-1)?.atMs ?? 0,
    storyEndMs,
    events,
    event,
    folds,
    actors: actorLanes(run, usedLanes),
    activities: activitiesOf(run, (volume) => known(volume)?.activities),
    volumes,
    disagreements: disagreementsOf(run),
    disturbances,
    edits: editOutcomes(run, event),
  };
}
