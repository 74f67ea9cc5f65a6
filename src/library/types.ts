import type { FindingKind, Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';

export interface LibraryEntry {
  readonly name: string;
  readonly title: string;
  /** Two or three sentences on what happens. */
  readonly story: string;
  /** For a bug, its twin with the drag applied. */
  readonly scenario: Scenario;
  readonly bug?: BugNotes;
}

export interface BugNotes {
  readonly source: { readonly label: string; readonly url: string };
  readonly twin: Scenario;
  /** The one drag that turns the twin into the bug, with a line to show on each side of it. */
  readonly drag: {
    readonly event: string;
    readonly shiftMs: number;
    readonly toBreak: string;
    readonly toMend: string;
  };
  readonly expected: { readonly verdict: Verdict; readonly findings: readonly FindingKind[] };
  /** Findings that follow from the upstream source, but that the report does not show. */
  readonly inferred: readonly FindingKind[];
  /** What a reader must know so as not to take the scenario for more than it is. */
  readonly caveat?: string;
  readonly fix: {
    /** Names the fix in a button, as in "Apply the 1.15 fix". */
    readonly label: string;
    readonly switches: Scenario['switches'];
    /** What the fix does and does not cure. Shown once it is applied. */
    readonly note: string;
  };
}
