import type { Analysis } from '../types.ts';
import { findingChanges, type FindingChange } from './finding-changes.ts';
import { firstDifference, type Difference } from './first-difference.ts';

export interface Comparison {
  /** Null if the two runs are the same, event for event. */
  readonly first: Difference | null;
  readonly changes: readonly FindingChange[];
}

/** What sets run A apart from run B. */
export function compareRuns(A: Analysis, B: Analysis): Comparison {
  const changes = findingChanges(A.findings, B.findings);
  const concerned = changes.flatMap(({ finding }) => finding.volume ?? []);
  return { first: firstDifference(A, B, concerned), changes };
}
