import type { CauseId, FindingKind, Verdict } from '../scenario/names.ts';
import type { LISTS } from '../scenario/inventory.ts';
import type { Scenario } from '../scenario/types.ts';
import type { SwitchName } from '../versions/switches.ts';

export interface LibraryEntry {
  readonly name: string;
  /** The library is in this order. */
  readonly place: number;
  /** One of the bug reports that Volrace was made to explain. */
  readonly founding?: true;
  readonly title: string;
  /** Two or three sentences on what happens. */
  readonly story: string;
  /** Error texts and other words by which someone who has the problem would search for it. */
  readonly symptoms: readonly string[];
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
  /** What settles whether a cluster has this bug: a command, or a name in `import/diagnose/commands.ts`, and what it would show. */
  readonly check: { readonly command: string; readonly shows: string };
  readonly inLogs: InLogs;
  /** What a reader must know so as not to take the scenario for more than it is. */
  readonly caveat?: string;
  /** An upstream change, other than its fix, since which the same steps end in another way. */
  readonly changedBy?: SwitchName;
  /** Without one, none is known. */
  readonly fix?: Fix;
}

/** How the importer knows a bug. Its steps are named in `import/bugs/steps.ts`. */
interface InLogs {
  /** The importer suggests the entry when it diagnoses one of these causes. */
  readonly causes: readonly CauseId[];
  /** Left out, it can happen with either. */
  readonly stack?: 'in-tree' | 'csi';
  /** The steps that are peculiar to it. It is named only if all are seen, and never if it has none. */
  readonly steps: readonly string[];
  /** Any one of these makes it sure. */
  readonly confirmedBy: readonly string[];
  /** Any one of these rules it out. */
  readonly unless: readonly string[];
}

/** The cluster and what happens to it: the lists by which an entry is recognised. */
export type Plot = Pick<Scenario, (typeof LISTS)[number]>;

export interface Fix {
  /** A remedy is a change of configuration or practice, which whoever runs the cluster has to make. */
  readonly kind: 'fix' | 'remedy';
  /** Names the fix in a menu, as in "Apply the 1.15 fix". */
  readonly label: string;
  readonly switches: Scenario['switches'];
  /** For a fix outside Kubernetes, which changes when things are done. Each replaces the timing edit of its event. */
  readonly edits: Scenario['edits'];
  /** Only the lists that it changes. Each takes the place of the twin's. */
  readonly plot: Partial<Plot>;
  /** What the fix does and does not cure. Shown once it is applied. */
  readonly note: string;
  /** The findings that are left with it. */
  readonly leaves: readonly FindingKind[];
}
