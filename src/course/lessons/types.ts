import type { Scenario } from '../../scenario/types.ts';

// Claims, event patterns and the figures in prose stay text here. `course/` reads them against a run.

/** A term, explained in the step that first uses it. */
export interface Word {
  readonly term: string;
  readonly means: string;
}

/** A note on the first event that `on` matches. */
export interface Pin {
  readonly on: string;
  readonly say: string;
}

export interface Hint {
  readonly say: string;
  /** An event to point at. */
  readonly point?: string;
}

export interface Condition {
  readonly say: string;
  readonly check: string;
}

/** Nothing marks an answer as the right one: it is right if its claim holds in the run. */
export interface Answer extends Condition {
  readonly why: string;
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

interface StepBase {
  readonly id: string;
  readonly scenario: Scenario;
  /** The only lanes to show: belief lanes by view, and actor lanes by id. Without it, all. */
  readonly views?: readonly string[];
  readonly actors?: readonly string[];
  readonly words: readonly Word[];
  readonly text: readonly string[];
  /** The question, or what to bring about. */
  readonly task: string;
  readonly hints: readonly Hint[];
  /** Shown from the start. */
  readonly notes: readonly Pin[];
  /** Shown once the step is done, and about the run that solves it. */
  readonly debrief: readonly string[];
  readonly pins: readonly Pin[];
  /** Set for a trainer's text, in which braces are only braces. */
  readonly literal?: boolean;
}

export const SPOTS = ['beliefs', 'truth', 'events', 'verdict'] as const;
export type Spot = (typeof SPOTS)[number];

export interface LookStep extends StepBase {
  readonly kind: 'look';
  readonly spot?: Spot;
}

export interface PredictStep extends StepBase {
  readonly kind: 'predict';
  /** The last event to show before the answer. */
  readonly pauseAfter: string;
  readonly answers: readonly Answer[];
}

export interface DiagnoseStep extends StepBase {
  readonly kind: 'diagnose';
  /** When the logs are collected. */
  readonly atMs: number;
  /** Text in the evidence that settles the question. */
  readonly clues: readonly string[];
  readonly answers: readonly Answer[];
}

export interface BreakStep extends StepBase {
  readonly kind: 'break';
  readonly goal: readonly Condition[];
  /** The event to drag, if it is pointed out from the start. */
  readonly point?: string;
  readonly solution?: Scenario;
  readonly misses: readonly Miss[];
}

export interface MendStep extends StepBase {
  readonly kind: 'mend';
  readonly goal: readonly Condition[];
  readonly moves: readonly Move[];
  /** For a cure that is none of the moves. */
  readonly solution?: Scenario;
  /** Whether moving what has already happened counts as a cure. */
  readonly mayRewrite: boolean;
}

export type QuestionStep = PredictStep | DiagnoseStep;
export type GoalStep = BreakStep | MendStep;
export type LessonStep = LookStep | QuestionStep | GoalStep;

export interface Source {
  readonly label: string;
  readonly url: string;
}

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

export interface Course {
  readonly tour: Lesson;
  readonly parts: readonly { readonly title: string; readonly lessons: readonly Lesson[] }[];
  readonly lessons: readonly Lesson[];
  readonly talk: readonly Slide[];
}
