import type { Edit } from '../../scenario/types.ts';

/** The event of an edit, and for a hold also the one that it waits for. */
export function idsIn(edit: Edit): string[] {
  return 'after' in edit ? [edit.event, edit.after] : [edit.event];
}

export function withIds(edit: Edit, newId: (id: string) => string): Edit {
  return { ...edit, event: newId(edit.event), ...('after' in edit && { after: newId(edit.after) }) };
}
