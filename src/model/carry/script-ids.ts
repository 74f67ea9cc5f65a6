import { eventId } from '../../engine/event-id.ts';
import { rememberPer } from '../../engine/remember.ts';
import { configOf } from '../config.ts';
import { scriptOf } from '../script/script.ts';
import type { Scenario } from '../../scenario/types.ts';

export const STEP_LISTS = ['actions', 'faults'] as const;
export type StepList = (typeof STEP_LISTS)[number];

/** For each action the id of its event, and for each fault window those of its one or two edges. */
export type ScriptIds = Readonly<Record<StepList, readonly (readonly string[])[]>>;

export const scriptIds = rememberPer(numberEvents);

/** The engine numbers the events of one series by their written times, and keeps the written order in a tie. */
function numberEvents(scenario: Scenario): ScriptIds {
  const config = configOf(scenario);
  const bare = { ...scenario, nodes: [], volumes: [], pods: [], actions: [], faults: [] };
  const eventsOf = (steps: Partial<Scenario>) =>
    scriptOf({ ...bare, ...steps }, config).events.map(({ atMs, route }) => ({ atMs, id: route.series }));
  const actions = scenario.actions.map((action) => eventsOf({ actions: [action] }));
  const faults = scenario.faults.map((fault) => eventsOf({ faults: [fault] }));

  const counts = new Map<string, number>();
  for (const event of [...faults, ...actions].flat().sort((a, b) => a.atMs - b.atMs)) {
    const occurrence = (counts.get(event.id) ?? 0) + 1;
    counts.set(event.id, occurrence);
    event.id = eventId(event.id, occurrence);
  }
  const idsOf = (events: readonly { id: string }[]) => events.map(({ id }) => id);
  return { actions: actions.map(idsOf), faults: faults.map(idsOf) };
}
