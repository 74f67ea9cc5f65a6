import type { FindingKind, Verdict } from '../scenario/names.ts';
import type { Edit, Scenario } from '../scenario/types.ts';
import type { Judgement } from './judge.ts';

/** A stretch of virtual time. `untilMs` is null if it never ends. */
export interface Interval {
  readonly fromMs: number;
  readonly untilMs: number | null;
}

export interface Finding extends Interval {
  readonly kind: FindingKind;
  readonly volume: string | null;
  readonly pod: string | null;
  readonly node: string | null;
  /** Only for a rollout. */
  readonly workload?: string;
  /** Only for a retry storm. */
  readonly call?: string;
  /** The event at which it begins. */
  readonly eventId: string | null;
  /** A short phrase for a band on the timeline, such as "ASOW says attached, AWS does not". */
  readonly label: string;
  /** One full sentence. */
  readonly sentence: string;
  /** `recurs`: it ends, but comes back for ever. `unknown`: it is still there when the run meets its limit. */
  readonly sequel?: 'recurs' | 'unknown';
}

/** Why an event cannot come earlier than it does. */
export interface Earliest {
  readonly atMs: number;
  readonly kind: 'start' | 'cause' | 'timer' | 'loop' | 'watch' | 'partition';
  /** The cause, the event that started the timer or woke the loop, the earlier event on the same watch, or the end of a partition. */
  readonly eventId: string | null;
  /** Only for a loop. */
  readonly periodMs?: number;
}

export interface RunEvent {
  readonly id: string;
  /** Its place in `Analysis.events`. */
  readonly index: number;
  readonly atMs: number;
  /** The id of its actor lane. */
  readonly actor: string;
  readonly label: string;
  readonly causeId: string | null;
  readonly causeIndex: number | null;
  /** For an event that acts on something it read, the event that wrote it. */
  readonly sourceId: string | null;
  /** When it would occur without its own timing edit. A drag to `t` writes the shift `t - plannedMs`. */
  readonly plannedMs: number;
  readonly earliest: Earliest;
  /** The volumes that it concerns; none for events such as a controller stop. */
  readonly volumes: readonly string[];
  /** The node that it names, if any. */
  readonly node: string | undefined;
  /** `major` events tell the story; `minor` ones are the plumbing between them. */
  readonly weight: 'major' | 'minor';
  /** `failure` is an ordinary refusal or retry; `trouble` is a fault striking, or a step into a finding. */
  readonly tone: 'normal' | 'failure' | 'trouble';
  /** True if it only repeats an earlier retry, poll or periodic check. It is then in one of the folds. */
  readonly repeat: boolean;
}

/** Identical retries, polls or checks on one lane: the first of them, then its repeats. */
export interface Fold {
  readonly actor: string;
  readonly label: string;
  readonly events: readonly RunEvent[];
  /** True if the loop was still going when the run settled. */
  readonly endless: boolean;
  /** Some of its rounds are left out, so there are more than it holds. */
  readonly isAbridged?: boolean;
}

export interface ActorLane {
  readonly id: string;
  readonly title: string;
  readonly subtitle: string;
}

/** An operation under way, drawn as a bar on its actor's lane. */
export interface Activity extends Interval {
  readonly actor: string;
  /** Null for a drain, a rollout or a shutdown. */
  readonly volume: string | null;
  readonly label: string;
}

export type ViewKind = 'pods' | 'asow' | 'node-status' | 'volume-attachment' | 'aws' | 'kubelet' | 'pv';

export interface BeliefSpan extends Interval {
  readonly label: string;
  /** For when `label` does not fit. */
  readonly shortLabel: string;
  /** `wanted`: a pod's wish. `firm`: attached or mounted. `changing`: on its way. `empty`: free, gone or unknown. */
  readonly tone: 'wanted' | 'firm' | 'changing' | 'empty';
  /** Set where this belief is part of a finding. */
  readonly finding: FindingKind | null;
  /** The event at which it begins; null if it holds from the start. */
  readonly eventId: string | null;
  /** That event's place in a simulated run. */
  readonly eventIndex?: number;
  /** The event at which it ends, where that is known. */
  readonly endEventId?: string;
  /** True if it ends only because the rest of the run is withheld. */
  readonly isCutShort?: true;
}

/** What one party believes about one volume. Spans are in order and do not overlap; a gap is "nothing". */
export interface BeliefLane {
  readonly id: string;
  readonly view: ViewKind;
  readonly title: string;
  readonly subtitle: string;
  readonly spans: readonly BeliefSpan[];
}

export interface Disagreement extends Interval {
  readonly volume: string | null;
  readonly label: string;
  /** Null for ordinary lag, which an operation under way will close. */
  readonly finding: Finding | null;
  readonly eventId: string | null;
}

export interface VolumeViews {
  readonly volume: string;
  readonly troubled: boolean;
  /** Those that it has to do with at some time in the run. */
  readonly nodes: readonly string[];
  readonly lanes: readonly BeliefLane[];
}

/** A fault window or an outage, on the actor lane that it strikes. */
export interface Disturbance extends Interval {
  readonly kind: 'fault' | 'outage';
  readonly actor: string;
  readonly label: string;
}

export interface EditOutcome {
  readonly edit: Edit;
  readonly status: 'applied' | 'dormant' | 'off';
  /** What it does, or why it is dormant, in words. */
  readonly description: string;
}

export interface Analysis {
  /** The trace and frames behind it, for the explanations that are worked out on demand. */
  readonly run: Judgement;
  /** Set if it came from a worker. Its trace is then costly to ask for. */
  readonly lacksTrace?: true;
  /** Set if the rest of the run is withheld. */
  readonly isCutShort?: true;
  readonly scenario: Scenario;
  readonly verdict: Verdict;
  /** The verdict as the page names it, such as "Stuck" or "Delayed 6 min". */
  readonly verdictTitle: string;
  /** The verdict in a sentence or a few, which name whatever is still wrong at the end. */
  readonly summary: string;
  /** True if no finding applies, and yet a pod was lost or is left unattended, as the summary then says. */
  readonly hasLooseEnds: boolean;
  /** One sentence that names the edits, faults and outages of the run. Empty if there are none. */
  readonly circumstances: string;
  /** The same for the banner, which counts the switches and does not name them. */
  readonly briefCircumstances: string;
  /** In order of their start. */
  readonly findings: readonly Finding[];
  /** The time of the last event. A stuck run goes on for hours of retries before it has settled. */
  readonly endMs: number;
  /** After this, only repeats happen. */
  readonly storyEndMs: number;
  readonly events: readonly RunEvent[];
  readonly event: (id: string) => RunEvent | undefined;
  readonly folds: readonly Fold[];
  /** Top to bottom. */
  readonly actors: readonly ActorLane[];
  readonly activities: readonly Activity[];
  /** Troubled volumes first. */
  readonly volumes: readonly VolumeViews[];
  /** Every finding and every stretch of ordinary lag, in order of their start. */
  readonly disagreements: readonly Disagreement[];
  readonly disturbances: readonly Disturbance[];
  /** One for each of the scenario's edits, in the same order. */
  readonly edits: readonly EditOutcome[];
}
