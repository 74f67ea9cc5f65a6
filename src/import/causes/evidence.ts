import type { Step } from '../../judge/causes/of-error.ts';
import type { LoggedError } from '../../model/log/meanings.ts';
import type { CauseId } from '../../scenario/names.ts';
import type { Case } from '../cases.ts';
import type { Fact, ObservedEvent } from '../observations.ts';
import { streaksOf, type Streak, type Topic } from './streaks.ts';

export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** Something that lines show, as a clause. */
export interface Clue {
  readonly text: string;
  readonly lines: readonly (ObservedEvent | Fact)[];
  /** How long no success has followed. It is told only of what is not over. */
  readonly unendedMs?: number;
}

/** A cause, before it is put into words. */
export interface Blockage {
  readonly id: CauseId;
  readonly confidence: Confidence;
  readonly step: Step | null;
  readonly clues: readonly Clue[];
  /** The lines of the wait, if it is seen in events. */
  readonly streak?: Streak;
  readonly error?: LoggedError | null;
  readonly reason?: string | null;
  /** The pod that waits, and the node on which the step is blocked. */
  readonly pod?: string | null;
  readonly node?: string | null;
  readonly oldPod?: string | null;
  readonly oldNode?: string | null;
  /** What changes its outlook or its sentence. */
  readonly circumstance?:
    | 'pod-stopping'
    | 'node-silent'
    | 'out-of-service'
    | 'forced'
    | 'ownership'
    | 'claim-in-use'
    | 'claim-unused'
    | 'maybe-same-server'
    | 'seen-once'
    | 'left-in-error';
  /** Who made the failed calls, unless a line shows that Kubernetes did. */
  readonly caller?: 'person' | 'unknown';
  /** A line that shows the step succeeding, and may have come before or after. */
  readonly doubt?: ObservedEvent | Fact;
}

export type FactOf<Kind extends Fact['kind']> = Extract<Fact, { readonly kind: Kind }>;

/** One volume's lines, and the questions that are asked of them. */
export class Evidence {
  readonly events: readonly ObservedEvent[];
  readonly streaks: readonly Streak[];
  readonly volume: string | null;
  readonly #facts: readonly Fact[];

  constructor({ volume, events, facts }: Case, horizon?: ObservedEvent) {
    this.volume = volume;
    this.events = events;
    this.streaks = streaksOf(events, horizon);
    // Snapshots have no order, and that of the files must not give them one.
    this.#facts = facts.toSorted((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
  }

  /** The streaks of a topic that no line ends. */
  open(topic: Topic): Streak[] {
    return this.streaks.filter((streak) => streak.topic === topic && streak.end === null);
  }

  facts<Kind extends Fact['kind']>(kind: Kind): FactOf<Kind>[] {
    return this.#facts.filter((fact): fact is FactOf<Kind> => fact.kind === kind);
  }

  /** A pod that has a node and has not started. */
  get waitingPod(): FactOf<'pod'> | undefined {
    return this.facts('pod').find(
      ({ phase, node }) =>
        /^(?:ContainerCreating|Init:0\/|PodInitializing)/.test(phase) ||
        (phase === 'Pending' && node !== null),
    );
  }
}
