import { group } from 'd3-array';
import { finished, mapInSteps, type Work } from '../engine/work.ts';
import { configOf } from '../model/config.ts';
import { simulating, type Stepping } from '../model/simulate.ts';
import type { Trace } from '../model/trace.ts';
import type { Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { gapsOf, type Gap } from './findings/gaps.ts';
import { isLasting, withSequels } from './findings/lasting.ts';
import { podFindings } from './findings/pod-findings.ts';
import { provisioningFindings } from './findings/provisioning-findings.ts';
import { retryStorms } from './findings/retry-storms.ts';
import { stalls } from './findings/stalls.ts';
import { cleanupFinding, volumeFindings } from './findings/volume-findings.ts';
import { recording } from './history/recorder.ts';
import type { RunRecord } from './history/run-record.ts';
import type { Finding } from './types.ts';
import { unchangedVolumes } from './unchanged.ts';

export interface Judgement extends RunRecord {
  readonly gaps: readonly Gap[];
  readonly findings: readonly Finding[];
  readonly verdict: Verdict;
}

export function isUnsafe({ kind }: Finding): boolean {
  return kind === 'wrong-volume-mounted' || kind === 'detach-while-mounted';
}

function verdictOf(findings: readonly Finding[], settled: boolean): Verdict {
  if (findings.some(isUnsafe)) return 'unsafe';
  if (!settled) return 'undecided';
  if (findings.some(isLasting)) return 'stuck';
  return findings.length > 0 ? 'healed' : 'healthy';
}

/**
 * Finds what is wrong with a run, without the cost of putting it into words and lanes. What it shares with `earlier`,
 * by resuming from a checkpoint of that run, is not judged again.
 */
export function* judging(
  scenario: Scenario,
  simulation: Work<Trace> = simulating(scenario),
  earlier?: Judgement,
): Work<Judgement> {
  const trace = yield* simulation;
  const history = yield* recording(scenario, trace, earlier);
  return yield* judgementOf({ scenario, config: configOf(scenario), trace, history }, earlier);
}

export function judge(scenario: Scenario, stepping?: Stepping): Judgement {
  return finished(judging(scenario, simulating(scenario, stepping)));
}

function* judgementOf(run: RunRecord, earlier: Judgement | undefined): Work<Judgement> {
  const { trace } = run;
  const unchanged = unchangedVolumes(run, earlier);
  const knownGaps = group(earlier?.gaps ?? [], ({ first }) => first.volume);
  const perVolume = yield* mapInSteps([...run.history.frames], ([volume, frames]) => {
    if (unchanged.has(volume)) return { gaps: knownGaps.get(volume) ?? [], findings: [] };
    const gaps = gapsOf(frames, trace);
    return { gaps, findings: volumeFindings(frames, gaps, run) };
  });
  const others = [podFindings, provisioningFindings, stalls, retryStorms].flatMap((find) => find(run));
  const found = withSequels([...perVolume.flatMap(({ findings }) => findings), ...others], trace);
  const troubled = new Set(
    found.filter((each) => isLasting(each) && each.kind !== 'disk-orphaned').map(({ volume }) => volume),
  );
  const leftovers = [...run.history.frames].flatMap(([volume, frames]) =>
    trace.ending === 'settled' && !troubled.has(volume) ? cleanupFinding(frames) : [],
  );
  const findings = [...found, ...leftovers].toSorted((a, b) => a.fromMs - b.fromMs);
  const gaps = perVolume.flatMap((each) => each.gaps);
  return { ...run, gaps, findings, verdict: verdictOf(findings, trace.ending === 'settled') };
}
