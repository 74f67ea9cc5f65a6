import { rememberPer } from '../../engine/remember.ts';
import { notedIds } from '../../scenario/notes.ts';
import type { Analysis, RunEvent } from '../types.ts';

export function tellsTheStory({ weight, repeat }: Pick<RunEvent, 'weight' | 'repeat'>): boolean {
  return weight === 'major' && !repeat;
}

/** Tells the moments that the Cluster view steps through: those of the story, and any that the user has changed or noted. */
export const tellingEvents = rememberPer(({ edits, scenario }: Analysis) => {
  const chosen = new Set([
    ...edits.flatMap(({ edit, status }) => (status === 'applied' ? [edit.event] : [])),
    ...notedIds(scenario),
  ]);
  return (event: RunEvent) => tellsTheStory(event) || chosen.has(event.id);
});

/** Those moments, in order. */
export const stepsOf = rememberPer((analysis: Analysis) => analysis.events.filter(tellingEvents(analysis)));
