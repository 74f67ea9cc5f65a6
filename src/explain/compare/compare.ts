import { sameFinding } from '../../judge/findings/lasting.ts';
import { podOutages } from '../../judge/findings/pod-outages.ts';
import type { Analysis, Finding } from '../../judge/types.ts';
import { findingChanges, type FindingChange } from './finding-changes.ts';
import { firstDifference, type Difference } from './first-difference.ts';

export interface Comparison {
  /** Null if the two runs are the same, event for event. */
  readonly first: Difference | null;
  readonly changes: readonly FindingChange[];
}

/** An outage that is a finding in one run may lie within a `pod-delayed` in the other. It is not gone for that. */
function comparable(own: Analysis, other: Analysis): Finding[] {
  const isIn = ({ findings }: Analysis, outage: Finding) =>
    findings.some((each) => sameFinding(each, outage));
  const within = podOutages(own.run).filter((outage) => isIn(other, outage) && !isIn(own, outage));
  return [...own.findings, ...within];
}

/** What sets run A apart from run B. */
export function compareRuns(A: Analysis, B: Analysis): Comparison {
  const changes = findingChanges(comparable(A, B), comparable(B, A));
  const concerned = changes.flatMap(({ finding }) => finding.volume ?? []);
  return { first: firstDifference(A, B, concerned), changes };
}
