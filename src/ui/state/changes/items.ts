import type { LISTS } from '../../../scenario/inventory.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { writeScenario } from '../../../scenario/write.ts';
import { carryEdits } from '../../../model/carry/carry-edits.ts';
import { reread, type Fields } from '../../../scenario/reread.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';

export type ListName = (typeof LISTS)[number];

export interface Place {
  readonly list: ListName;
  readonly index: number;
}

/** The time fields of a step, in the order of its events. */
const TIME_FIELDS = { actions: ['at'], faults: ['from', 'until'] };

export function itemsOf(scenario: Scenario, list: ListName): readonly Fields[] {
  return writeScenario(scenario)[list] ?? [];
}

export function listsOf(scenario: Scenario): Record<ListName, readonly Fields[]> {
  const {
    nodes,
    volumes = [],
    workloads = [],
    pods = [],
    actions = [],
    faults = [],
  } = writeScenario(scenario);
  return { nodes, volumes, workloads, pods, actions, faults };
}

/** Replaces an item, or adds one just past the end of its list. */
export function withItem(
  scenario: Scenario,
  { list, index }: Place,
  item: Fields,
  edits = scenario.edits,
): Scenario {
  const items = itemsOf(scenario, list).toSpliced(index, 1, item);
  return carryEdits(scenario, reread({ ...scenario, edits }, { [list]: items }));
}

/** The id of the event whose time a field gives. */
export function eventOfField(scenario: Scenario, { list, index }: Place, field: string): string | undefined {
  if (list !== 'actions' && list !== 'faults') return undefined;
  return scriptIds(scenario)[list][index]?.[TIME_FIELDS[list].indexOf(field)];
}

/** A time that is given outright replaces the edit that moved its event, or the step would land somewhere else. */
export function withFields(scenario: Scenario, place: Place, fields: Fields): Scenario {
  const retimed = Object.keys(fields).map((field) => eventOfField(scenario, place, field));
  const edits = scenario.edits.filter(({ event, enabled }) => !enabled || !retimed.includes(event));
  return withItem(scenario, place, { ...itemsOf(scenario, place.list)[place.index], ...fields }, edits);
}
