import type * as engine from '../engine/trace.ts';
import type { EventFault } from '../scenario/types.ts';
import type { Note, View, ViewOf } from './components.ts';
import type { Config } from './config.ts';
import { isInCloud } from './providers/vocabulary.ts';
import type { Cluster } from './wiring.ts';

export type NoteOf<Kind extends Note['kind']> = Note & { kind: Kind };

export function notesOf(event: TraceEvent): Note[] {
  const notes: Note[] = [];
  for (const { edge } of event.steps) if (edge && edge.notes.length > 0) notes.push(...edge.notes);
  return notes;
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
  const changes: { before: ViewOf<Of>; after: ViewOf<Of> }[] = [];
  for (const { edge, from } of event.steps) {
    const after = edge?.to.view;
    if (edge?.to !== from && isViewOf(from.view, of) && isViewOf(after, of))
      changes.push({ before: from.view, after });
  }
  return changes;
}

export type Trace = engine.Trace<Cluster>;

export type TraceEvent = engine.TraceEvent<Cluster>;

export type Step = engine.Step<Cluster>;

export function faultsFor({ route: { about } }: TraceEvent, { cloud }: Config): EventFault['kind'][] {
  if (about.actor === 'kubelet')
    return about.kind === 'unmount' || about.kind === 'unmount-device' ? ['unmount-fails'] : [];
  if (!isInCloud(about.actor) || !about.call) return [];
  const kinds = ['stale-read', 'throttle', 'lost-reply'] as const;
  return kinds.slice(about.call.startsWith('Describe') ? 0 : 1).filter((kind) => !cloud.lacks.includes(kind));
}

/** False for an action whose subject is gone, not there yet or already in that state. */
export function hadEffect({ steps }: TraceEvent): boolean {
  return steps.length > 0;
}
