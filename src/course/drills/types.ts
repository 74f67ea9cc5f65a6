import type { Scenario } from '../../scenario/types.ts';

/** A command that tells one cause from another. */
export interface Clue {
  readonly command: string;
  /** A pattern that its output matches, from the page on. */
  readonly shows: string;
  readonly means: string;
}

/** Something to type, a command a line. */
export interface Script {
  readonly say: string;
  readonly lines: readonly string[];
}

export interface Drill {
  /** It is shown from the start, so it names no cause. */
  readonly title: string;
  readonly scenario: Scenario;
  readonly pagedMs: number;
  /** What the trainee is told beside the alert. */
  readonly brief: string;
  readonly hints: readonly string[];
  readonly clues: readonly Clue[];
  /** Without one, the best of the remedies that can be typed. */
  readonly fix?: Script;
  readonly tempting?: Script;
  readonly debrief: string;
}
