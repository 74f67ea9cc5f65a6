/** Where a value is in a scenario document, such as `['actions', 0, 'pod']`. */
export type FieldPath = readonly (string | number)[];

export type RefusalReason = 'invalid' | 'not-modelled' | 'truncated' | 'corrupt' | 'too-large' | 'too-new';

interface RefusalDetails {
  readonly path?: FieldPath;
  readonly reason?: RefusalReason;
  readonly line?: number;
}

/** A refusal of outside data. Its message is written for the person who supplied the data. */
export class ScenarioError extends Error {
  override readonly name = 'ScenarioError';
  /** The message without the place. */
  readonly problem: string;
  /** Empty if the problem is not in any one field. */
  readonly path: FieldPath;
  readonly reason: RefusalReason;
  /** Counted from 1. Known only when the scenario was read from text. */
  readonly line: number | undefined;

  constructor(problem: string, { path = [], reason = 'invalid', line }: RefusalDetails = {}) {
    const place = [line === undefined ? '' : `Line ${line}`, formatPath(path)].filter(Boolean).join(', ');
    super(place ? `${place}: ${problem}` : problem);
    this.problem = problem;
    this.path = path;
    this.reason = reason;
    this.line = line;
  }
}

export function formatPath(path: FieldPath): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    return /^[\w$-]{1,60}$/.test(step) ? `.${step}` : `[${quote(step)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

/** Outside text as it may appear in a message: short, and with nothing that a terminal would act on. */
export function quote(text: string): string {
  const shortened = text.length > 60 ? `${text.slice(0, 59)}…` : text;
  return JSON.stringify(shortened).replace(/\p{Cc}/gu, '\uFFFD');
}
