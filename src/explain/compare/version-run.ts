import { judge } from '../../judge/judge.ts';
import type { FindingKind, Verdict } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { ProfileName } from '../../versions/presets.ts';

/** The outcome of a scenario on one profile. It is plain data, so that a worker can send it. */
export interface VersionRun {
  readonly profile: ProfileName;
  readonly verdict: Verdict;
  readonly findings: readonly FindingKind[];
  readonly dormantEdits: number;
}

export function versionRun(scenario: Scenario): VersionRun {
  const { verdict, findings, trace } = judge(scenario);
  return {
    profile: scenario.profile,
    verdict,
    findings: [...new Set(findings.map(({ kind }) => kind))],
    dormantEdits: trace.edits.filter((status) => status !== 'applied' && status !== 'off').length,
  };
}
