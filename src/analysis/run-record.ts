import type { Note } from '../model/notes.ts';
import type { Config } from '../model/profiles.ts';
import type { Trace, TraceEvent } from '../model/simulate.ts';
import type { View, ViewOf } from '../model/views.ts';
import type { Scenario } from '../scenario/types.ts';
import type { History } from './history.ts';

/** A run, and what has been read from it before any judgement. */
export interface RunRecord {
  readonly scenario: Scenario;
  readonly config: Config;
  readonly trace: Trace;
  readonly history: History;
}

let memoSlots = 0;

/**
 * Remembers what is worked out from an event's route and steps, for all the events that share them: the rounds of a
 * loop, and the same event on each frame of a drag. It may read the run's config, but not its times or its history.
 */
export function perOutcome<Rest extends readonly unknown[], Result extends object | null>(
  compute: (event: TraceEvent, ...rest: Rest) => Result,
): (event: TraceEvent, ...rest: Rest) => Result {
  const slot = memoSlots++;
  return (event, ...rest) => {
    if (event.memo[slot] === undefined) event.memo[slot] = compute(event, ...rest);
    return event.memo[slot] as Result;
  };
}

export type NoteOf<Kind extends Note['kind']> = Note & { kind: Kind };

export function notesOf(event: TraceEvent): Note[] {
  return event.steps.flatMap(({ edge }) => edge?.notes ?? []);
}

export function noteOf<Kind extends Note['kind']>(event: TraceEvent, kind: Kind): NoteOf<Kind> | undefined {
  for (const { edge } of event.steps) {
    if (!edge?.notes.length) continue;
    const found = edge.notes.find((note): note is NoteOf<Kind> => note.kind === kind);
    if (found) return found;
  }
  return undefined;
}

function isViewOf<Of extends View['of']>(view: View | undefined, of: Of): view is ViewOf<Of> {
  return view?.of === of;
}

/** The changes that an event makes to actors of one kind. */
export function changesOf<Of extends View['of']>(
  event: TraceEvent,
  of: Of,
): { before: ViewOf<Of>; after: ViewOf<Of> }[] {
  return event.steps.flatMap(({ edge, from }) => {
    const after = edge?.to.view;
    return edge?.to !== from && isViewOf(from.view, of) && isViewOf(after, of)
      ? [{ before: from.view, after }]
      : [];
  });
}
