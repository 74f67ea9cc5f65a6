import type { InferOutput } from 'valibot';
import type { Scenario } from '../../scenario/types.ts';
import type { answer, condition, framing, pin, source, StepFile } from './schema.ts';

// Claims, event patterns and the figures in prose stay text here. `course/` reads them against a run.

/** A term, explained in the step that first uses it. */
export interface Word {
  readonly term: string;
  readonly means: string;
}

export type Pin = Readonly<InferOutput<typeof pin>>;
export type Condition = Readonly<InferOutput<typeof condition>>;
export type Answer = Readonly<InferOutput<typeof answer>>;
export type Source = Readonly<InferOutput<typeof source>>;
export type Framing = Readonly<InferOutput<typeof framing>>;

/** One look at the picture, on the way to a step. Of the lanes it shows only those that it points at. */
export interface Sight extends Framing {
  readonly title: string;
  readonly words: readonly Word[];
  readonly say: string;
}

export interface Hint {
  readonly say: string;
  /** An event to point at. */
  readonly point?: string;
}

/** A change that is really run. Its `why` is about the run that it gives. */
export interface Move {
  readonly say: string;
  readonly scenario: Scenario;
  readonly why: string;
}

/** A near miss. Its `why` is shown for any attempt of which `check` holds, and `scenario` is one such attempt. */
export interface Miss {
  readonly check: string;
  readonly scenario: Scenario;
  readonly why: string;
}

/** The fields of a step's file that reading it turns into something else. */
type Converted = 'start' | 'sights' | 'words' | 'hints' | 'at' | 'solution' | 'misses' | 'moves';

type StepOfKind<Kind> = Readonly<Omit<Extract<StepFile, { kind: Kind }>, Converted>> & {
  readonly scenario: Scenario;
  readonly sights: readonly Sight[];
  readonly picture?: Framing;
  readonly words: readonly Word[];
  readonly hints: readonly Hint[];
  /** Set for a trainer's text, in which braces are only braces. */
  readonly literal?: boolean;
};

export interface DiagnoseStep extends StepOfKind<'diagnose'> {
  /** When the logs are collected. */
  readonly atMs: number;
}

export interface BreakStep extends StepOfKind<'break'> {
  readonly solution?: Scenario;
  readonly misses: readonly Miss[];
}

export interface MendStep extends StepOfKind<'mend'> {
  readonly moves: readonly Move[];
  /** For a cure that is none of the moves. */
  readonly solution?: Scenario;
  /** Whether moving what has already happened counts as a cure. */
  readonly mayRewrite: boolean;
}

export type QuestionStep = StepOfKind<'predict'> | DiagnoseStep;
export type GoalStep = BreakStep | MendStep;
export type LessonStep = StepOfKind<'look'> | QuestionStep | GoalStep;

export type LaneChoice = Pick<LessonStep, 'views' | 'actors'>;

export interface Lesson {
  readonly name: string;
  readonly title: string;
  readonly minutes: number;
  readonly steps: readonly LessonStep[];
  /** How to recognise it in production. The signs are about `scenario`. */
  readonly closing?: {
    readonly scenario: Scenario;
    readonly signs: readonly string[];
    readonly sources: readonly Source[];
  };
}

/** One stop of the presenter's path. Its notes are about the run that solves the step. */
export interface Slide {
  readonly lesson: Lesson;
  readonly step: LessonStep;
  readonly minutes: number;
  readonly notes: readonly string[];
  /** Notes that would give the answer away. */
  readonly after: readonly string[];
}
