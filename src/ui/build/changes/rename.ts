import type { Analysis } from '../../../analysis/types.ts';
import { eventId, seriesOf, splitEventId } from '../../../engine/event-id.ts';
import { flexible } from '../../../model/events.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { carryEdits } from './carry-edits.ts';
import { LISTS, listsOf, withFields, type ListName, type Place } from './items.ts';
import { reread, type Fields } from './reread.ts';

type Noun = 'node' | 'volume' | 'pod';

const REPLACEMENT = /-r[1-9]\d*$/;
const NAMED: Partial<Record<ListName, Noun>> = { nodes: 'node', volumes: 'volume', pods: 'pod' };

/** The field in which an item brings a new name into the scenario, and what it names. */
export function introduces(list: ListName, item: Fields): { field: string; noun: Noun } | undefined {
  if (item.do === 'create-pod') return { field: 'pod', noun: 'pod' };
  if (item.do === 'add-node') return { field: 'node', noun: 'node' };
  const noun = NAMED[list];
  return noun && { field: 'name', noun };
}

/** Every name that the scenario introduces for one kind of thing. A pod that is made again is there twice. */
export function namesOf(scenario: Scenario, noun: Noun): string[] {
  const lists = listsOf(scenario);
  return LISTS.flatMap((list) =>
    lists[list].flatMap((item) => {
      const naming = introduces(list, item);
      return naming?.noun === noun ? [String(item[naming.field])] : [];
    }),
  );
}

/** Renames what an item introduces, along with every use of the name: in pods, steps and the ids of edits. */
export function withName(analysis: Analysis, place: Place, name: string): Scenario {
  const { scenario } = analysis;
  const lists = listsOf(scenario);
  const item = lists[place.list][place.index];
  const naming = item && introduces(place.list, item);
  if (!naming) return scenario;
  const { field, noun } = naming;
  const old = String(item[field]);
  const names = namesOf(scenario, noun);
  // The uses stay with the other pod of that name. An empty name is refused here, where the error is clearest.
  if (name === '' || names.filter((each) => each === old).length > 1) {
    return withFields(scenario, place, { [field]: name });
  }

  const follow = (used: string) => {
    const replacesIt = noun === 'pod' && !names.includes(used) && used.replace(REPLACEMENT, '') === old;
    return used === old || replacesIt ? name + used.slice(old.length) : used;
  };
  const followed = (user: Fields): Fields => ({
    ...user,
    ...(typeof user[noun] === 'string' && { [noun]: follow(user[noun]) }),
    ...(noun === 'volume' && Array.isArray(user.volumes) && { volumes: user.volumes.map(follow) }),
  });
  for (const list of LISTS) {
    lists[list] = lists[list].map((each) => (each === item ? { ...item, [field]: name } : followed(each)));
  }

  const renamed = (id: string) => {
    const { series, occurrence } = splitEventId(id);
    const about = analysis.run.trace.events[analysis.event(id)?.index ?? -1]?.route.about;
    if (about) {
      const used = about[noun];
      return used === undefined
        ? id
        : eventId(flexible({ ...about, [noun]: follow(used) }).series, occurrence);
    }
    // The run does not say which part of a dormant edit's id is which, so any that spells the name follows.
    const parts = series
      .split('/')
      .map((part, index) => (index > 1 && part === seriesOf([old]) ? seriesOf([name]) : part));
    return parts.join('/') + id.slice(series.length);
  };
  return carryEdits(scenario, reread(scenario, lists), { renamed });
}
