import { group } from 'd3-array';
import { tellsTheStory } from '../../../judge/lanes/telling.ts';
import type { Fold, RunEvent } from '../../../judge/types.ts';

/** The user's own actions are there to be dragged, so each keeps its dot unless there are very many. */
const SHORTEST_RUN = { user: 20, others: 3 };

/**
 * Runs of major events on one lane that all read the same, such as a node status that flaps. Each changes
 * something, so none is a repeat, but the first can speak for them all.
 */
export function echoesAmong(events: readonly RunEvent[], folds: readonly Fold[]): Fold[] {
  const folded = new Set(folds.map((fold) => fold.events[0]?.id));
  const major = events.filter(tellsTheStory);
  return [...group(major, ({ actor }) => actor)].flatMap(([actor, lane]) => {
    const runs: { label: string; events: RunEvent[] }[] = [];
    for (const event of lane.filter(({ id, tone }) => tone !== 'trouble' && !folded.has(id))) {
      const last = runs.at(-1);
      if (last?.label === event.label) last.events.push(event);
      else runs.push({ label: event.label, events: [event] });
    }
    return runs
      .filter((run) => run.events.length >= SHORTEST_RUN[actor === 'user' ? 'user' : 'others'])
      .map((run) => ({ ...run, actor, endless: false }));
  });
}
