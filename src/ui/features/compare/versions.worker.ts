import { expose } from 'comlink';
import { surveyOf, type Axis } from '../../../search/affected/survey.ts';
import { troubleOf } from '../../../search/affected/trouble.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import type { Subject } from './subject.ts';

/** How far a survey has come. */
export interface Survey {
  readonly signs: readonly FindingKind[];
  readonly axes: readonly Axis[];
  /** The release that is being run, or null once all have been. */
  readonly running: string | null;
}

function survey({ scenario, bug }: Subject, report: (progress: Survey) => unknown): void {
  const trouble = troubleOf(scenario, bug);
  const axes: Axis[] = [];
  const tell = (running: string | null) => void report({ signs: trouble.signs, axes, running });
  for (const axis of surveyOf(trouble, ({ name }) => tell(name))) axes.push(axis);
  tell(null);
}

export type Surveyor = typeof survey;

expose(survey);
