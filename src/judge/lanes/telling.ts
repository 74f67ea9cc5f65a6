import { rememberPer } from '../../engine/remember.ts';
import type { Analysis, RunEvent } from '../types.ts';

export function tellsTheStory({ weight, repeat }: RunEvent): boolean {
  return weight === 'major' && !repeat;
}

/** Tells the moments that the Cluster view steps through: those of the story, and any that the user has changed. */
export const tellingEvents = rememberPer(({ edits }: Analysis) => {
  const edited = new Set(edits.flatMap(({ edit, status }) => (status === 'applied' ? [edit.event] : [])));
  return (event: RunEvent) => tellsTheStory(event) || edited.has(event.id);
});
