import * as v from 'valibot';
import { duration } from '../../scenario/schema-values.ts';
import { setupSchema } from './setup.ts';
import { target } from './target.ts';

const text = v.pipe(v.string(), v.nonEmpty());
/** It is part of links and of saved progress. */
const slug = v.pipe(v.string(), v.regex(/^[a-z][a-z-]*$/));

function many<Item extends v.GenericSchema>(item: Item) {
  return v.pipe(v.array(item), v.readonly());
}

function some<Item extends v.GenericSchema>(item: Item) {
  return v.optional(many(item), []);
}

/** A note on the first event that `on` matches. */
export const pin = v.strictObject({ on: text, say: text });
export const condition = v.strictObject({ say: text, check: text });
/** Nothing marks an answer as the right one: it is right if its `check` holds in the run. */
export const answer = v.strictObject({ ...condition.entries, why: v.optional(v.string(), '') });
export const source = v.strictObject({ label: text, url: v.pipe(text, v.url()) });
const answers = many(answer);
/** The only lanes to show: belief lanes by view, and actor lanes by id. Without them, all. */
const lanes = { views: v.optional(many(text)), actors: v.optional(many(text)) };
const words = v.optional(v.record(text, text), {});

/** The picture `at` an event or a time, with what to `point` at in it. */
export const framing = v.strictObject({ at: text, point: some(target) });
/** They come before the step itself, and have no address or progress of their own. */
const sights = some(v.strictObject({ ...framing.entries, title: text, words, say: text }));
/** With it, the step has the picture above the condensed lanes. */
const picture = v.optional(framing);

const common = {
  id: slug,
  start: v.optional(setupSchema),
  ...lanes,
  words,
  text: some(text),
  /** The question, or what to bring about. */
  task: text,
  hints: some(v.union([text, v.strictObject({ say: text, point: text })])),
  /** Shown from the start. */
  notes: some(pin),
  /** Shown once the step is done, and about the run that solves it. */
  debrief: some(text),
  pins: some(pin),
};

const step = v.variant('kind', [
  v.strictObject({
    ...common,
    kind: v.literal('look'),
    sights,
    picture,
    spot: v.optional(v.literal('verdict')),
  }),
  // `pauseAfter` is the last event to show before the answer.
  v.strictObject({ ...common, kind: v.literal('predict'), sights, pauseAfter: text, answers }),
  // The logs are collected `at` that time, and `clues` are the texts in them that settle the question.
  // It has no sights, since any would show the truth that it asks for.
  v.strictObject({ ...common, kind: v.literal('diagnose'), at: duration(), clues: many(text), answers }),
  v.strictObject({
    ...common,
    kind: v.literal('break'),
    sights,
    picture,
    goal: many(condition),
    /** The event to drag, if it is pointed out from the start. */
    point: v.optional(text),
    solution: setupSchema,
    misses: v.array(v.strictObject({ try: setupSchema, check: text, why: text })),
  }),
  v.strictObject({
    ...common,
    kind: v.literal('mend'),
    sights,
    goal: many(condition),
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
      sources: v.array(v.union([text, source])),
    }),
  ),
});

export const outlineSchema = v.strictObject({
  tour: slug,
  shortPath: v.array(slug),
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
