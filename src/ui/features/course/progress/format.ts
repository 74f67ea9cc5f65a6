import * as v from 'valibot';

export const PROGRESS_VERSION = 1;
export const MOST_PROGRESS_BYTES = 1_000_000;
const FORMAT = 'volrace-progress';

/**
 * Outcomes by `lesson/step`, where `shown` is for a step that was finished with "Show me". A name that this course
 * does not have is kept, since a later one may have written it.
 */
export const progressSchema = v.record(v.string(), v.picklist(['solved', 'shown']));
export type Progress = Readonly<v.InferOutput<typeof progressSchema>>;

/** Nothing is ever lost: a step that either has solved stays solved. */
export function merged(a: Progress, b: Progress): Progress {
  const solved = Object.entries(a).filter(([, outcome]) => outcome === 'solved');
  return { ...a, ...b, ...Object.fromEntries(solved) };
}

export function writeProgressFile(steps: Progress): string {
  return `${JSON.stringify({ format: FORMAT, version: PROGRESS_VERSION, steps }, null, 2)}\n`;
}

export function readProgressFile(text: string): Progress {
  const envelope = v.object({
    format: v.literal(FORMAT),
    version: v.number(),
    steps: v.optional(v.unknown()),
  });
  const file = v.safeParse(v.pipe(v.string(), v.parseJson(), envelope), text);
  if (!file.success) throw new Error('It is not a file of course progress from Volrace.');
  const { version, steps } = file.output;
  if (version > PROGRESS_VERSION) {
    throw new Error(
      `It is too new: it has format version ${version}, and this Volrace reads version ${PROGRESS_VERSION}.`,
    );
  }
  const progress = v.safeParse(progressSchema, steps);
  if (!progress.success || Array.isArray(steps)) throw new Error('Its list of steps is damaged.');
  return progress.output;
}
