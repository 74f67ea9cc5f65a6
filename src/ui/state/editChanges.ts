import type { Analysis, EditOutcome } from '../../judge/types.ts';
import { effectOf, sameEdit } from '../../scenario/edits.ts';
import type { Edit } from '../../scenario/types.ts';
import { sameScenario } from '../../scenario/reread.ts';

/** What a change has done to the edits, beyond tuning them. */
export interface EditChanges {
  /** Their descriptions from before the change. */
  readonly removed: readonly EditOutcome[];
  readonly madeDormant: readonly EditOutcome[];
}

type Likeness = (old: Edit, next: Edit) => boolean;

function sortOf(edit: Edit): string {
  return 'fault' in edit ? edit.fault.kind : 'after' in edit ? 'hold' : 'shift';
}

/** Turned on or off, or given another amount while on. */
const isTuned: Likeness = (old, next) =>
  old.event === next.event &&
  (effectOf(old) === effectOf(next) || (old.enabled && sortOf(old) === sortOf(next) && !('after' in old)));

/** A rename, or a step that is added, gives the events of an edit other ids. */
const isCarried: Likeness = (old, next) =>
  'after' in old ? 'after' in next : effectOf(old) === effectOf(next);

export function editChanges(before: Analysis, now: Analysis): EditChanges {
  const onlyEdits = sameScenario({ ...before.scenario, edits: [] }, { ...now.scenario, edits: [] });
  const unpaired = new Set(before.edits);
  const earlier = new Map<EditOutcome, EditOutcome>();
  for (const isLike of onlyEdits ? [sameEdit, isTuned] : [sameEdit, isTuned, isCarried]) {
    for (const next of now.edits.filter((each) => !earlier.has(each))) {
      const old = [...unpaired].find(({ edit }) => isLike(edit, next.edit));
      if (!old) continue;
      unpaired.delete(old);
      earlier.set(next, old);
    }
  }
  // To move an event back to its own time is the ordinary way to end a shift.
  const isMovedBack = ({ edit, status }: EditOutcome) =>
    onlyEdits &&
    status === 'applied' &&
    'shiftMs' in edit &&
    !now.edits.some((next) => next.edit.event === edit.event && 'after' in next.edit);
  return {
    removed: [...unpaired].filter((old) => !isMovedBack(old)),
    madeDormant: now.edits.filter(
      (next) => next.status === 'dormant' && earlier.get(next)?.status !== 'dormant',
    ),
  };
}
