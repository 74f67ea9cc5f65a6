import * as v from 'valibot';
import { duration } from '../../scenario/schema-values.ts';
import { setupSchema } from './setup.ts';
import { SPOTS } from './types.ts';

const text = v.pipe(v.string(), v.nonEmpty());
/** It is part of links and of saved progress. */
const slug = v.pipe(v.string(), v.regex(/^[a-z][a-z-]*$/));

function some<Item extends v.GenericSchema>(item: Item) {
  return v.optional(v.array(item), []);
}

const pin = v.strictObject({ on: text, say: text });
const condition = v.strictObject({ say: text, check: text });
const answers = v.array(v.strictObject({ ...condition.entries, why: v.optional(v.string(), '') }));
const lanes = { views: v.optional(v.array(text)), actors: v.optional(v.array(text)) };

const common = {
  id: slug,
  start: v.optional(setupSchema),
  ...lanes,
  words: v.optional(v.record(text, text), {}),
  text: some(text),
  task: text,
  hints: some(v.union([text, v.strictObject({ say: text, point: text })])),
  notes: some(pin),
  debrief: some(text),
  pins: some(pin),
};

const step = v.variant('kind', [
  v.strictObject({ ...common, kind: v.literal('look'), spot: v.optional(v.picklist(SPOTS)) }),
  v.strictObject({ ...common, kind: v.literal('predict'), pauseAfter: text, answers }),
  v.strictObject({ ...common, kind: v.literal('diagnose'), at: duration(), clues: v.array(text), answers }),
  v.strictObject({
    ...common,
    kind: v.literal('break'),
    goal: v.array(condition),
    point: v.optional(text),
    solution: setupSchema,
    misses: v.array(v.strictObject({ try: setupSchema, check: text, why: text })),
  }),
  v.strictObject({
    ...common,
    kind: v.literal('mend'),
    goal: v.array(condition),
    moves: v.array(v.strictObject({ say: text, do: setupSchema, why: text })),
  }),
]);

export type StepFile = v.InferOutput<typeof step>;

export const lessonSchema = v.strictObject({
  title: text,
  minutes: v.number(),
  start: setupSchema,
  ...lanes,
  steps: v.pipe(v.array(step), v.nonEmpty()),
  closing: v.optional(
    v.strictObject({
      run: v.optional(setupSchema),
      signs: v.array(text),
      /** The name of a library bug stands for its report. */
      sources: v.array(v.union([text, v.strictObject({ label: text, url: v.pipe(text, v.url()) })])),
    }),
  ),
});

export const outlineSchema = v.strictObject({
  tour: slug,
  parts: v.array(v.strictObject({ title: text, lessons: v.array(slug) })),
  talk: v.array(
    v.strictObject({
      lesson: slug,
      step: slug,
      minutes: v.number(),
      notes: v.array(text),
      after: some(text),
    }),
  ),
});
